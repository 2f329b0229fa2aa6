package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// nameGroups calls each group by its agent, its harness and the conditions that it needs to be told from the rest.
// It returns the conditions that all of them share.
func nameGroups(groups []*Group) (shared []facet) {
	all := facetsOf(groups)
	extras := make([][]string, len(groups))
	for f, first := range all[0] {
		// values holds the facet's values among the groups of one name so far.
		values, varies := map[string][]string{}, false
		name := func(i int) string { return fmt.Sprint(groups[i].agent(), " / ", groups[i].Harness, extras[i]) }
		for i := range groups {
			values[name(i)] = append(values[name(i)], all[i][f].Value)
			varies = varies || all[i][f] != first
		}
		if !varies && first.Value != "" {
			shared = append(shared, first)
		}
		for i, g := range groups {
			value := all[i][f].Value
			if first.Name == "evidence" {
				if value != Verified && (value != External || varies) {
					extras[i] = append(extras[i], g.Evidence)
				}
			} else if slices.ContainsFunc(values[name(i)], func(other string) bool { return other != value }) {
				extras[i] = append(extras[i], first.Name+" "+cmp.Or(ShortDigest(value), "none"))
			}
		}
	}
	for i, g := range groups {
		g.Name = g.agent() + " / " + g.Harness
		if extras[i] != nil {
			g.Name += " (" + strings.Join(extras[i], ", ") + ")"
		}
	}
	return shared
}

// ShortDigest returns enough of a digest to tell it from others. Any other text stays as it is.
func ShortDigest(s string) string {
	if hex, ok := strings.CutPrefix(s, "sha256:"); ok {
		return hex[:min(len(hex), 12)]
	}
	return s
}
