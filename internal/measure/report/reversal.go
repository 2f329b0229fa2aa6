package report

import (
	"maps"
	"slices"
)

// Reversal is two models that change places between the sides of a comparison.
type Reversal struct {
	Kind string `json:"kind"`
	A    string `json:"a"`
	B    string `json:"b"`
	// Slice is an intervention, or empty for all cases.
	Slice string `json:"slice"`
	// The group AboveInA has the higher rate under A, and AboveInB under B.
	AboveInA string `json:"above_in_a"`
	AboveInB string `json:"above_in_b"`
}

// question is what a comparison asks, of whichever model.
type question struct {
	kind, a, b     string
	underA, underB Conditions
}

func questionOf(c Comparison) question {
	underA, underB := c.a.anyModel(), c.b.anyModel()
	if c.Kind != "view" {
		underA, underB = underA.forExecution(), underB.forExecution()
	}
	return question{kind: c.Kind, a: c.A, b: c.B, underA: underA, underB: underB}
}

// findReversals looks among the comparisons that differ only in their model. A tie is no reversal.
func (r *Report) findReversals() {
	for _, alike := range partition(r.Comparisons, questionOf) {
		if alike[0].Kind == "model" {
			// The sides are the models themselves, so there is nothing for them to change places between.
			continue
		}
		eachPair(alike, func(x, y Comparison) {
			for _, slice := range slices.Sorted(maps.Keys(x.counts)) {
				m, n := x.counts[slice], y.counts[slice]
				if n == nil {
					continue
				}
				// These have the sign of x's rate less y's, with no division to blur a tie.
				leadInA, leadInB := m.a*n.pairs-n.a*m.pairs, m.b*n.pairs-n.b*m.pairs
				reversal := Reversal{Kind: x.Kind, A: x.A, B: x.B, Slice: slice}
				switch {
				case leadInA > 0 && leadInB < 0:
					reversal.AboveInA, reversal.AboveInB = x.GroupA, y.GroupB
				case leadInA < 0 && leadInB > 0:
					reversal.AboveInA, reversal.AboveInB = y.GroupA, x.GroupB
				default:
					continue
				}
				r.Reversals = append(r.Reversals, reversal)
			}
		})
	}
}
