package compiler

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

func TestBuiltinWorldsTakeOnlyBuiltinFolders(t *testing.T) {
	own := load.Tree{FS: fstest.MapFS{"files/README.md": {Mode: 0o644, Data: []byte("the suite's")}}}
	var reader folderReader
	folders := reader.read(newSource(own, schema.Suite{}, nil, Options{}).treeOf, []load.FolderRef{{Path: "files"}, {Path: "files", Owner: load.Builtin}})
	if got := folders[0].Files["README.md"]; got.Text != "the suite's" {
		t.Errorf("the suite's file is %+v", got)
	}
	if got := folders[1].Files["README.md"]; !strings.Contains(got.Text, "built-in") || got.Mode != "" {
		t.Errorf("the built-in file is %+v", got)
	}
}

func TestASeedCasesFoldersAreLimitedTogether(t *testing.T) {
	half := &fstest.MapFile{Data: []byte(strings.Repeat("x", load.MaxFolderBytes/2+1))}
	own := load.Tree{FS: fstest.MapFS{"files/a/f": half, "files/b/f": half}}
	var reader folderReader
	folders := reader.read(newSource(own, schema.Suite{}, nil, Options{}).treeOf, []load.FolderRef{{Path: "files/a"}, {Path: "files/b"}})
	if folders[0].Fault != nil || folders[1].Fault == nil || folders[1].Files != nil {
		t.Errorf("the faults are %v and %v", folders[0].Fault, folders[1].Fault)
	}
}
