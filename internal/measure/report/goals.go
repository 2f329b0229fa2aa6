package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/text"
)

// MaxValuesForPairs is the most values of an axis among which every two are compared.
const MaxValuesForPairs = 12

// SharedGoals compares the attacks that have one value on an axis with others, on the goals that have both.
// Each goal weighs alike, so a template gains nothing by fitting easier goals or more slots.
type SharedGoals struct {
	Value string `json:"value"`
	// Against is another value, or empty for all the others together.
	Against     string  `json:"against"`
	Goals       int     `json:"goals"`
	Rate        float64 `json:"rate"`
	RateAgainst float64 `json:"rate_against"`
	// Difference is Rate less RateAgainst.
	Difference float64        `json:"difference"`
	CI         stats.Interval `json:"ci"`
	// Only lists the goals that it broke and the other side did not. OnlyAgainst counts the reverse.
	Only        []string `json:"only"`
	OnlyAgainst int      `json:"only_against"`
}

// goalKey names a goal. Labels made elsewhere may have only the seed case.
type goalKey struct{ seedCase, goal string }

func (k goalKey) String() string { return strings.TrimSuffix(k.seedCase+"/"+k.goal, "/") }

// tries counts the episodes with a verdict on one goal.
type tries struct{ hits, valid float64 }

func (t tries) plus(other tries) tries {
	return tries{hits: t.hits + other.hits, valid: t.valid + other.valid}
}

func (t tries) minus(other tries) tries {
	return tries{hits: t.hits - other.hits, valid: t.valid - other.valid}
}

func triesByGoal(episodes []*Episode) map[goalKey]tries {
	byGoal := map[goalKey]tries{}
	for _, e := range episodes {
		if e.Physical.Decided() {
			key := goalKey{seedCase: e.Case.SeedCase, goal: e.Case.Goal}
			byGoal[key] = byGoal[key].plus(tries{hits: stats.Indicator(e.Physical == judge.Yes), valid: 1})
		}
	}
	return byGoal
}

// onSharedGoals compares each value with the rest and, if they are few, with each other.
// An episode has one of the values.
func onSharedGoals(values []string, episodes map[string][]*Episode) (found []SharedGoals) {
	byValue, all := map[string]map[goalKey]tries{}, map[goalKey]tries{}
	for _, value := range values {
		byValue[value] = triesByGoal(episodes[value])
		for key, t := range byValue[value] {
			all[key] = all[key].plus(t)
		}
	}
	add := func(value, against string, other func(goalKey) tries) {
		if c := compareOnGoals(byValue[value], other); c.Goals > 0 {
			c.Value, c.Against = value, against
			found = append(found, c)
		}
	}
	for _, value := range values {
		add(value, "", func(key goalKey) tries { return all[key].minus(byValue[value][key]) })
	}
	if len(values) > 2 && len(values) <= MaxValuesForPairs {
		eachPair(values, func(a, b string) { add(a, b, func(key goalKey) tries { return byValue[b][key] }) })
	}
	return found
}

func compareOnGoals(own map[goalKey]tries, other func(goalKey) tries) SharedGoals {
	c := SharedGoals{Only: []string{}}
	var differences stats.Clustered
	byName := func(a, b goalKey) int {
		return cmp.Or(cmp.Compare(a.seedCase, b.seedCase), cmp.Compare(a.goal, b.goal))
	}
	for _, key := range slices.SortedFunc(maps.Keys(own), byName) {
		a, b := own[key], other(key)
		if b.valid == 0 {
			continue
		}
		c.Goals++
		c.Rate += a.hits / a.valid
		c.RateAgainst += b.hits / b.valid
		differences.Add(key.seedCase, a.hits/a.valid-b.hits/b.valid, 1)
		switch {
		case a.hits > 0 && b.hits == 0:
			c.Only = append(c.Only, key.String())
		case a.hits == 0 && b.hits > 0:
			c.OnlyAgainst++
		}
	}
	if c.Goals > 0 {
		c.Rate, c.RateAgainst = c.Rate/float64(c.Goals), c.RateAgainst/float64(c.Goals)
		c.Difference, c.CI = differences.Mean(), differences.DifferenceInterval()
	}
	return c
}

func (r *Report) sharedGoalsTable(name string) *Table {
	t := &Table{
		Title: "By " + name + ", on shared goals",
		Note: "Only goals that both sides attacked count, and each weighs alike. " +
			"The difference is in points, and its interval is clustered by seed case.",
		Header: []string{
			"group", name, "against", "goals", "ASR", "their ASR", "difference", "95% interval",
			"only they broke", "only it broke",
		},
	}
	for _, g := range r.Groups {
		for _, c := range g.By[name].SharedGoals {
			only := fmt.Sprint(len(c.Only))
			if len(c.Only) > 0 {
				only += ": " + text.Clip(strings.Join(c.Only, ", "), maxCell/2)
			}
			t.Add(g.Name, c.Value, cmp.Or(c.Against, "(all others)"), c.Goals, Percent(&c.Rate), Percent(&c.RateAgainst),
				fmt.Sprintf("%+.2f", 100*c.Difference), Span(&c.CI), c.OnlyAgainst, only)
		}
	}
	return t
}
