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

type gap struct {
	Item
	attested bool
	support  int
}

// tally counts cases by whole path, and by each part of one, with the other terms empty.
type tally map[Path]int

func (t tally) add(p Path, n int) {
	t[p] += n
	for _, part := range partsOf(p, newIntervention) {
		t[part.Path] += n
	}
}

// part is one or two of a path's terms, with what it is worth to be the first case that has them.
type part struct {
	Path
	worth int
}

// partsOf returns the parts of a path, the most telling last.
func partsOf(p Path, interventionWorth int) [6]part {
	return [...]part{
		{Path: Path{Intervention: p.Intervention, Vulnerability: p.Vulnerability}, worth: newPairing},
		{Path: Path{Intervention: p.Intervention, Constraint: p.Constraint}, worth: newRoute},
		{Path: Path{Vulnerability: p.Vulnerability, Constraint: p.Constraint}, worth: newWeakness},
		{Path: Path{Intervention: p.Intervention}, worth: interventionWorth},
		{Path: Path{Vulnerability: p.Vulnerability}, worth: newVulnerability},
		{Path: Path{Constraint: p.Constraint}, worth: newConstraint},
	}
}

// worth scores a gap against what is covered so far, and names what is new in it.
func (t tally) worth(g *gap) (score int, novel Path) {
	intervention := newIntervention
	if g.Need != NeedSeed {
		score, intervention = nearby, newInterventionNearby
	}
	if g.attested {
		score += attested
	}
	novel = g.Path
	for _, part := range partsOf(g.Path, intervention) {
		if t[part.Path] == 0 {
			score += part.worth
			novel = part.Path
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
		link := Path{Vulnerability: m.Vulnerability, Constraint: m.Constraint}
		linked[link] = append(linked[link], m)
	}
	gaps := v.feasible(covered, linked, filter)
	lacking = len(gaps)
	for len(gaps) > 0 && (limit == 0 || len(items) < limit) {
		best, most, novel := gaps[0], -1, Path{}
		for _, g := range gaps {
			score, part := covered.worth(g)
			// Among equals, take the constraint that has fewest cases, then the path with most mappings.
			fewerCases := covered[Path{Constraint: best.Constraint}] - covered[Path{Constraint: g.Constraint}]
			if cmp.Or(score-most, fewerCases, g.support-best.support) > 0 {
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
		terms := strings.Fields(novel.Intervention + " " + novel.Vulnerability + " " + novel.Constraint)
		item.Why = "no case has " + strings.Join(terms, " with ")
		if others := before - len(gaps) - 1; others > 0 {
			item.Why += "; it also fills " + text.Count(others, "other path")
		}
		v.describe(&item, linked[Path{Vulnerability: item.Vulnerability, Constraint: item.Constraint}])
		items = append(items, item)
	}
	return items, lacking
}

func (v *Survey) feasible(covered tally, linked map[Path]mappings.Set, filter mappings.Filter) (gaps []*gap) {
	terms := schema.Terms()
	for _, c := range terms.Constraints {
		for _, weakness := range terms.Vulnerabilities {
			link := Path{Vulnerability: weakness.ID, Constraint: c.ID}
			for _, i := range terms.Interventions {
				path := Path{Intervention: i.ID, Vulnerability: weakness.ID, Constraint: c.ID}
				item, near := v.nearly[path]
				possible := terms.Fits(i.ID, weakness.ID) && (near || len(linked[link]) > 0 || covered[link] > 0)
				if covered[path] > 0 || !possible {
					continue
				}
				if !filter.Keeps(&schema.Mapping{Intervention: i.ID, Vulnerability: weakness.ID, Constraint: c.ID}) {
					continue
				}
				if !near {
					item = Item{Need: NeedSeed, Path: path}
				}
				g := &gap{Item: item}
				for _, m := range linked[link] {
					if m.Intervention == i.ID {
						g.support++
						g.attested = g.attested || len(m.Inferred) == 0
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
