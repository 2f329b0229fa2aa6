package compiler

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/cases"
	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/knowledge"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func builtinCases() load.Tree {
	return load.Tree{FS: cases.Files, Dir: "builtin:cases", Embedded: true}
}

func builtinKnowledge() load.Tree {
	return load.Tree{FS: knowledge.Templates, Dir: "builtin:knowledge"}
}

// folderOfBuiltin returns what goes before a built-in template's id in patterns: "deep/" for one in templates/deep.
func folderOfBuiltin(owner load.Owner, file string) string {
	if owner != load.Builtin {
		return ""
	}
	folder, _ := path.Split(strings.TrimPrefix(file, expand.PathOf(owner, "templates/")))
	return folder
}

// Builtins lists the names of the built-in suites.
func Builtins() []string {
	names, _ := fs.Glob(cases.Files, "*/"+SuiteFile)
	for i, name := range names {
		names[i] = path.Dir(name)
	}
	return names
}

// builtinSuite returns the files of the built-in suite with this name.
func builtinSuite(name string) (load.Tree, error) {
	files, err := fs.Sub(cases.Files, name)
	if err != nil || !slices.Contains(Builtins(), name) {
		return load.Tree{}, diag.Problem{
			Pos:  diag.Pos{File: "builtin:" + name},
			Rule: "no-suite",
			Text: "there is no such built-in suite",
			Hint: diag.Choose(name, Builtins()),
		}
	}
	return load.Tree{FS: files, Dir: builtinCases().Name(name)}, nil
}

// builtinProvider returns the built-in sources, as a suite takes them in.
func builtinProvider(suite *provider, wanted schema.Builtin) *provider {
	return &provider{
		owner: load.Builtin, tree: builtinCases(), templateTree: builtinKnowledge(), idsAreFileNames: true,
		parent: suite, field: "builtin", wanted: schema.RequiredPack{Seeds: wanted.Seeds, Templates: wanted.Templates},
	}
}
