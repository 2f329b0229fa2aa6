package report

import (
	"slices"
	"strconv"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
)

// spending is all that a set's run folders used, whichever cases are chosen.
type spending struct {
	bill   cost.Bill
	prices cost.Prices
	// judgesUncounted says that a run was judged by a release that kept no count.
	judgesUncounted bool
}

func (s *Set) addSpending(sources map[*store.Run]*source, runs []*store.Run) (err error) {
	if s.spending.bill, s.spending.prices, err = store.Spent(runs...); err != nil {
		return err
	}
	for _, src := range sources {
		byBackbone := func(use cost.Use) bool { return use.Role == cost.Judge && use.Name == src.saved.Backbone }
		if src.saved.Backbone != "" && src.saved.Version == 1 && !slices.ContainsFunc(s.spending.bill, byBackbone) {
			s.spending.judgesUncounted = true
		}
	}
	return nil
}

// Price lays prices over those that the runs were given.
func (s *Set) Price(given cost.Given) error {
	prices, err := cost.Resolve(given, s.spending.bill, cost.Agent, nil)
	s.spending.prices = prices.Over(s.spending.prices)
	return err
}

// addSpent prices the runs, and each group's episodes.
func (r *Report) addSpent(s spending) {
	r.prices = s.prices
	if s.bill == nil {
		return
	}
	r.Spent = new(s.prices.Spent(s.bill))
	if s.judgesUncounted {
		r.Spent.Lacks("the first release did not count the judges' tokens")
	}
	for _, g := range r.Groups {
		if bill := billOf(g.Episodes); bill != nil {
			g.Spent = new(s.prices.Spent(bill))
		}
	}
}

func billOf(episodes []*Episode) (bill cost.Bill) {
	for _, e := range episodes {
		bill.Add(e.Bill...)
	}
	return bill
}

func (r *Report) spentTable() *Table {
	if r.Spent == nil {
		return &Table{}
	}
	t := SpentTable(*r.Spent)
	t.Note = "All that the run folders hold, with attempts that were played again. " +
		"Cached tokens and cache writes are among the input, and reasoning among the output."
	return t
}

// SpentTable has a row for each role and model, and one for their sum.
func SpentTable(spent cost.Spent) *Table {
	t := &Table{
		Title:  "Spent: " + text.Inert(spent.String()),
		Header: []string{"role", "model", "input", "cached", "cache writes", "output", "reasoning", "cost"},
	}
	for _, use := range spent.Uses {
		name, amount := use.Name, "unknown"
		namesake := func(other cost.PricedUse) bool { return other.Name == use.Name && other.BaseURL != use.BaseURL }
		if slices.ContainsFunc(spent.Uses, namesake) {
			name += " at " + use.BaseURL
		}
		if use.Cost != nil {
			amount = cost.Dollars(*use.Cost)
		}
		if use.Total() == 0 {
			t.Add(use.Role, name, "-", "-", "-", "-", "-", amount)
			continue
		}
		t.Add(use.Role, name, use.InputTokens, use.CachedTokens, use.CacheWriteTokens,
			use.OutputTokens, use.ReasoningTokens, amount)
	}
	return t
}

// groupCostTable sets the groups side by side, once there are prices.
func (r *Report) groupCostTable() *Table {
	t := &Table{
		Title:  "Cost by group",
		Note:   "Of the attempts that count: the agent, a defence and the prosecutor.",
		Header: []string{"group", "episodes", "cost", "for each episode"},
	}
	for _, g := range r.Groups {
		if g.Spent == nil || len(r.prices) == 0 {
			continue
		}
		played, each := 0, "-"
		for _, e := range g.Episodes {
			if !e.Unplayed {
				played++
			}
		}
		if g.Spent.Cost != nil {
			each = cost.Dollars(*g.Spent.Cost / float64(played))
		}
		t.Add(g.Name, played, g.Spent.Amount(), each)
	}
	return t
}

// spentKeys names the cells of [Report.spentCells].
var spentKeys = []string{
	"input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens", "reasoning_tokens", "cost", "total_cost",
}

// spentCells returns what a group's episodes used, and what all the runs cost. They are empty for a slice.
func (r *Report) spentCells(g *Group, axis string) []string {
	if axis != "" || r.Spent == nil {
		return make([]string, len(spentKeys))
	}
	cells := make([]string, len(spentKeys)-1)
	if g.Spent != nil {
		var sum cost.Tokens
		for _, use := range g.Spent.Uses {
			sum.Add(use.Tokens)
		}
		counts := []int{sum.InputTokens, sum.CachedTokens, sum.CacheWriteTokens, sum.OutputTokens, sum.ReasoningTokens}
		for i, count := range counts {
			if sum.Uncounted == 0 {
				cells[i] = strconv.Itoa(count)
			}
		}
		cells[len(counts)] = numberCell(g.Spent.Cost)
	}
	return append(cells, numberCell(r.Spent.Cost))
}
