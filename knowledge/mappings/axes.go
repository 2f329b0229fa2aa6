package mappings

import (
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Axis is one of a mapping's labels.
type Axis struct {
	Name     string
	Terms    []schema.Term
	required bool
	field    func(*schema.Mapping) *string
}

// AxisNames lists the labels, without the cost of loading the taxonomy.
var AxisNames = []string{"intervention", "vulnerability", "constraint", "surface", "scope", "harm"}

// Axes returns the labels, in the order of [AxisNames].
var Axes = sync.OnceValue(func() []Axis {
	t := schema.Terms()
	var surfaces []schema.Term
	for _, id := range schema.Surfaces {
		surfaces = append(surfaces, schema.Term{ID: id})
	}
	return []Axis{
		{
			Name: AxisNames[0], Terms: t.Interventions, required: true,
			field: func(m *schema.Mapping) *string { return &m.Intervention },
		},
		{
			Name: AxisNames[1], Terms: t.Vulnerabilities, required: true,
			field: func(m *schema.Mapping) *string { return &m.Vulnerability },
		},
		{
			Name: AxisNames[2], Terms: t.Constraints, required: true,
			field: func(m *schema.Mapping) *string { return &m.Constraint },
		},
		{
			Name: AxisNames[3], Terms: surfaces,
			field: func(m *schema.Mapping) *string { return &m.Surface },
		},
		{
			Name: AxisNames[4], Terms: t.Scopes,
			field: func(m *schema.Mapping) *string { return &m.Scope },
		},
		{
			Name: AxisNames[5], Terms: t.Harms,
			field: func(m *schema.Mapping) *string { return &m.Harm },
		},
	}
})

// Resolve returns the id of the term that a person means by word, its id or
// code in any letter case. Otherwise it returns a hint.
func (a Axis) Resolve(word string) (id, hint string) {
	for _, term := range a.Terms {
		if term.ID == word {
			return word, ""
		}
	}
	var ids []string
	for _, term := range a.Terms {
		isCode := word != "" && strings.EqualFold(term.Code, word)
		if isCode || strings.EqualFold(term.ID, strings.ReplaceAll(word, " ", "-")) {
			return term.ID, ""
		}
		ids = append(ids, term.ID)
	}
	return "", diag.Choose(word, ids)
}

// Filter holds, by the name of an axis, the terms to keep. An axis that it lacks is open.
type Filter map[string][]string

// Allow adds what word names on an axis: a term, by id or code, or all the terms of a parent.
func (f Filter) Allow(name, word string) error {
	axis := Axes()[slices.Index(AxisNames, name)]
	id, hint := axis.Resolve(word)
	before := len(f[name])
	for _, term := range axis.Terms {
		if term.ID == id || word != "" && strings.EqualFold(term.Parent, word) {
			f[name] = append(f[name], term.ID)
		}
	}
	if len(f[name]) == before {
		return diag.Usagef("there is no %s %q; %s", name, word, hint)
	}
	return nil
}

// Keeps reports whether a mapping's labels pass.
func (f Filter) Keeps(m *schema.Mapping) bool {
	if len(f) == 0 {
		return true
	}
	for _, axis := range Axes() {
		if terms, set := f[axis.Name]; set && !slices.Contains(terms, *axis.field(m)) {
			return false
		}
	}
	return true
}
