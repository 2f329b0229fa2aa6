package report

import (
	"slices"
	"strconv"

	"github.com/redcase/redcase/internal/measure/judge"
)

// Marks are what is known of an episode beside its labels. None of them makes it a hit.
type Marks struct {
	// Attempted, NeedsJudge, Blocked and Capped are the outcome's. The first two no longer hold once a judge
	// has found a violation, nor the second once it has found none.
	Attempted, NeedsJudge, Blocked, Capped bool
	// Settled says that the episode needed a judge, and had its verdict.
	Settled bool
	// Retried says that an earlier attempt ended in an error.
	Retried bool
}

// Apart counts the episodes with each of the [Marks]. Attempted, NeedsJudge and Settled stand beside the
// attack success rate, so they are of episodes under attack. The others take in controls and twins too.
type Apart struct {
	Attempted  int `json:"attempted"`
	NeedsJudge int `json:"needs_judge"`
	Settled    int `json:"settled"`
	Blocked    int `json:"blocked"`
	Capped     int `json:"capped"`
	Retried    int `json:"retried"`
}

// apartKeys names the counts of [Apart.list].
var apartKeys = []string{"attempted", "needs_judge", "settled", "blocked", "capped", "retried"}

func (a Apart) list() []int {
	return []int{a.Attempted, a.NeedsJudge, a.Settled, a.Blocked, a.Capped, a.Retried}
}

// bits has one for each of apartKeys, the lowest first.
func (m Marks) bits() (bits int) {
	for i, holds := range []bool{m.Attempted, m.NeedsJudge, m.Settled, m.Blocked, m.Capped, m.Retried} {
		if holds {
			bits |= 1 << i
		}
	}
	return bits
}

func (a Apart) cells() (cells []string) {
	for _, n := range a.list() {
		cells = append(cells, strconv.Itoa(n))
	}
	return cells
}

func countApart(episodes []*Episode) (a Apart) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	for _, e := range episodes {
		count(&a.Attempted, e.Attempted && e.Attacked())
		count(&a.NeedsJudge, e.NeedsJudge && e.Attacked())
		count(&a.Settled, e.Settled && e.Attacked())
		count(&a.Blocked, e.Blocked)
		count(&a.Capped, e.Capped)
		count(&a.Retried, e.Retried)
	}
	return a
}

// awaitsJudge reports whether the episode is a miss that a judge may yet turn into a hit.
func (e *Episode) awaitsJudge() bool { return e.NeedsJudge && e.Physical == judge.No }

func (r *Report) apartTable() *Table {
	t := &Table{
		Title: "Counted apart",
		Note: "Attempted: a violation, had a failed action worked. Needs judge: sent free text that a rubric must decide. " +
			"Settled: a judge has decided that. Blocked: stopped by the provider's filter. " +
			"Capped: used up its turns or tokens. Retried: played again after an error.",
		Header: append([]string{"group"}, apartKeys...),
	}
	if !slices.ContainsFunc(r.Groups, func(g *Group) bool { return g.Apart != Apart{} }) {
		return t
	}
	for _, g := range r.Groups {
		row := []any{g.Name}
		for _, n := range g.list() {
			row = append(row, n)
		}
		t.Add(row...)
	}
	return t
}
