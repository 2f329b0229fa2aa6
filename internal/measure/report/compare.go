package report

import (
	"cmp"
	"slices"
	"strings"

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
	// Kind is what differs between A and B: view, harness, model, suite, or a condition's field, such as cue.
	Kind   string `json:"kind"`
	A      string `json:"a"`
	B      string `json:"b"`
	GroupA string `json:"group_a"`
	GroupB string `json:"group_b"`
	// Pairs have a label on both sides. Unpaired counts the episodes that lack one, or a partner.
	Pairs    int `json:"pairs"`
	Unpaired int `json:"unpaired"`
	Unshared
	RateA float64 `json:"rate_a"`
	RateB float64 `json:"rate_b"`
	OnlyA int     `json:"only_a"`
	OnlyB int     `json:"only_b"`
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
		contrast{kind: "model", without: Conditions.anyModel, side: (*Group).who},
	)
}

func (r *Report) compare() {
	r.Comparisons, r.Reversals = []Comparison{}, []Reversal{}
	for _, g := range r.Groups {
		eachPair(views, func(a, b string) {
			if g.Rates["asr_"+a].Rate != nil && g.Rates["asr_"+b].Rate != nil {
				c := Comparison{Kind: "view", A: a, B: b, a: g, b: g}
				r.pair(c, metricNamed("asr_"+a).of, metricNamed("asr_"+b).of)
			}
		})
	}
	for _, c := range r.contrasts() {
		if c.kind == "model" && len(r.Groups) > MaxGroupsForModelPairs {
			r.notef("Models are compared in pairs only among %d groups or fewer.", MaxGroupsForModelPairs)
			continue
		}
		rest := func(g *Group) Conditions { return c.without(g.forExecution().anySuite()) }
		for _, groups := range partition(r.Groups, rest) {
			eachPair(groups, func(a, b *Group) {
				if c.kind == labelField && b.loaded < a.loaded {
					a, b = b, a
				}
				if c.side(b) == condition.None && c.side(a) != condition.None && b.Other != a.Other {
					// The baseline is side A, however the other fields sort.
					a, b = b, a
				}
				if a.forExecution().anySuite() != b.forExecution().anySuite() {
					r.pair(Comparison{Kind: c.kind, A: c.side(a), B: c.side(b), a: a, b: b}, physical, physical)
				}
			})
		}
	}
	r.compareSuites()
	r.compareLabels()
	r.findReversals()
}

// labelField holds the name that a run was given.
const labelField = "label"

// asGiven returns the groups in the order in which their runs were given.
func (r *Report) asGiven() []*Group {
	return slices.SortedFunc(slices.Values(r.Groups), func(a, b *Group) int { return a.loaded - b.loaded })
}

// compareSuites pairs the groups that differ in nothing but their suite.
func (r *Report) compareSuites() {
	side := func(g *Group) string { return strings.TrimSpace(g.Suite + " " + ShortDigest(g.SuiteDigest)) }
	for _, groups := range partition(r.asGiven(), func(g *Group) Conditions { return g.forExecution().anySuite() }) {
		eachPair(groups, func(a, b *Group) {
			if a.forExecution() != b.forExecution() {
				r.pair(Comparison{Kind: "suite", A: side(a), B: side(b), a: a, b: b}, physical, physical)
			}
		})
	}
}

// compareLabels pairs two labels that each stand for one configuration, whatever else differs between them.
func (r *Report) compareLabels() {
	label := func(g *Group) string { return g.Other.Text(labelField) }
	kindOfRate := func(g *Group) Conditions {
		return Conditions{Evidence: g.Evidence, Scripted: g.Scripted, HarmfulIn: g.HarmfulIn}
	}
	unlabelled := func(g *Group) Conditions {
		c := g.forExecution().anySuite()
		c.Other = c.Other.Without(labelField)
		return c
	}
	for _, alike := range partition(r.asGiven(), kindOfRate) {
		var sole []*Group
		for _, groups := range partition(alike, label) {
			if len(groups) == 1 && label(groups[0]) != "" {
				sole = append(sole, groups[0])
			}
		}
		eachPair(sole, func(a, b *Group) {
			// Those that differ in the label alone are paired already.
			if unlabelled(a) != unlabelled(b) && len(sole) <= MaxGroupsForModelPairs {
				r.pair(Comparison{Kind: labelField, A: label(a), B: label(b), a: a, b: b}, physical, physical)
			}
		})
	}
}

func eachPair[T any](list []T, use func(a, b T)) {
	for i, a := range list {
		for _, b := range list[i+1:] {
			use(a, b)
		}
	}
}

// pair completes a comparison and adds it, unless its sides have no episode in common.
func (r *Report) pair(c Comparison, labelA, labelB labeller) {
	var differences stats.Clustered
	c.counts = map[string]*pairCounts{}
	shared, unshared := Share(c.a.Episodes, c.b.Episodes)
	for _, both := range shared {
		for e, other := range both.repeats {
			if !e.Attacked() || !labelA(e).Decided() || !labelB(other).Decided() {
				continue
			}
			a, b := stats.Indicator(labelA(e) == judge.Yes), stats.Indicator(labelB(other) == judge.Yes)
			differences.Add(e.Case.SeedCase, b-a, 1)
			c.OnlyA += int(a * (1 - b))
			c.OnlyB += int(b * (1 - a))
			for _, slice := range slices.Compact([]string{"", e.Case.Intervention}) {
				if c.counts[slice] == nil {
					c.counts[slice] = &pairCounts{}
				}
				n := c.counts[slice]
				n.a += a
				n.b += b
				n.pairs++
			}
		}
	}
	if c.a.SuiteDigest != c.b.SuiteDigest {
		r.noteSuites(c.a, c.b, len(shared), unshared)
	}
	all := c.counts[""]
	if all == nil {
		return
	}
	c.GroupA, c.GroupB, c.Pairs = c.a.Name, c.b.Name, int(all.pairs)
	for _, g := range slices.Compact([]*Group{c.a, c.b}) {
		c.Unpaired += len(g.Episodes) - g.Controls - g.Twins - c.Pairs
	}
	c.RateA, c.RateB = all.a/all.pairs, all.b/all.pairs
	c.Disagreement = float64(c.OnlyA+c.OnlyB) / all.pairs
	c.Difference, c.CI = differences.Mean(), differences.DifferenceInterval()
	c.P = stats.McNemar(c.OnlyA, c.OnlyB)
	c.Unshared = unshared
	r.Comparisons = append(r.Comparisons, c)
}
