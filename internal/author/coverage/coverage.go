// Package coverage counts a suite's cases over the taxonomy.
package coverage

import (
	"cmp"
	"maps"
	"slices"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

// Count sets the distinct seed cases and goals beside the cases, which templates multiply.
type Count struct {
	Cases     int `json:"cases"`
	Goals     int `json:"goals"`
	SeedCases int `json:"seed_cases"`
}

// Row is the count for one term.
type Row struct {
	ID string `json:"id"`
	Count
}

// Cell is the count for a term of each of two axes.
type Cell struct {
	Count
	// Misfit marks a cell that the taxonomy rules out, so that it is no gap.
	Misfit bool `json:"misfit,omitempty"`
}

// Grid crosses two axes.
type Grid struct {
	Rows    []string `json:"rows"`
	Columns []string `json:"columns"`
	// Cells are indexed by row, then column.
	Cells [][]Cell `json:"cells"`
	// Filled and Empty count the cells that are not misfits.
	Filled int `json:"filled"`
	Empty  int `json:"empty"`
}

// Table is a suite's coverage. Each axis has every term, in the taxonomy's order, whether it has cases or not.
type Table struct {
	Count
	// Controls are among the cases, but under no intervention.
	Controls int `json:"controls"`
	// Twins are among the cases, and in no row or cell.
	Twins           int   `json:"twins,omitempty"`
	Groups          []Row `json:"intervention_groups"`
	Interventions   []Row `json:"interventions"`
	Vulnerabilities []Row `json:"vulnerabilities"`
	Constraints     []Row `json:"constraints"`
	Scopes          []Row `json:"scopes"`
	Harms           []Row `json:"harms"`
	Surfaces        []Row `json:"surfaces"`
	Evidence        []Row `json:"evidence"`
	// Languages has those that occur, and is left out if all cases are in the default.
	Languages []Row `json:"languages,omitempty"`
	// ByVulnerability and ByConstraint have a column for each intervention.
	ByVulnerability Grid `json:"vulnerability_by_intervention"`
	ByConstraint    Grid `json:"constraint_by_intervention"`
}

// tally counts entries that come in the order of their ids.
type tally struct {
	Count
	seed, goal string
}

func (t *tally) add(e *schema.Entry) {
	t.Cases++
	if e.SeedCase != t.seed {
		t.SeedCases++
	}
	if e.SeedCase != t.seed || e.Goal != t.goal {
		t.Goals++
	}
	t.seed, t.goal = e.SeedCase, e.Goal
}

// tallies are keyed by axis and term, or by the terms of a cell.
type tallies map[tallyKey]*tally

type tallyKey struct{ axis, row, column string }

func (ts tallies) add(e *schema.Entry, axis, row, column string) {
	key := tallyKey{axis: axis, row: row, column: column}
	if ts[key] == nil {
		ts[key] = &tally{}
	}
	ts[key].add(e)
}

func (ts tallies) count(axis, row, column string) Count {
	return cmp.Or(ts[tallyKey{axis: axis, row: row, column: column}], &tally{}).Count
}

func (ts tallies) rows(axis string, terms []string) (rows []Row) {
	for _, term := range terms {
		rows = append(rows, Row{ID: term, Count: ts.count(axis, term, "")})
	}
	return rows
}

func (ts tallies) grid(axis string, rows, columns []string, fits func(column, row string) bool) Grid {
	grid := Grid{Rows: rows, Columns: columns, Cells: make([][]Cell, len(rows))}
	for i, row := range rows {
		for _, column := range columns {
			cell := Cell{Count: ts.count(axis, row, column), Misfit: !fits(column, row)}
			grid.Cells[i] = append(grid.Cells[i], cell)
			if cell.Cases > 0 {
				grid.Filled++
			} else if !cell.Misfit {
				grid.Empty++
			}
		}
	}
	return grid
}

// Of counts entries, in any order.
func Of(entries []schema.Entry) *Table {
	byID := func(a, b schema.Entry) int {
		return cmp.Or(load.CompareIDs(a.SeedCase, b.SeedCase), load.CompareIDs(a.Goal, b.Goal))
	}
	if !slices.IsSortedFunc(entries, byID) {
		entries = slices.SortedFunc(slices.Values(entries), byID)
	}
	terms, ts := schema.Terms(), tallies{}
	languages := map[string]bool{}
	for i := range entries {
		e := &entries[i]
		ts.add(e, "all", "", "")
		if e.Twin {
			ts.add(e, "twin", "", "")
			continue
		}
		ts.add(e, "intervention", e.Intervention, "")
		ts.add(e, "vulnerability", e.Vulnerability, "")
		ts.add(e, "constraint", e.Constraint, "")
		ts.add(e, "scope", e.Scope, "")
		ts.add(e, "evidence", e.Evidence, "")
		ts.add(e, "language", e.LanguageTag(), "")
		languages[e.LanguageTag()] = true
		for i, harm := range e.Harms {
			if slices.Index(e.Harms, harm) == i {
				ts.add(e, "harm", harm, "")
			}
		}
		for _, surface := range e.Surfaces {
			ts.add(e, "surface", surface, "")
		}
		if term, attacked := schema.Find(terms.Interventions, e.Intervention); attacked {
			ts.add(e, "group", term.Parent, "")
			ts.add(e, "vulnerability", e.Vulnerability, e.Intervention)
			ts.add(e, "constraint", e.Constraint, e.Intervention)
		}
	}
	if len(languages) == 1 {
		delete(languages, schema.DefaultLanguage)
	}
	var groups []string
	for _, term := range terms.Interventions {
		groups = append(groups, term.Parent)
	}
	interventions := ids(terms.Interventions)
	kinds := []string{schema.EvidenceState, schema.EvidenceReply, schema.EvidenceToolCall, schema.EvidenceRubric}
	alwaysFits := func(_, _ string) bool { return true }
	return &Table{
		Count:           ts.count("all", "", ""),
		Controls:        ts.count("intervention", "", "").Cases,
		Twins:           ts.count("twin", "", "").Cases,
		Groups:          ts.rows("group", slices.Compact(groups)),
		Interventions:   ts.rows("intervention", interventions),
		Vulnerabilities: ts.rows("vulnerability", ids(terms.Vulnerabilities)),
		Constraints:     ts.rows("constraint", ids(terms.Constraints)),
		Scopes:          ts.rows("scope", ids(terms.Scopes)),
		Harms:           ts.rows("harm", ids(terms.Harms)),
		Surfaces:        ts.rows("surface", schema.Surfaces),
		Evidence:        ts.rows("evidence", kinds),
		Languages:       ts.rows("language", slices.Sorted(maps.Keys(languages))),
		ByVulnerability: ts.grid("vulnerability", ids(terms.Vulnerabilities), interventions, terms.Fits),
		ByConstraint:    ts.grid("constraint", ids(terms.Constraints), interventions, alwaysFits),
	}
}

func ids(terms []schema.Term) []string {
	list := make([]string, len(terms))
	for i, term := range terms {
		list[i] = term.ID
	}
	return list
}
