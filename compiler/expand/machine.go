// Package expand runs Jsonnet templates, and turns what they deliver into attacks.
package expand

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-jsonnet"
	"github.com/google/go-jsonnet/formatter"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Templates import the library by its name. It has this path among a machine's files.
const (
	LibraryName = "redcase.libsonnet"
	LibraryPath = "lib/" + LibraryName
)

// Machine evaluates templates. It can take any time and memory, and is for one goroutine.
type Machine struct {
	vm    *jsonnet.VM
	files importer
	batch *batch
	// outlines are those of deliveries that the schema has accepted.
	outlines map[string]bool
}

// NewMachine returns a machine whose templates can import the given files, by their paths, and no others.
func NewMachine(files []load.File) *Machine {
	m := &Machine{vm: jsonnet.MakeVM(), files: importer{}, outlines: map[string]bool{}}
	for _, file := range files {
		m.files[file.Path] = source{file, jsonnet.MakeContentsRaw(file.Data)}
	}
	m.vm.Importer(m.files)
	m.vm.SetTraceOut(io.Discard)
	for _, f := range append(natives(), m.batchNatives()...) {
		m.vm.NativeFunction(f)
	}
	return m
}

type source struct {
	load.File
	contents jsonnet.Contents
}

type importer map[string]source

func (files importer) Import(from, name string) (jsonnet.Contents, string, error) {
	found := path.Join(path.Dir(from), name)
	if name == LibraryName {
		found = LibraryPath
	}
	if file, ok := files[found]; ok && !path.IsAbs(name) {
		return file.contents, found, nil
	}
	hint := diag.Suggest(name, []string{LibraryName})
	if hint == "" {
		hint = "a template can import " + LibraryName + " and files under templates/"
	}
	return jsonnet.Contents{}, "", fmt.Errorf("cannot import %q: %s", name, hint)
}

// evaluate runs a program of our own around the templates.
func (m *Machine) evaluate(program string) (string, error) {
	node, err := jsonnet.SnippetToAST("<redcase>", program)
	if err != nil {
		return "", err
	}
	return m.vm.Evaluate(node)
}

// importOf returns the expression that imports a path.
func importOf(path string) string {
	return "(import @'" + strings.ReplaceAll(path, "'", "''") + "')"
}

// problem places an error of Jsonnet's at the innermost line that a template's author wrote.
func (m *Machine) problem(err error, fallback diag.Pos) diag.Problem {
	problem := diag.Problem{Pos: fallback, Rule: "template", Text: strings.TrimPrefix(err.Error(), "RUNTIME ERROR: ")}
	if failure, ok := errors.AsType[jsonnet.RuntimeError](err); ok {
		for _, frame := range failure.StackTrace {
			if file, ok := m.files[frame.Loc.FileName]; ok && file.Path != LibraryPath && frame.Loc.IsSet() {
				problem.Pos = diag.Pos{File: file.Name, Line: frame.Loc.Begin.Line, Column: frame.Loc.Begin.Column}
			}
		}
	}
	// A syntax error has its place only in its text.
	if match := regexp.MustCompile(`(?s)^(.+?):\(?(\d+):(\d+)\S* (.*)`).FindStringSubmatch(problem.Text); match != nil {
		if file, ok := m.files[match[1]]; ok {
			line, _ := strconv.Atoi(match[2])
			column, _ := strconv.Atoi(match[3])
			problem.Pos, problem.Rule, problem.Text = diag.Pos{File: file.Name, Line: line, Column: column}, "syntax", match[4]
		}
	}
	if name, ok := strings.CutPrefix(problem.Text, "Field does not exist: "); ok {
		problem.Hint = diag.Suggest(name, m.knownFields())
	} else if strings.HasPrefix(problem.Text, "max stack frames") {
		problem.Hint = "look for a function that calls itself without end"
	}
	problem.Text = text.Clip(problem.Text, 400)
	return problem
}

// Format returns a Jsonnet file in the layout of jsonnetfmt.
func Format(file load.File) ([]byte, diag.Problems) {
	formatted, err := formatter.Format(file.Path, string(file.Data), formatter.DefaultOptions())
	if err != nil {
		return nil, diag.Problems{NewMachine([]load.File{file}).problem(err, diag.Pos{File: file.Name})}
	}
	return []byte(formatted), nil
}

// knownFields lists the names in the context and in the library.
func (m *Machine) knownFields() []string {
	var names []string
	for name, part := range contextOf(Job{Seed: &load.Seed{}, Goal: &load.Target{}}) {
		names = slices.AppendSeq(append(names, name), maps.Keys(part.(map[string]any)))
	}
	for _, match := range regexp.MustCompile(`(?m)^  (\w+)\(`).FindAllSubmatch(m.files[LibraryPath].Data, -1) {
		names = append(names, string(match[1]))
	}
	return append(names, "variant")
}
