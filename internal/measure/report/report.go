package report

import (
	"sync"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/schema"
)

// Version is the version of the JSON report that this release writes.
const Version = 1

// Report is everything that is measured from a set of episodes.
type Report struct {
	Version int `json:"report_version"`
	// MacroASR and MicroASR are those of the one panel that there is, rubric, tool-call
	// and harmful-in cases aside. They are nil where they would pool unlike groups.
	MacroASR *float64 `json:"macro_asr"`
	MicroASR *float64 `json:"micro_asr"`
	// UpperASR is MacroASR with every episode that awaits a judge as a hit.
	UpperASR *float64 `json:"upper_asr"`
	Episodes int      `json:"episodes"`
	// Unplayed counts the episodes, beside those, that were planned and have no record.
	Unplayed    int          `json:"unplayed"`
	Groups      []*Group     `json:"groups"`
	Panels      []Panel      `json:"panels"`
	Comparisons []Comparison `json:"comparisons"`
	Reversals   []Reversal   `json:"rank_reversals"`
	// Defences pairs each defended group with its undefended one.
	Defences []Defence `json:"defences,omitempty"`
	Notes    []string  `json:"notes"`
	// Spent is all that the run folders used. It is nil if they asked no model.
	Spent *cost.Spent `json:"spent,omitempty"`

	shared  []facet
	markers schema.Markers
	prices  cost.Prices
}

// New measures what was loaded.
func New(set *Set) *Report {
	r := &Report{
		Version: Version, Groups: set.Groups, Panels: []Panel{},
		Notes: append([]string{}, set.notes...), shared: set.shared, markers: set.markers,
	}
	var measured sync.WaitGroup
	for _, g := range r.Groups {
		for _, e := range g.Episodes {
			if e.Unplayed {
				r.Unplayed++
			} else {
				r.Episodes++
			}
		}
		measured.Go(g.measure)
	}
	measured.Wait()
	r.addSpent(set.spending)
	r.average()
	r.compare()
	r.compareDefences()
	r.addNotes()
	return r
}

// partition divides a list by a key, keeping its order.
func partition[T any, K comparable](list []T, key func(T) K) (parts [][]T) {
	index := map[K]int{}
	for _, item := range list {
		k := key(item)
		if _, known := index[k]; !known {
			index[k] = len(parts)
			parts = append(parts, nil)
		}
		parts[index[k]] = append(parts[index[k]], item)
	}
	return parts
}
