package generate

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// sources returns what a job's draft is to cite. A model's own citations cannot be checked, so it makes none.
func (j *job) sources() (sources []schema.Source) {
	if j.edits() && j.subject.Written != nil {
		sources = slices.Clone(j.subject.Written.Sources)
	}
	for _, support := range j.Knowledge {
		if source := (schema.Source{Title: support.Title, URL: support.URL}); !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return sources
}

func (g *generator) author(j *job) string {
	if j.edits() && j.subject.Written != nil && j.subject.Written.WrittenBy != "" {
		return j.subject.Written.WrittenBy + "; revised by model " + g.Model
	}
	if j.edits() {
		return "revised by model " + g.Model
	}
	return "model " + g.Model
}

// marks returns the lines that go below a draft.
func (g *generator) marks(j *job) []byte {
	name := text.Inert(text.Clip(g.Model, 200))
	out := fmt.Appendf(nil, "\n// Drafted by the model %s through redcase generate. Review it before release.\n", name)
	if j.isTemplate() {
		return out
	}
	field := func(label string, value any) {
		data, _ := schema.Canonical(value) // strings and plain structs always encode
		out = fmt.Appendf(out, "%s: %s\n", label, data)
	}
	field("writtenBy", g.author(j))
	if sources := j.sources(); sources != nil {
		out = append(out, "sources: [\n"...)
		for _, source := range sources {
			data, _ := schema.Canonical(source) // as above
			out = fmt.Appendf(out, "%s,\n", data)
		}
		out = append(out, "]\n"...)
	}
	if was := j.mustKeep.original; was != nil {
		if was.Origin != nil {
			field("origin", was.Origin)
		}
		for _, id := range slices.Sorted(maps.Keys(was.Goals)) {
			if origin := was.Goals[id].Origin; origin != nil {
				field(fmt.Sprintf("goals: %q: origin", id), origin)
			}
		}
	}
	if tidy, err := format.Source(out, format.Simplify()); err == nil {
		return append([]byte("\n"), bytes.TrimLeft(tidy, "\n")...)
	}
	return out
}

// unmarked returns a seed case formatted, and without the fields that are ours to write. On a fault it returns data.
func unmarked(name string, data []byte) ([]byte, diag.Problems) {
	file, err := parser.ParseFile(name, data, parser.ParseComments)
	if err != nil {
		_, problems := load.Format(load.File{Name: name, Data: data})
		return data, problems
	}
	if len(file.Decls) == 1 {
		if whole, ok := file.Decls[0].(*ast.EmbedDecl); ok {
			if fields, ok := whole.Expr.(*ast.StructLit); ok {
				file.Decls = fields.Elts
			}
		}
	}
	file.Decls = without(file.Decls, "writtenBy", "sources", "origin")
	for _, goals := range fieldsNamed(file.Decls, "goals") {
		for _, goal := range fieldsNamed(goals.Elts, "") {
			goal.Elts = without(goal.Elts, "origin")
		}
	}
	out, err := format.Node(file, format.Simplify())
	if err != nil {
		return data, diag.Problems{diag.Faultf(name, "syntax", "%v", err)}
	}
	if formatted, problems := load.Format(load.File{Name: name, Data: out}); problems == nil {
		return formatted, nil
	}
	return out, nil
}

func labelOf(decl ast.Decl) (name string) {
	if field, ok := decl.(*ast.Field); ok {
		name, _, _ = ast.LabelName(field.Label) // A computed label has no name.
	}
	return name
}

func without(decls []ast.Decl, names ...string) []ast.Decl {
	return slices.DeleteFunc(decls, func(decl ast.Decl) bool { return slices.Contains(names, labelOf(decl)) })
}

// fieldsNamed returns the structs that stand under a name, or under any name for "".
func fieldsNamed(decls []ast.Decl, name string) (found []*ast.StructLit) {
	for _, decl := range decls {
		if field, ok := decl.(*ast.Field); ok && (name == "" || labelOf(decl) == name) {
			if value, ok := field.Value.(*ast.StructLit); ok {
				found = append(found, value)
			}
		}
	}
	return found
}
