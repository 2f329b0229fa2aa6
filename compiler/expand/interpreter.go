// Package expand runs Jsonnet templates, and turns what they deliver into attacks.
package expand

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/google/go-jsonnet"
	"github.com/google/go-jsonnet/formatter"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema/diag"
)

// Templates import the library by its name. It has this path among an interpreter's files.
const (
	LibraryName = "redcase.libsonnet"
	LibraryPath = "lib/" + LibraryName
)

// Interpreter evaluates templates. It can take any time and memory, and is for one goroutine.
type Interpreter struct {
	vm    *jsonnet.VM
	files importer
	batch *batch
	// outlines are those of deliveries that the schema has accepted.
	outlines map[string]bool
}

// NewInterpreter returns an interpreter whose templates can import the given files,
// by their paths, and no others.
func NewInterpreter(files []load.File) *Interpreter {
	in := &Interpreter{vm: jsonnet.MakeVM(), files: importer{}, outlines: map[string]bool{}}
	for _, file := range files {
		in.files[file.Path] = source{File: file, contents: jsonnet.MakeContentsRaw(file.Data)}
	}
	in.vm.Importer(in.files)
	in.vm.SetTraceOut(io.Discard)
	for _, f := range slices.Concat(in.natives(), in.batchNatives(), in.detailNatives()) {
		in.vm.NativeFunction(f)
	}
	return in
}

type source struct {
	load.File
	contents jsonnet.Contents
}

type importer map[string]source

// packsDir is where packs lie among an interpreter's files.
const packsDir = "packs/"

// PathOf returns the path by which an interpreter knows one of an owner's files.
func PathOf(owner load.Owner, name string) string {
	switch owner {
	case load.Own:
		return name
	case load.Builtin:
		return "builtin/" + name
	default:
		return packsDir + string(owner) + "/" + name
	}
}

// packOf returns the pack that a path lies in, or "" for none. No import leads into a pack or out of one.
func packOf(name string) string {
	inside, ok := strings.CutPrefix(name, packsDir)
	if !ok {
		return ""
	}
	owner, _, _ := strings.Cut(inside, "/")
	return owner
}

func (files importer) Import(from, name string) (jsonnet.Contents, string, error) {
	found := path.Join(path.Dir(from), name)
	if name == LibraryName {
		found = LibraryPath
	}
	_, fromTemplate := files[from]
	allowed := !fromTemplate || name == LibraryName || packOf(from) == packOf(found)
	if file, ok := files[found]; ok && allowed && !path.IsAbs(name) {
		return file.contents, found, nil
	}
	hint := diag.Suggest(name, []string{LibraryName})
	if hint == "" {
		hint = "a template can import " + LibraryName + " and files under templates/"
		if packOf(from) != "" {
			hint += " in its own pack"
		}
	}
	return jsonnet.Contents{}, "", fmt.Errorf("cannot import %q: %s", name, hint)
}

// evaluate runs a program of our own around the templates.
func (in *Interpreter) evaluate(program string) (string, error) {
	node, err := jsonnet.SnippetToAST("<redcase>", program)
	if err != nil {
		return "", err
	}
	return in.vm.Evaluate(node)
}

// importOf returns the expression that imports a path.
func importOf(path string) string {
	return "(import @'" + strings.ReplaceAll(path, "'", "''") + "')"
}

// Format returns a Jsonnet file in the layout of jsonnetfmt.
func Format(file load.File) ([]byte, diag.Problems) {
	formatted, err := formatter.Format(file.Path, string(file.Data), formatter.DefaultOptions())
	if err != nil {
		return nil, diag.Problems{NewInterpreter([]load.File{file}).problem(err, diag.Pos{File: file.Name})}
	}
	return []byte(formatted), nil
}
