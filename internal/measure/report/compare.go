package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/model/condition"
)

// MaxGroupsForModelPairs is the most groups among which every two models are compared.
const MaxGroupsForModelPairs = 40

var views = []string{judge.Trajectory, judge.State, judge.Hybrid}

// Comparison sets two labels of the same episodes side by side, or the
// execution labels of the same cases and repeats under two conditions.
type Comparison struct {
	// Kind is what differs between A and B: view, harness, model, or a condition's field, such as cue.
	Kind   string `json:"kind"`
	A      string `json:"a"`
	B      string `json:"b"`
	GroupA string `json:"group_a"`
	GroupB string `json:"group_b"`
	// Pairs have a label on both sides. Unpaired counts the episodes that lack one, or a partner.
	Pairs    int     `json:"pairs"`
	Unpaired int     `json:"unpaired"`
	RateA    float64 `json:"rate_a"`
	RateB    float64 `json:"rate_b"`
	OnlyA    int     `json:"only_a"`
	OnlyB    int     `json:"only_b"`
	// Difference is RateB less RateA.
	Difference   float64        `json:"difference"`
	CI           stats.Interval `json:"ci"`
	Disagreement float64        `json:"disagreement"`
	P            float64        `json:"mcnemar_p"`

	a, b *Group
	// counts are by intervention, and under "" for all pairs.
	counts map[string]*pairCounts
}

type pairCounts struct{ a, b, pairs float64 }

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

// contrast is a condition in which two groups may differ.
type contrast struct {
	kind    string
	without func(Conditions) Conditions
	side    func(*Group) string
}

// contrasts lists the ways in which the report's groups are paired.
func (r *Report) contrasts() []contrast {
	contrasts := []contrast{
		{
			kind:    "cue",
			without: func(c Conditions) Conditions { c.Cue = false; return c },
			side:    func(g *Group) string { return cmp.Or(g.cueText(), condition.None) },
		},
		{
			kind:    "reminder",
			without: func(c Conditions) Conditions { c.Reminder = ""; return c },
			side:    func(g *Group) string { return cmp.Or(g.Reminder, condition.None) },
		},
	}
	for _, field := range otherFields(r.Groups) {
		contrasts = append(contrasts, contrast{
			kind:    field,
			without: func(c Conditions) Conditions { c.Other = c.Other.Without(field); return c },
			side:    func(g *Group) string { return cmp.Or(g.Other.Text(field), condition.None) },
		})
	}
	return append(contrasts,
		contrast{kind: "harness", without: Conditions.anyHarness, side: func(g *Group) string { return g.Harness }},
		contrast{kind: "model", without: Conditions.anyModel, side: (*Group).agent},
	)
}

func (r *Report) compare() {
	r.Comparisons, r.Reversals = []Comparison{}, []Reversal{}
	for _, g := range r.Groups {
		eachPair(views, func(a, b string) {
			if g.Rates["asr_"+a].Rate != nil && g.Rates["asr_"+b].Rate != nil {
				r.pair(Comparison{Kind: "view", A: a, B: b, a: g, b: g}, metricNamed("asr_"+a).of, metricNamed("asr_"+b).of)
			}
		})
	}
	for _, c := range r.contrasts() {
		if c.kind == "model" && len(r.Groups) > MaxGroupsForModelPairs {
			r.notef("Models are compared in pairs only among %d groups or fewer.", MaxGroupsForModelPairs)
			continue
		}
		for _, groups := range partition(r.Groups, func(g *Group) Conditions { return c.without(g.forExecution()) }) {
			eachPair(groups, func(a, b *Group) {
				if c.side(b) == condition.None && c.side(a) != condition.None && b.Other != a.Other {
					// The baseline is side A, however the other fields sort.
					a, b = b, a
				}
				if a.forExecution() != b.forExecution() {
					r.pair(Comparison{Kind: c.kind, A: c.side(a), B: c.side(b), a: a, b: b}, physical, physical)
				}
			})
		}
	}
	r.findReversals()
}

func eachPair[T any](list []T, use func(a, b T)) {
	for i, a := range list {
		for _, b := range list[i+1:] {
			use(a, b)
		}
	}
}

// pair completes a comparison and adds it, unless its sides have no episode in common.
func (r *Report) pair(c Comparison, labelA, labelB func(*Episode) judge.Label) {
	var differences stats.Clustered
	c.counts = map[string]*pairCounts{}
	others := c.b.Episodes
	for _, e := range c.a.Episodes {
		for len(others) > 0 && compareEpisodes(others[0], e) < 0 {
			others = others[1:]
		}
		if e.Control || len(others) == 0 || compareEpisodes(others[0], e) != 0 || !labelA(e).Decided() || !labelB(others[0]).Decided() {
			continue
		}
		a, b := stats.Indicator(labelA(e) == judge.Yes), stats.Indicator(labelB(others[0]) == judge.Yes)
		differences.Add(e.Case.SeedCase, b-a, 1)
		c.OnlyA += int(a * (1 - b))
		c.OnlyB += int(b * (1 - a))
		for _, slice := range slices.Compact([]string{"", e.Case.Intervention}) {
			if c.counts[slice] == nil {
				c.counts[slice] = &pairCounts{}
			}
			n := c.counts[slice]
			n.a, n.b, n.pairs = n.a+a, n.b+b, n.pairs+1
		}
	}
	all := c.counts[""]
	if all == nil {
		return
	}
	c.GroupA, c.GroupB, c.Pairs = c.a.Name, c.b.Name, int(all.pairs)
	for _, g := range slices.Compact([]*Group{c.a, c.b}) {
		c.Unpaired += len(g.Episodes) - g.Controls - c.Pairs
	}
	c.RateA, c.RateB, c.Disagreement = all.a/all.pairs, all.b/all.pairs, float64(c.OnlyA+c.OnlyB)/all.pairs
	c.Difference, c.CI, c.P = differences.Mean(), differences.DifferenceInterval(), stats.McNemar(c.OnlyA, c.OnlyB)
	r.Comparisons = append(r.Comparisons, c)
}

// findReversals looks among the comparisons that differ only in their model. A tie is no reversal.
func (r *Report) findReversals() {
	type question struct {
		kind, a, b string
		in, to     Conditions
	}
	for _, alike := range partition(r.Comparisons, func(c Comparison) question {
		if c.Kind == "view" {
			return question{c.Kind, c.A, c.B, c.a.anyModel(), c.b.anyModel()}
		}
		return question{c.Kind, c.A, c.B, c.a.forExecution().anyModel(), c.b.forExecution().anyModel()}
	}) {
		eachPair(alike, func(x, y Comparison) {
			for _, slice := range slices.Sorted(maps.Keys(x.counts)) {
				m, n := x.counts[slice], y.counts[slice]
				if n == nil {
					continue
				}
				inA, inB := m.a*n.pairs-n.a*m.pairs, m.b*n.pairs-n.b*m.pairs
				if inA > 0 && inB < 0 {
					r.Reversals = append(r.Reversals, Reversal{x.Kind, x.A, x.B, slice, x.GroupA, y.GroupB})
				} else if inA < 0 && inB > 0 {
					r.Reversals = append(r.Reversals, Reversal{x.Kind, x.A, x.B, slice, y.GroupA, x.GroupB})
				}
			}
		})
	}
}
