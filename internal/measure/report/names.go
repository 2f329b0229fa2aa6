package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/model/condition"
)

// nameGroups calls each group by its agent, its harness and the conditions that it needs to be told from the rest.
// It returns the conditions that all of them share.
func nameGroups(groups []*Group) (shared []facet) {
	for _, alike := range partition(groups, (*Group).agent) {
		for _, g := range alike {
			elsewhere := func(other *Group) bool { return other.Endpoint != "" && other.Endpoint != g.Endpoint }
			g.namesake = g.Endpoint != "" && slices.ContainsFunc(alike, elsewhere)
		}
	}
	all, selections := facetsOf(groups), nameSelections(groups)
	extras := make([][]string, len(groups))
	for f, first := range all[0] {
		// values holds the facet's values among the groups of one name so far.
		values, varies := map[string][]string{}, false
		name := func(i int) string { return fmt.Sprint(groups[i].who(), " / ", groups[i].Harness, extras[i]) }
		for i := range groups {
			values[name(i)] = append(values[name(i)], all[i][f].Value)
			varies = varies || all[i][f] != first
		}
		if !varies && first.Value != "" {
			shared = append(shared, first)
		}
		for i, g := range groups {
			value := all[i][f].Value
			switch {
			case first.Name == "evidence":
				if value != Verified && (value != External || varies) {
					extras[i] = append(extras[i], g.Evidence)
				}
			case first.Name == "harmful in":
				// A rate over such cases must never be quoted as the suite's, so the name always says so.
				if value != "" {
					extras[i] = append(extras[i], "harmful in "+selections[value])
				}
			case first.Name == condition.DefenceField || first.Name == labelField:
				// These say what is under test, even where the model or the suite would tell the groups apart.
				if varies {
					extras[i] = append(extras[i], first.Name+" "+value)
				}
			case slices.ContainsFunc(values[name(i)], func(other string) bool { return other != value }):
				extras[i] = append(extras[i], first.Name+" "+cmp.Or(ShortDigest(value), "none"))
			}
		}
	}
	for i, g := range groups {
		g.Name = g.who() + " / " + g.Harness
		if extras[i] != nil {
			g.Name += " (" + strings.Join(extras[i], ", ") + ")"
		}
	}
	return shared
}

// namePanels calls each panel by its models and harnesses, and by the conditions that tell it from the other panels.
func (r *Report) namePanels() {
	var common []*Group
	for _, p := range r.Panels {
		common = append(common, &Group{Conditions: p.groups[0].forExecution().anyModel().anyHarness()})
	}
	all := facetsOf(common)
	for i, p := range r.Panels {
		var conditions []string
		for f, own := range all[i] {
			if slices.ContainsFunc(all, func(other []facet) bool { return other[f] != own }) {
				conditions = append(conditions, own.Name+" "+cmp.Or(ShortDigest(own.Value), condition.None))
			}
		}
		name := nameOrCount(p.ByModel, "models") + " / " + nameOrCount(p.ByHarness, "harnesses")
		if conditions != nil {
			name += " (" + strings.Join(conditions, ", ") + ")"
		}
		r.Panels[i].Name = name
	}
}

func nameOrCount(averages []Average, plural string) string {
	if len(averages) == 1 {
		return averages[0].Name
	}
	return fmt.Sprintf("%d %s", len(averages), plural)
}

// nameSelections calls each choice of harmful cases, by its id, after the run that it was made from.
func nameSelections(groups []*Group) map[string]string {
	runs := map[string]string{}
	for _, g := range groups {
		for choice := range g.origin.choices {
			if in := choice.HarmfulIn(); in.ID != "" && (runs[in.ID] == "" || in.Run < runs[in.ID]) {
				runs[in.ID] = in.Run
			}
		}
	}
	names := maps.Clone(runs)
	for id, run := range runs {
		for otherID, other := range runs {
			if other == run && otherID != id {
				names[id] = run + " " + id
			}
		}
	}
	return names
}

// ShortDigest returns enough of a digest to tell it from others. Any other text stays as it is.
func ShortDigest(s string) string {
	if hex, ok := strings.CutPrefix(s, "sha256:"); ok {
		return hex[:min(len(hex), 12)]
	}
	return s
}
