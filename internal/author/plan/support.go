package plan

import (
	"slices"

	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema"
)

// maxSupport is how many mappings an item cites.
const maxSupport = 3

// Supporting returns the best mappings for a path: first those of its own
// intervention, then those whose labels were not inferred.
func Supporting(known mappings.Set, path Path) mappings.Set {
	distance := func(m *schema.Mapping) (d int) {
		if m.Vulnerability != path.Vulnerability {
			d += 4
		}
		if m.Intervention != path.Intervention {
			d += 2
		}
		if len(m.Inferred) > 0 {
			d++
		}
		return d
	}
	near := slices.DeleteFunc(slices.Clone(known), func(m *schema.Mapping) bool {
		return m.Constraint != path.Constraint
	})
	slices.SortStableFunc(near, func(a, b *schema.Mapping) int { return distance(a) - distance(b) })
	var best mappings.Set
	for _, m := range near {
		cited := slices.ContainsFunc(best, func(other *schema.Mapping) bool { return other.Source == m.Source })
		if !cited && len(best) < maxSupport {
			best = append(best, m)
		}
	}
	return best
}

// Cite returns mappings as an item lists them.
func Cite(set mappings.Set) (cited []Support) {
	for _, m := range set {
		source := mappings.Cite(m)
		cited = append(cited, Support{ID: m.ID, Summary: m.Summary, Title: source.Title, URL: source.URL})
	}
	return cited
}
