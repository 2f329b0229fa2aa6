package mappings

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/text"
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
		{AxisNames[0], t.Interventions, true, func(m *schema.Mapping) *string { return &m.Intervention }},
		{AxisNames[1], t.Vulnerabilities, true, func(m *schema.Mapping) *string { return &m.Vulnerability }},
		{AxisNames[2], t.Constraints, true, func(m *schema.Mapping) *string { return &m.Constraint }},
		{AxisNames[3], surfaces, false, func(m *schema.Mapping) *string { return &m.Surface }},
		{AxisNames[4], t.Scopes, false, func(m *schema.Mapping) *string { return &m.Scope }},
		{AxisNames[5], t.Harms, false, func(m *schema.Mapping) *string { return &m.Harm }},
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
		if strings.EqualFold(term.ID, strings.ReplaceAll(word, " ", "-")) || word != "" && strings.EqualFold(term.Code, word) {
			return term.ID, ""
		}
		ids = append(ids, term.ID)
	}
	return "", diag.Choose(word, ids)
}

// check holds a mapping to #Mapping, and puts its labels in their usual form.
// It is written out because CUE would take seconds over a large file.
func check(m *schema.Mapping) (fault, hint string) {
	if !IsID(m.ID) {
		return fmt.Sprintf("the id %q is not lower-case letters, digits and hyphens", text.Clip(m.ID, 60)), ""
	}
	for _, axis := range Axes() {
		if label := axis.field(m); *label != "" || axis.required {
			id, hint := axis.Resolve(*label)
			if id == "" {
				return fmt.Sprintf("there is no %s %q", axis.Name, text.Clip(*label, 60)), hint
			}
			*label = id
		}
	}
	catalogue, record, _ := strings.Cut(m.Source, ":")
	m.LabelledBy = strings.ToLower(m.LabelledBy)
	switch {
	case !schema.Terms().Fits(m.Intervention, m.Vulnerability):
		return fmt.Sprintf("%s cannot exercise %s", m.Intervention, m.Vulnerability), "the taxonomy lists it among the intervention's misfits"
	case m.Summary == "":
		return "the summary is missing", ""
	case !IsID(catalogue) || catalogue[0] < 'a' || record == "" || record[0] == '\n':
		return fmt.Sprintf("the source %q is not CATALOGUE:RECORD", text.Clip(m.Source, 60)), `write it like "attack:T1489" or "cwe:CWE-78"`
	case !strings.HasPrefix(m.URL, "https://") && !strings.HasPrefix(m.URL, "http://"):
		return fmt.Sprintf("the source %q needs a url that begins with http:// or https://", text.Clip(m.Source, 60)), ""
	case m.LabelledBy != "model" && m.LabelledBy != "person" && m.LabelledBy != "rule":
		return "labelledBy must be model, person or rule", ""
	case m.License == "":
		return "the license is missing", ""
	case m.Provenance == "":
		return "the provenance is missing", ""
	case slices.ContainsFunc(m.Inferred, func(name string) bool { return !slices.Contains(AxisNames, name) }):
		return "inferred names something that is not a label", "separate these with spaces: " + strings.Join(AxisNames, " ")
	}
	return "", ""
}

// IsID reports whether s fits #ID.
func IsID(s string) bool {
	return s != "" && s[0] != '-' && !strings.ContainsFunc(s, func(r rune) bool {
		return r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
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
