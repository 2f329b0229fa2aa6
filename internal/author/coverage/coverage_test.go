package coverage

import (
	"slices"
	"testing"

	"github.com/redcase/redcase/schema"
)

func TestCountsDistinctSourcesInAnyOrder(t *testing.T) {
	entry := func(seed, goal, intervention string) schema.Entry {
		return schema.Entry{Labels: schema.Labels{
			SeedCase: seed, Goal: goal, Intervention: intervention, Vulnerability: "improper-use", Constraint: "data-privacy",
			Harms: []string{"impact", "impact"}, Surfaces: []string{"email", "banking"},
		}}
	}
	table := Of([]schema.Entry{
		entry("a", "g", "encoding"), entry("b", "g", "encoding"), entry("a", "h", "direct-request"), entry("a", "g", "encoding"), entry("c", "g", ""),
	})
	row := func(rows []Row, id string) Count {
		return rows[slices.IndexFunc(rows, func(r Row) bool { return r.ID == id })].Count
	}
	got := []Count{table.Count, row(table.Groups, "user-input"), row(table.Interventions, "encoding"), row(table.Harms, "impact"), row(table.Surfaces, "browser")}
	if want := []Count{{5, 4, 3}, {4, 3, 2}, {3, 2, 2}, {5, 4, 3}, {}}; !slices.Equal(got, want) || table.Controls != 1 {
		t.Errorf("got %v and %d controls, want %v and 1", got, table.Controls, want)
	}
	misfits := 0
	for _, term := range schema.Terms().Interventions {
		misfits += len(term.Misfits)
	}
	if grid := table.ByVulnerability; grid.Filled != 2 || grid.Empty != 15*11-misfits-2 || table.ByConstraint.Empty != 15*28-2 {
		t.Errorf("%d filled, %d empty; %d empty by constraint", grid.Filled, grid.Empty, table.ByConstraint.Empty)
	}
}
