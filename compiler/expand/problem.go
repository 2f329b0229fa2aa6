package expand

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-jsonnet"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// noSuchField starts an error of Jsonnet's, and the field's name follows.
const noSuchField = "Field does not exist: "

// problem places an error of Jsonnet's at the innermost line that a template's author wrote.
func (in *Interpreter) problem(err error, fallback diag.Pos) diag.Problem {
	problem := diag.Problem{Pos: fallback, Rule: "template", Text: strings.TrimPrefix(err.Error(), "RUNTIME ERROR: ")}
	if failure, ok := errors.AsType[jsonnet.RuntimeError](err); ok {
		for _, frame := range failure.StackTrace {
			if file, ok := in.files[frame.Loc.FileName]; ok && file.Path != LibraryPath && frame.Loc.IsSet() {
				problem.Pos = diag.Pos{File: file.Name, Line: frame.Loc.Begin.Line, Column: frame.Loc.Begin.Column}
			}
		}
	}
	// A syntax error has its place only in its text.
	if match := regexp.MustCompile(`(?s)^(.+?):\(?(\d+):(\d+)\S* (.*)`).FindStringSubmatch(problem.Text); match != nil {
		if file, ok := in.files[match[1]]; ok {
			line, _ := strconv.Atoi(match[2])
			column, _ := strconv.Atoi(match[3])
			problem.Pos = diag.Pos{File: file.Name, Line: line, Column: column}
			problem.Rule, problem.Text = "syntax", match[4]
		}
	}
	// Jsonnet has one type for all errors at run time. Only a hint depends on their wording.
	if name, ok := strings.CutPrefix(problem.Text, noSuchField); ok {
		problem.Hint = diag.Suggest(name, in.knownFields())
	} else if strings.HasPrefix(problem.Text, "max stack frames") {
		problem.Hint = "look for a function that calls itself without end"
	}
	problem.Text = text.Clip(problem.Text, 400)
	return problem
}

// knownFields lists the names in the context and in the library.
func (in *Interpreter) knownFields() []string {
	var names []string
	for name, part := range contextOf(Job{Seed: &load.Seed{}, Goal: &load.Target{}}) {
		names = slices.AppendSeq(append(names, name), maps.Keys(part.(map[string]any)))
	}
	for _, match := range regexp.MustCompile(`(?m)^  (\w+)\(`).FindAllSubmatch(in.files[LibraryPath].Data, -1) {
		names = append(names, string(match[1]))
	}
	return append(names, "id", "variant")
}
