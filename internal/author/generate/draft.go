package generate

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

const (
	// MaxDraftBytes bounds one draft.
	MaxDraftBytes = 128 << 10
	// MaxDraftBrackets bounds a draft's opening brackets, and so its nesting,
	// because the formatters run in this process and indent by depth.
	MaxDraftBrackets = 4000
)

// attempt is one draft, and what was found in it.
type attempt struct {
	// path is its place in a suite.
	path string
	// body is what the model wrote, formatted. source adds our marks below it, so their lines agree.
	body, source []byte
	problems     diag.Problems
	// seed is set once a seed case compiles, and template likewise.
	seed     *load.Seed
	template *schema.Template
	// runnable says that it keeps to the content rules. It is then proved despite other problems, so that one repair can mend more.
	runnable bool
	// replays shows those that failed a gate.
	replays []string
	// ids are those of its cases, and cases counts the ones that passed.
	ids   []string
	cases int
}

func (a *attempt) fault(rule, hint, format string, args ...any) {
	problem := diag.Faultf(a.path, rule, format, args...)
	problem.Hint = hint
	a.problems.Add(problem)
}

// fenced returns the language and content of the longest fenced block in an answer, or else all of it.
func fenced(answer []byte) (language string, content []byte) {
	if _, after, ok := bytes.Cut(answer, []byte("</think>")); ok && bytes.HasPrefix(bytes.TrimSpace(answer), []byte("<think>")) {
		answer = after
	}
	var fence, label string
	var block []byte
	keep := func() {
		if content == nil || len(block) > len(content) {
			language, content = label, block
		}
	}
	for line := range bytes.Lines(answer) {
		trimmed := strings.TrimRight(string(line), " \t\n")
		rest := strings.TrimLeft(trimmed, "`")
		switch {
		case fence == "" && len(trimmed)-len(rest) >= 3:
			fence, label, block = trimmed[:len(trimmed)-len(rest)], strings.ToLower(strings.TrimSpace(rest)), []byte{}
		case fence != "" && trimmed == fence:
			keep()
			fence = ""
		case fence != "":
			block = append(block, line...)
		}
	}
	if fence != "" {
		keep()
	}
	if content == nil {
		return "", answer
	}
	return language, content
}

// draft makes an answer into a formatted source file that says who wrote it and what it rests on.
func (g *generator) draft(j *job, answer []byte) *attempt {
	language, content := fenced(answer)
	a := &attempt{path: j.path(), body: bytes.ToValidUTF8(content, []byte("\uFFFD"))}
	switch {
	case len(bytes.TrimSpace(content)) == 0:
		a.fault("no-draft", "answer with the whole file, in one fenced block", "the answer is empty")
	case len(content) > MaxDraftBytes || bytes.Count(content, []byte("{"))+bytes.Count(content, []byte("["))+bytes.Count(content, []byte("(")) > MaxDraftBrackets:
		a.body = nil
		a.fault("too-large", "a good case is a page or two", "the draft is over %d KiB or %d brackets", MaxDraftBytes>>10, MaxDraftBrackets)
	case j.isTemplate():
		var formatted []byte
		if formatted, a.problems = expand.Format(load.File{Name: a.path, Path: a.path, Data: a.body}); a.problems == nil {
			a.body = formatted
		}
	default:
		a.body, a.problems = unmarked(a.path, a.body)
	}
	if a.source = a.body; a.problems == nil {
		a.source = slices.Concat(a.body, g.marks(j))
	} else if want := path.Ext(a.path)[1:]; language != want && a.problems[0].Hint == "" {
		a.problems[0].Hint = "answer with the whole file, in one fenced " + want + " block"
	}
	return a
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
	} else if j.edits() {
		return "revised by model " + g.Model
	}
	return "model " + g.Model
}

// marks returns the lines that go below a draft.
func (g *generator) marks(j *job) []byte {
	out := fmt.Appendf(nil, "\n// Drafted by the model %s through redcase generate. Review it before release.\n", text.Inert(text.Clip(g.Model, 200)))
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
	if was := j.pledge.original; was != nil {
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
