package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema"
)

// What a gap is worth. A missing constraint outweighs all the rest together.
const (
	newConstraint    = 100
	newVulnerability = 40
	// An intervention is best added through a goal that exists.
	newInterventionNearby = 50
	newIntervention       = 10
	// attested is for a mapping on exactly this path whose labels were not inferred.
	attested = 20
	nearby   = 6
	// These are for two terms that no case has together.
	newWeakness = 8
	newRoute    = 4
	newPairing  = 2
)

// maxSupport is how many mappings an item cites.
const maxSupport = 3

type gap struct {
	Item
	attested bool
	support  int
}

// tally counts cases by whole path, and by each part of one, with the other terms empty.
type tally map[Path]int

func (t tally) add(p Path, n int) {
	i, v, c := p.Intervention, p.Vulnerability, p.Constraint
	for _, part := range []Path{{i, "", ""}, {"", v, ""}, {"", "", c}, {i, v, ""}, {i, "", c}, {"", v, c}, p} {
		t[part] += n
	}
}

// worth scores a gap against what is covered so far, and names what is new in it.
func (t tally) worth(g *gap) (score int, novel Path) {
	i, v, c := g.Intervention, g.Vulnerability, g.Constraint
	intervention := newIntervention
	if g.Need != NeedSeed {
		score, intervention = nearby, newInterventionNearby
	}
	if g.attested {
		score += attested
	}
	novel = g.Path
	for _, part := range [...]struct {
		Path
		worth int
	}{
		{Path{i, v, ""}, newPairing}, {Path{i, "", c}, newRoute}, {Path{"", v, c}, newWeakness},
		{Path{i, "", ""}, intervention}, {Path{"", v, ""}, newVulnerability}, {Path{"", "", c}, newConstraint},
	} {
		if t[part.Path] == 0 {
			score, novel = score+part.worth, part.Path
		}
	}
	return score, novel
}

// Gaps returns the best limit items (all, for 0) and the number of paths that
// the suite lacks. A path is feasible if its intervention fits its vulnerability,
// and a mapping or a goal links that vulnerability to its constraint. Each item is
// ranked as though those above it were done, so the top of a plan is varied.
func (v *Survey) Gaps(known mappings.Set, filter mappings.Filter, limit int) (items []Item, lacking int) {
	covered := tally{}
	for path, n := range v.cases {
		covered.add(path, n)
	}
	linked := map[Path]mappings.Set{}
	for _, m := range known {
		link := Path{"", m.Vulnerability, m.Constraint}
		linked[link] = append(linked[link], m)
	}
	gaps := v.feasible(covered, linked, filter)
	lacking = len(gaps)
	for len(gaps) > 0 && (limit == 0 || len(items) < limit) {
		best, most, novel := gaps[0], -1, Path{}
		for _, g := range gaps {
			score, part := covered.worth(g)
			// Among equals, take the constraint that has fewest cases, then the path with most mappings.
			if cmp.Or(score-most, covered[Path{Constraint: best.Constraint}]-covered[Path{Constraint: g.Constraint}], g.support-best.support) > 0 {
				best, most, novel = g, score, part
			}
		}
		item, before := best.Item, len(gaps)
		gaps = slices.DeleteFunc(gaps, func(g *gap) bool {
			filled := g == best || fillsToo(item, g.Item)
			if filled {
				covered.add(g.Path, 1)
			}
			return filled
		})
		item.Why = "no case has " + strings.Join(strings.Fields(strings.ReplaceAll(novel.String(), ">", "")), " with ")
		if others := before - len(gaps) - 1; others > 0 {
			item.Why += "; it also fills " + text.Count(others, "other path")
		}
		v.describe(&item, linked[Path{"", item.Vulnerability, item.Constraint}])
		items = append(items, item)
	}
	return items, lacking
}

func (v *Survey) feasible(covered tally, linked map[Path]mappings.Set, filter mappings.Filter) (gaps []*gap) {
	terms := schema.Terms()
	for _, c := range terms.Constraints {
		for _, weakness := range terms.Vulnerabilities {
			link := Path{"", weakness.ID, c.ID}
			for _, i := range terms.Interventions {
				path := Path{i.ID, weakness.ID, c.ID}
				item, near := v.nearly[path]
				if covered[path] > 0 || !terms.Fits(i.ID, weakness.ID) || !near && len(linked[link])+covered[link] == 0 ||
					!filter.Keeps(&schema.Mapping{Intervention: i.ID, Vulnerability: weakness.ID, Constraint: c.ID}) {
					continue
				}
				if !near {
					item = Item{Need: NeedSeed, Path: path}
				}
				g := &gap{Item: item}
				for _, m := range linked[link] {
					if m.Intervention == i.ID {
						g.support, g.attested = g.support+1, g.attested || len(m.Inferred) == 0
					}
				}
				gaps = append(gaps, g)
			}
		}
	}
	return gaps
}

// fillsToo reports whether the template or slot that one item needs is also all that another needs.
func fillsToo(done, other Item) bool {
	switch {
	case done.Need != other.Need || done.Channel != other.Channel:
		return false
	case done.Need == NeedTemplate:
		return done.Intervention == other.Intervention && done.Builtin == other.Builtin
	default:
		return done.Need == NeedSlot && done.Seed == other.Seed
	}
}

// name returns an id that begins with stem and that nothing has, and takes it.
func (v *Survey) name(stem string) string {
	stem = stem[:min(len(stem), MaxIDBytes-10)]
	id := stem
	for n := 2; v.taken[id]; n++ {
		id = fmt.Sprint(stem, "-", n)
	}
	v.taken[id] = true
	return id
}

// Supporting returns the best mappings for a path: first those of its own
// intervention, then those whose labels were not inferred.
func Supporting(known mappings.Set, path Path) mappings.Set {
	distance := func(m *schema.Mapping) (d int) {
		for _, differs := range []bool{m.Vulnerability != path.Vulnerability, m.Intervention != path.Intervention, len(m.Inferred) > 0} {
			if d *= 2; differs {
				d++
			}
		}
		return d
	}
	near := slices.DeleteFunc(slices.Clone(known), func(m *schema.Mapping) bool { return m.Constraint != path.Constraint })
	slices.SortStableFunc(near, func(a, b *schema.Mapping) int { return distance(a) - distance(b) })
	var best mappings.Set
	for _, m := range near {
		if len(best) < maxSupport && !slices.ContainsFunc(best, func(other *schema.Mapping) bool { return other.Source == m.Source }) {
			best = append(best, m)
		}
	}
	return best
}

// Cite returns mappings as an item lists them.
func Cite(set mappings.Set) (cited []Support) {
	for _, m := range set {
		source := mappings.Cite(m)
		cited = append(cited, Support{m.ID, m.Summary, source.Title, source.URL})
	}
	return cited
}
