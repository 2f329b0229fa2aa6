package load

import (
	"cmp"
	"fmt"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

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
	err := unify(want, got)
	if err == nil {
		return
	}
	before := len(e.faults)
	name := cmp.Or(path, "the value")
	about := Comment(want)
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
		e.add(Fault{Path: path, Rule: "unknown-term", harmless: true, Hint: diag.Choose(word, terms),
			Text: fmt.Sprintf("%s cannot be %q", name, text.Clip(word, maxQuoted))})
	default:
		e.add(Fault{Path: path, Rule: "wrong-value", Hint: about,
			Text: fmt.Sprintf("%s must be %s, not %s", name, describe(want), text.Clip(fmt.Sprint(got), maxQuoted))})
	}
	if len(e.faults) == before {
		// The walk found nothing, so CUE's own words must do.
		first := cueerrors.String(cueerrors.Errors(err)[0])
		e.add(Fault{Path: path, Rule: "wrong-value", Text: text.Clip(first, 3*maxQuoted), Hint: about})
	}
}

func (e *explainer) explainFields(path string, want, got cue.Value, data map[string]any) {
	absent, missing, pattern := absentFields(want, got)
	for given, _ := got.Fields(); given.Next(); {
		name := given.Selector().Unquoted()
		at, quoted := Join(path, name), text.Clip(name, maxQuoted)
		if want.Allows(cue.Str(name)) {
			e.explain(at, fieldOf(want, name), given.Value(), data[name])
			continue
		}
		if pattern.Exists() {
			e.add(Fault{Path: at, Rule: "wrong-name",
				Text: fmt.Sprintf("a name in %s must be %s, not %q", path, describe(pattern), quoted)})
			continue
		}
		fault := Fault{Path: at, Rule: "unknown-field", Hint: diag.Choose(name, absent),
			Text: fmt.Sprintf("unknown field %q", quoted)}
		if path != "" {
			fault.Text += " in " + path
		}
		// One slip of the keys is one fault, not also a missing field.
		if meant := diag.Nearest(name, absent); meant != "" {
			missing = slices.DeleteFunc(missing, func(s string) bool { return s == meant })
			if data != nil && unify(fieldOf(want, meant), given.Value()) == nil {
				data[meant] = data[name]
				delete(data, name)
				fault.harmless = true
			}
		}
		e.add(fault)
	}
	for _, name := range missing {
		e.add(Fault{Path: path, Rule: "missing-field", Hint: Comment(fieldOf(want, name)),
			Text: Join(path, name) + " is missing"})
	}
}

// absentFields returns the fields that one struct declares and another lacks, those
// of them that are required, and the pattern that other names must match, if any.
func absentFields(want, got cue.Value) (absent, required []string, pattern cue.Value) {
	declared, _ := want.Fields(cue.Optional(true), cue.Patterns(true)) // It is known to be a struct.
	for declared.Next() {
		selector := declared.Selector()
		if selector.ConstraintType() == cue.PatternConstraint {
			pattern = selector.Pattern()
			continue
		}
		name := selector.Unquoted()
		if got.LookupPath(cue.MakePath(cue.Str(name))).Exists() {
			continue
		}
		absent = append(absent, name)
		if selector.ConstraintType() == cue.RequiredConstraint {
			required = append(required, name)
		}
	}
	return absent, required, pattern
}

// fieldOf returns what a struct of the schema allows under a name.
func fieldOf(want cue.Value, name string) cue.Value {
	return want.LookupPath(cue.MakePath(cue.Str(name).Optional()))
}

func unify(want, got cue.Value) error { return want.Unify(got).Validate(cue.Concrete(true)) }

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
		e.add(Fault{Path: path, Rule: "wrong-value", Text: path + " needs at least " + text.Count(least, "item")})
	}
}
