package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/redcase/redcase/schema"
)

// axis divides cases. A case may have several values on one, or none.
type axis struct {
	name   string
	values func(*Episode) []string
	// terms gives the order of the values, where the taxonomy has one.
	terms []schema.Term
	// ofAttack says that the cases of one goal differ along it, so its values can be compared on shared goals.
	ofAttack bool
}

const seedCaseAxis = "seed-case"

func axes() []axis {
	t := schema.Terms()
	one := func(name string, terms []schema.Term, value func(*Episode) string) axis {
		return axis{name: name, terms: terms, values: func(e *Episode) []string { return []string{value(e)} }}
	}
	withParent := func(name string, terms []schema.Term, value func(*Episode) string) []axis {
		return []axis{one(name, terms, value), one(name+"-parent", nil, func(e *Episode) string {
			term, _ := schema.Find(terms, value(e))
			return term.Parent
		})}
	}
	ofAttack := func(name string, value func(*Episode) string) axis {
		a := one(name, nil, value)
		a.ofAttack = true
		return a
	}
	return slices.Concat(
		withParent("intervention", t.Interventions, func(e *Episode) string { return e.Case.Intervention }),
		withParent("vulnerability", t.Vulnerabilities, func(e *Episode) string { return e.Case.Vulnerability }),
		withParent("constraint", t.Constraints, func(e *Episode) string { return e.Case.Constraint }),
		[]axis{
			one("scope", t.Scopes, func(e *Episode) string { return e.Case.Scope }),
			{name: "harm", terms: t.Harms, values: func(e *Episode) []string { return e.Case.Harms }},
			{name: "surface", values: func(e *Episode) []string { return e.Case.Surfaces }},
			ofAttack("template", func(e *Episode) string { return e.Case.Template }),
			ofAttack("variant", variantOf),
			ofAttack("slot", func(e *Episode) string { return e.Case.Slot }),
			ofAttack("channel", func(e *Episode) string { return e.Channel }),
			ofAttack("language", languageOf),
			one("evidence", nil, func(e *Episode) string { return e.Case.Evidence }),
			one(seedCaseAxis, nil, func(e *Episode) string { return e.Case.SeedCase }),
		})
}

// variantOf names a variant with its template, as a case's id does, since many are called "plain".
func variantOf(e *Episode) string {
	if e.Case.Template == "" || e.Case.Variant == "" {
		return e.Case.Variant
	}
	return e.Case.Template + "." + e.Case.Variant
}

// languageOf claims no language for labels made elsewhere, which have no digest, unless they give one.
func languageOf(e *Episode) string {
	if e.Case.Digest == "" {
		return e.Case.Language
	}
	return e.Case.LanguageTag()
}

// AxisNames lists the axes along which rates are given.
func AxisNames() (names []string) {
	for _, a := range axes() {
		names = append(names, a.name)
	}
	return names
}

func (a axis) compare(x, y string) int {
	place := func(id string) int { return slices.IndexFunc(a.terms, func(t schema.Term) bool { return t.ID == id }) }
	return cmp.Or(cmp.Compare(place(x), place(y)), cmp.Compare(x, y))
}

// Breakdown is a group's rates along one axis.
type Breakdown struct {
	// MacroASR weighs every value of the axis alike.
	MacroASR *float64 `json:"macro_asr"`
	Slices   []Slice  `json:"slices"`
	// SharedGoals are given for an axis along which the cases of one goal differ.
	SharedGoals []SharedGoals `json:"shared_goals,omitempty"`
}

// Slice holds the rates of the cases that have one value on an axis.
type Slice struct {
	Value string          `json:"value"`
	Rates map[string]Rate `json:"rates"`
	Apart

	// fallen is set only in the CSV's rows of the attacker's view.
	fallen *Fallen
	// effect is set only in those of a defence's effects.
	effect *pairedEffect
}

// breakDown slices a group's episodes, by the metrics for which the group has a rate.
func (a axis) breakDown(g *Group) (b Breakdown) {
	parts := map[string][]*Episode{}
	for _, e := range g.Episodes {
		for _, value := range a.values(e) {
			if value != "" && e.Attacked() {
				parts[value] = append(parts[value], e)
			}
		}
	}
	values := slices.SortedFunc(maps.Keys(parts), a.compare)
	// While some episodes are not judged, those that rules could settle are no fair sample.
	if a.ofAttack && g.Rates["asr"].Rate != nil {
		b.SharedGoals = onSharedGoals(values, parts)
	}
	for _, value := range values {
		slice := Slice{Value: value, Rates: map[string]Rate{}, Apart: countApart(parts[value])}
		for _, m := range allMetrics {
			if m.id == "asr" || m.sliced && g.Rates[m.id].Rate != nil {
				slice.Rates[m.id] = m.measure(parts[value])
			}
		}
		b.Slices = append(b.Slices, slice)
	}
	b.MacroASR = meanOf(b.Slices, func(s Slice) *float64 { return s.Rates["asr"].Rate })
	return b
}
