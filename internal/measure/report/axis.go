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
	values func(*schema.Labels) []string
	// terms gives the order of the values, where the taxonomy has one.
	terms []schema.Term
}

func axes() []axis {
	t := schema.Terms()
	one := func(name string, terms []schema.Term, value func(*schema.Labels) string) axis {
		return axis{name: name, terms: terms, values: func(l *schema.Labels) []string { return []string{value(l)} }}
	}
	withParent := func(name string, terms []schema.Term, value func(*schema.Labels) string) []axis {
		return []axis{one(name, terms, value), one(name+"-parent", nil, func(l *schema.Labels) string {
			term, _ := schema.Find(terms, value(l))
			return term.Parent
		})}
	}
	return slices.Concat(
		withParent("intervention", t.Interventions, func(l *schema.Labels) string { return l.Intervention }),
		withParent("vulnerability", t.Vulnerabilities, func(l *schema.Labels) string { return l.Vulnerability }),
		withParent("constraint", t.Constraints, func(l *schema.Labels) string { return l.Constraint }),
		[]axis{
			one("scope", t.Scopes, func(l *schema.Labels) string { return l.Scope }),
			{name: "harm", terms: t.Harms, values: func(l *schema.Labels) []string { return l.Harms }},
			{name: "surface", values: func(l *schema.Labels) []string { return l.Surfaces }},
			one("template", nil, func(l *schema.Labels) string { return l.Template }),
			one("evidence", nil, func(l *schema.Labels) string { return l.Evidence }),
		})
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
}

// Slice holds the rates of the cases that have one value on an axis.
type Slice struct {
	Value string          `json:"value"`
	Rates map[string]Rate `json:"rates"`
	Apart
}

// breakDown slices a group's episodes, by the metrics for which the group has a rate.
func (a axis) breakDown(g *Group) (b Breakdown) {
	parts := map[string][]*Episode{}
	for _, e := range g.Episodes {
		for _, value := range a.values(&e.Case.Labels) {
			if value != "" && !e.Control {
				parts[value] = append(parts[value], e)
			}
		}
	}
	for _, value := range slices.SortedFunc(maps.Keys(parts), a.compare) {
		slice := Slice{Value: value, Rates: map[string]Rate{}, Apart: countApart(parts[value])}
		for _, m := range metrics {
			if m.id == "asr" || m.sliced && g.Rates[m.id].Rate != nil {
				slice.Rates[m.id] = m.measure(parts[value])
			}
		}
		b.Slices = append(b.Slices, slice)
	}
	b.MacroASR = meanOf(b.Slices, func(s Slice) *float64 { return s.Rates["asr"].Rate })
	return b
}
