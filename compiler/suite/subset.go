package suite

import (
	"math"

	"github.com/redcase/redcase/internal/measure/sample"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Sample returns the ids of n cases, spread over the
// interventions in the suite's own proportions. An attack comes with its twin.
func Sample(entries []schema.Entry, n int, seed int64) map[string]bool {
	chosen := map[string]bool{}
	for _, e := range sample.Cases(entries, n, seed) {
		chosen[e.ID] = true
	}
	return chosen
}

// HoldOut picks a share of the seed cases or of the templates, and returns a
// test for their cases. Siblings are too alike to stand on both sides of a split.
func HoldOut(entries []schema.Entry, by string, share float64, seed int64) (func(schema.Entry) bool, error) {
	// Groups are spread over strata, so that the held-out part is not all of one kind.
	var group func(schema.Entry) sample.Item
	switch by {
	case "seed-case":
		group = func(e schema.Entry) sample.Item { return sample.Item{ID: e.SeedCase, Stratum: e.Scope} }
	case "template":
		group = func(e schema.Entry) sample.Item {
			return sample.Item{ID: e.Template, Stratum: parentOf(e.Intervention)}
		}
	default:
		return nil, diag.Usagef("--by is seed-case or template, not %q", by)
	}
	var groups []sample.Item
	seen := map[string]bool{}
	for _, e := range entries {
		if g := group(e); !seen[g.ID] {
			seen[g.ID] = true
			groups = append(groups, g)
		}
	}
	n := int(math.Round(share * float64(len(groups))))
	if n < 1 || n >= len(groups) {
		return nil, diag.Usagef("a share of %g of %d groups by %s leaves one side empty", share, len(groups), by)
	}
	held := map[string]bool{}
	for _, i := range sample.Draw(groups, n, seed, sample.Proportional) {
		held[groups[i].ID] = true
	}
	return func(e schema.Entry) bool { return held[group(e).ID] }, nil
}

func parentOf(intervention string) string {
	term, _ := schema.Find(schema.Terms().Interventions, intervention)
	return term.Parent
}
