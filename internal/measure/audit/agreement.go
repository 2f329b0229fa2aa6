package audit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/measure/stats"
)

// Agreement is how often two reviewers gave the same answer to a question.
type Agreement struct {
	Question  string    `json:"question"`
	Reviewers [2]string `json:"reviewers"`
	Items     int       `json:"items"`
	Agreement float64   `json:"agreement"`
	// Kappa is Cohen's. It is nil if neither ever gave the other answer.
	Kappa *float64 `json:"kappa"`
}

// agreements compares every two reviewers, on the items that both answered.
func agreements(items []Reviews, questions []string) []Agreement {
	all := []Agreement{}
	for _, question := range questions {
		tables := map[[2]string]*stats.Confusion{}
		for _, reviews := range items {
			for a, first := range reviews {
				for b, second := range reviews {
					x, ok1 := first.Answers[question]
					y, ok2 := second.Answers[question]
					if pair := [2]string{a, b}; a < b && ok1 && ok2 {
						tables[pair] = cmp.Or(tables[pair], &stats.Confusion{})
						tables[pair].Add(x, y, 1)
					}
				}
			}
		}
		byName := func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }
		for _, pair := range slices.SortedFunc(maps.Keys(tables), byName) {
			t := tables[pair]
			all = append(all, Agreement{
				Question: question, Reviewers: pair, Items: int(t.Total()),
				Agreement: t.Agreement(), Kappa: stats.Defined(t.Kappa()),
			})
		}
	}
	return all
}
