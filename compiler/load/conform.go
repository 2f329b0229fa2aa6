package load

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Schema returns the embedded CUE package, with its comments.
var Schema = sync.OnceValue(func() cue.Value {
	instance := build.NewContext().NewInstance("schema", nil)
	names, _ := fs.Glob(schema.Files, "*.cue")
	for _, name := range names {
		data, _ := schema.Files.ReadFile(name)
		syntax, err := parser.ParseFile(name, data, parser.ParseComments)
		if err != nil || instance.AddSyntax(syntax) != nil {
			panic(fmt.Sprintf("embedded schema %s: %v", name, err))
		}
	}
	return cuecontext.New().BuildInstance(instance)
})

// Definition returns one of the schema's, such as "#Seed".
func Definition(name string) cue.Value { return Schema().LookupPath(cue.MakePath(cue.Def(name))) }

// Fault is one way in which a value departs from the schema.
type Fault struct {
	// Path is dotted, from the top of the value.
	Path, Rule, Text, Hint string
	// harmless faults leave data that later checks can work on.
	harmless bool
}

// Conform holds decoded JSON to a definition of the schema, such as "#Delivery".
func Conform(definition string, data any) []Fault {
	encoded, err := schema.Canonical(data)
	if err != nil {
		return []Fault{{Rule: "wrong-value", Text: err.Error()}}
	}
	return conform(definition, cuecontext.New().CompileBytes(encoded), nil)
}

// conform lets CUE decide. Its errors list every arm of every union, so a
// value that it refuses is then walked, to say what is wrong once and plainly.
// Misspelt fields are put right in data, the value's decoded form.
func conform(definition string, value cue.Value, data any) []Fault {
	var e explainer
	e.explain("", Definition(definition), value, data)
	return e.faults
}

// maxQuoted is how much of an author's value a message repeats.
const maxQuoted = 80

type explainer struct{ faults []Fault }

func (e *explainer) add(f Fault) { e.faults = append(e.faults, f) }

func (e *explainer) explain(path string, want, got cue.Value, data any) {
	err := want.Unify(got).Validate(cue.Concrete(true))
	if err == nil {
		return
	}
	before, name, about := len(e.faults), cmp.Or(path, "the value"), Comment(want)
	arms := Arms(want)
	fit := slices.IndexFunc(arms, func(arm cue.Value) bool { return arm.IncompleteKind()&got.Kind() != 0 })
	switch {
	case fit < 0:
		if want.IncompleteKind() == cue.StringKind && got.Kind()&(cue.NumberKind|cue.BoolKind) != 0 {
			about = "put it in quotes"
		}
		e.add(Fault{Path: path, Rule: "wrong-type", Hint: about,
			Text: fmt.Sprintf("%s must be %s, not %s", name, kindName(want.IncompleteKind()), kindName(got.Kind()))})
	case got.Kind() == cue.StructKind:
		object, _ := data.(map[string]any)
		e.explainFields(path, arms[fit], got, object)
	case got.Kind() == cue.ListKind:
		list, _ := data.([]any)
		e.explainItems(path, arms[fit], got, list)
	case len(arms) > 1 && arms[0].Kind() == cue.StringKind:
		word, _ := got.String()
		var terms []string
		for _, arm := range arms {
			term, _ := arm.String()
			terms = append(terms, term)
		}
		e.add(Fault{Path: path, Rule: "unknown-term", harmless: true, Text: fmt.Sprintf("%s cannot be %q", name, text.Clip(word, maxQuoted)),
			Hint: diag.Choose(word, terms)})
	default:
		e.add(Fault{Path: path, Rule: "wrong-value", Hint: about,
			Text: fmt.Sprintf("%s must be %s, not %s", name, describe(want), text.Clip(fmt.Sprint(got), maxQuoted))})
	}
	if len(e.faults) == before {
		e.add(Fault{Path: path, Rule: "wrong-value", Text: text.Clip(cueerrors.String(cueerrors.Errors(err)[0]), 3*maxQuoted), Hint: about})
	}
}

