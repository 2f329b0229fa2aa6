package load

import (
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/redcase/redcase/schema"
)

func linkTo(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

func TestAFolderIsTakenAsItIs(t *testing.T) {
	tree := Tree{FS: fstest.MapFS{
		"files/app/a.txt":     {Mode: 0o664, Data: []byte("\uFEFFa\r\n")},
		"files/app/latin.txt": {Mode: 0o600, Data: []byte("\xe9")},
		"files/app/bin":       {Mode: fs.ModeDir | fs.ModeSetgid | 0o775},
		"files/app/bin/run":   {Mode: 0o775},
		"files/app/bin/up":    linkTo("../a.txt"),
		"files/app/bin/.git":  {Data: []byte("gitdir: elsewhere")},
		"files/app/empty":     {Mode: fs.ModeDir | 0o700},
		"files/app/.git/HEAD": {},
	}}
	want := map[string]schema.File{
		"a.txt": {Text: "\uFEFFa\r\n"}, "latin.txt": {Base64: "6Q==", Mode: "0600"},
		"bin/run": {Mode: "0755"}, "bin/up": {Link: "../a.txt"}, "empty": {Dir: true, Mode: "0700"},
	}
	if got := tree.ReadFolder(FolderRef{Path: "./files/app/"}); !reflect.DeepEqual(got.Files, want) {
		t.Errorf("got %+v, %+v", got.Files, got.Fault)
	}
	tree.Embedded = true
	for name, file := range tree.ReadFolder(FolderRef{Path: "files/app"}).Files {
		if file.Mode != "" {
			t.Errorf("the embedded %s has a mode", name)
		}
	}
}

func TestFoldersThatAreRefused(t *testing.T) {
	many, large := fstest.MapFS{}, fstest.MapFS{}
	for i := range MaxFolderEntries + 1 {
		many[fmt.Sprint("files/app/", i/500, "/", i)] = &fstest.MapFile{}
	}
	mebibyte := make([]byte, 1<<20)
	for i := range MaxFolderBytes>>20 + 1 {
		large[fmt.Sprint("files/app/", i)] = &fstest.MapFile{Data: mebibyte}
	}
	plain := fstest.MapFS{"files/app/a": {}, "files/link": linkTo("app"), "seeds/app/a": {}}
	for _, c := range []struct {
		path, want string
		files      fstest.MapFS
	}{
		{"/etc", "is absolute", plain},
		{"files/../../x", `has ".."`, plain},
		{`files\app`, "backslash", plain},
		{"seeds/app", "not under files/", plain},
		{"files/none", "has no folder files/none", plain},
		{"files/app/a", "is not a folder", plain},
		{"files/link", "is a link", plain},
		{"files/app", "leads out", fstest.MapFS{"files/app/l": linkTo("/etc/passwd")}},
		{"files/app", "leads out", fstest.MapFS{"files/app/l": linkTo("../app/a")}},
		{"files/app", "is a device", fstest.MapFS{"files/app/d": {Mode: fs.ModeDevice}}},
		{"files/app", "64 deep", fstest.MapFS{"files/app" + strings.Repeat("/d", 70): {}}},
		{"files/app", "20000 files", many},
		{"files/app", "64 MiB", large},
	} {
		fault := Tree{FS: c.files}.ReadFolder(FolderRef{Path: c.path}).Fault
		if fault == nil || !strings.Contains(fault.Text, c.want) {
			t.Errorf("%s: got %+v, want %q", c.path, fault, c.want)
		}
	}
}