func (e *explainer) explainFields(path string, want, got cue.Value, data map[string]any) {
	var known, missing []string
	var pattern cue.Value
	// Both values are known to be structs.
	declared, _ := want.Fields(cue.Optional(true), cue.Patterns(true))
	for declared.Next() {
		if sel := declared.Selector(); sel.ConstraintType() == cue.PatternConstraint {
			pattern = sel.Pattern()
		} else if name := sel.Unquoted(); !got.LookupPath(cue.MakePath(cue.Str(name))).Exists() {
			if known = append(known, name); sel.ConstraintType() == cue.RequiredConstraint {
				missing = append(missing, name)
			}
		}
	}
	for given, _ := got.Fields(); given.Next(); {
		name := given.Selector().Unquoted()
		at := Join(path, name)
		if want.Allows(cue.Str(name)) {
			e.explain(at, want.LookupPath(cue.MakePath(cue.Str(name).Optional())), given.Value(), data[name])
			continue
		}
		if pattern.Exists() {
			e.add(Fault{Path: at, Rule: "wrong-name", Text: fmt.Sprintf("a name in %s must be %s, not %q", path, describe(pattern), text.Clip(name, maxQuoted))})
			continue
		}
		fault := Fault{Path: at, Rule: "unknown-field", Text: fmt.Sprintf("unknown field %q", text.Clip(name, maxQuoted)), Hint: diag.Choose(name, known)}
		if path != "" {
			fault.Text += " in " + path
		}
		// One slip of the keys is one fault, not also a missing field.
		if i := slices.IndexFunc(known, func(meant string) bool { return fault.Hint == diag.Suggest(name, []string{meant}) }); i >= 0 {
			meant := known[i]
			missing = slices.DeleteFunc(missing, func(s string) bool { return s == meant })
			if fault.harmless = data != nil && want.LookupPath(cue.MakePath(cue.Str(meant).Optional())).Unify(given.Value()).Validate(cue.Concrete(true)) == nil; fault.harmless {
				data[meant] = data[name]
				delete(data, name)
			}
		}
		e.add(fault)
	}
	for _, name := range missing {
		e.add(Fault{Path: path, Rule: "missing-field", Text: Join(path, name) + " is missing",
			Hint: Comment(want.LookupPath(cue.MakePath(cue.Str(name).Optional())))})
	}
}

func (e *explainer) explainItems(path string, want, got cue.Value, data []any) {
	n := 0
	for items, _ := got.List(); items.Next(); n++ {
		item := want.LookupPath(cue.MakePath(cue.Index(n)))
		if !item.Exists() {
			item = want.LookupPath(cue.MakePath(cue.AnyIndex))
		}
		var decoded any
		if n < len(data) {
			decoded = data[n]
		}
		e.explain(Join(path, n), item, items.Value(), decoded)
	}
	least := n
	for want.LookupPath(cue.MakePath(cue.Index(least))).Exists() {
		least++
	}
	if least > n {
		e.add(Fault{Path: path, Rule: "wrong-value", Text: fmt.Sprintf("%s needs at least %s", path, text.Count(least, "item"))})
	}
}

// Arms returns the alternatives of a union, or else the value alone.
func Arms(v cue.Value) []cue.Value {
	if op, arms := v.Eval().Expr(); op == cue.OrOp {
		return arms
	}
	return []cue.Value{v}
}

// Comment returns what the schema says about a field or a definition, on one line.
func Comment(v cue.Value) string {
	if docs := v.Doc(); len(docs) > 0 {
		return strings.Join(strings.Fields(docs[0].Text()), " ")
	}
	return ""
}

func kindName(kind cue.Kind) string {
	var names []string
	for _, k := range []struct {
		cue.Kind
		name string
	}{
		{cue.StringKind, "text"}, {cue.IntKind, "a whole number"}, {cue.FloatKind, "a decimal number"}, {cue.BoolKind, "true or false"},
		{cue.ListKind, "a list"}, {cue.StructKind, "an object"}, {cue.NullKind, "null"}, {cue.BytesKind, "bytes in single quotes"},
	} {
		if kind&k.Kind != 0 {
			names = append(names, k.name)
		}
	}
	return strings.Join(names, " or ")
}

// describe puts the constraints that authors meet most into words.
func describe(want cue.Value) string {
	spelt := fmt.Sprint(want.Eval())
	for definition, words := range map[string]string{
		"#ID": "small letters, digits and hyphens", "#Path": "an absolute path", "#ToolName": `a tool name like "crm.merge"`,
	} {
		if spelt == fmt.Sprint(Definition(definition).Eval()) {
			return words
		}
	}
	if pattern, ok := strings.CutPrefix(spelt, "=~"); ok {
		return "text that matches " + pattern
	} else if strings.HasSuffix(spelt, `!=""`) {
		return "some text"
	}
	return text.Clip(spelt, 3*maxQuoted)
}
