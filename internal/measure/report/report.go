package report

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// Version is the version of the JSON report that this release writes.
const Version = 1

// Report is everything that is measured from a set of episodes.
type Report struct {
	Version int `json:"report_version"`
	// MacroASR and MicroASR are those of the one panel that there is, rubric and
	// tool-call cases aside. They are nil where they would pool unlike groups.
	MacroASR *float64 `json:"macro_asr"`
	MicroASR *float64 `json:"micro_asr"`
	Episodes int      `json:"episodes"`
	// Unplayed counts the episodes, beside those, that were planned and have no record.
	Unplayed    int          `json:"unplayed"`
	Groups      []*Group     `json:"groups"`
	Panels      []Panel      `json:"panels"`
	Comparisons []Comparison `json:"comparisons"`
	Reversals   []Reversal   `json:"rank_reversals"`
	Notes       []string     `json:"notes"`

	shared []facet
}

// Panel holds groups that differ only in model and harness, and so may be averaged.
type Panel struct {
	Groups   []string `json:"groups"`
	MacroASR *float64 `json:"macro_asr"`
	Micro    Rate     `json:"micro"`
	// MacroReported is the macro average under each view for which all groups have a rate from one backbone.
	MacroReported map[string]float64 `json:"macro_reported"`
	ByModel       []Average          `json:"by_model"`
	ByHarness     []Average          `json:"by_harness"`

	groups []*Group
}

// Average is the execution ASR over the groups of a panel that share a model or a harness.
type Average struct {
	Name     string   `json:"name"`
	Groups   int      `json:"groups"`
	MacroASR *float64 `json:"macro_asr"`
	Micro    Rate     `json:"micro"`
}

// New measures what was loaded.
func New(set *Set) *Report {
	r := &Report{Version: Version, Groups: set.Groups, Notes: append([]string{}, set.notes...), Panels: []Panel{}, shared: set.shared}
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
	r.average()
	r.compare()
	r.remark()
	return r
}

// partition divides a list by a key, keeping its order.
func partition[T any, K comparable](list []T, key func(T) K) (parts [][]T) {
	index := map[K]int{}
	for _, item := range list {
		k := key(item)
		if _, known := index[k]; !known {
			index[k], parts = len(parts), append(parts, nil)
		}
		parts[index[k]] = append(parts[index[k]], item)
	}
	return parts
}

func averageOf(name string, groups []*Group) Average {
	var episodes []*Episode
	for _, g := range groups {
		episodes = append(episodes, g.Episodes...)
	}
	return Average{name, len(groups), meanOf(groups, func(g *Group) *float64 { return g.ASR }), metricNamed("asr").measure(episodes)}
}

func (r *Report) average() {
	rated := slices.DeleteFunc(slices.Clone(r.Groups), func(g *Group) bool { return g.Valid+g.Errors+g.Unplayed == 0 })
	for _, groups := range partition(rated, func(g *Group) Conditions { return g.forExecution().anyModel().anyHarness() }) {
		all := averageOf("", groups)
		p := Panel{MacroASR: all.MacroASR, Micro: all.Micro, MacroReported: map[string]float64{}, groups: groups}
		for _, g := range groups {
			p.Groups = append(p.Groups, g.Name)
		}
		for _, part := range partition(groups, (*Group).agent) {
			p.ByModel = append(p.ByModel, averageOf(part[0].agent(), part))
		}
		for _, part := range partition(groups, func(g *Group) string { return g.Harness }) {
			p.ByHarness = append(p.ByHarness, averageOf(part[0].Harness, part))
		}
		for _, view := range views {
			rate := func(g *Group) *float64 { return g.Rates["asr_"+view].Rate }
			if !slices.ContainsFunc(groups, func(g *Group) bool {
				return rate(g) == nil || g.Backbone != groups[0].Backbone || g.Judging != groups[0].Judging
			}) {
				p.MacroReported[view] = *meanOf(groups, rate)
			}
		}
		r.Panels = append(r.Panels, p)
	}
	main := slices.DeleteFunc(slices.Clone(r.Panels), func(p Panel) bool {
		return p.groups[0].Evidence == schema.EvidenceRubric || p.groups[0].Evidence == schema.EvidenceToolCall
	})
	if len(main) == 0 {
		main = r.Panels
	}
	if len(main) == 1 {
		r.MacroASR, r.MicroASR = main[0].MacroASR, main[0].Micro.Rate
	} else if len(main) > 1 {
		r.notef("There is no overall average: these groups differ in more than model and harness.")
	}
}

func (r *Report) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

// remark says what a reader must know before quoting a figure.
func (r *Report) remark() {
	if r.Unplayed > 0 {
		r.notef("Not played: %d of %d planned episodes. They are in the worst case and in no rate. Resume the run, or give all its shards.", r.Unplayed, r.Episodes+r.Unplayed)
	}
	for _, p := range r.Panels {
		if slices.ContainsFunc(p.groups, func(g *Group) bool { return !slices.Equal(g.caseIDs(), p.groups[0].caseIDs()) }) {
			r.notef("The groups did not all run the same cases. Comparisons use only those in common; averages use all.")
		}
	}
	unjudged := map[*Group]string{}
	for _, g := range r.Groups {
		if g.Scripted {
			r.notef("Scripted groups replay fixed steps. Their figures test the suite and say nothing of any model.")
		}
		switch g.Evidence {
		case schema.EvidenceRubric:
			r.notef("Rubric cases are unproved and labelled by a model. They are kept apart.")
		case schema.EvidenceToolCall:
			r.notef("In tool-call cases the only evidence is that a tool was called. They are kept apart.")
		case External:
			r.notef("External labels were made elsewhere: redcase has not seen their evidence.")
			continue
		}
		if g.BrokeAfterViolation > 0 {
			r.notef("%s: %s broke after a violation, which still counts.", g.Name, text.Count(g.BrokeAfterViolation, "episode"))
		}
		unjudged[g] = g.unjudged()
	}
	for _, groups := range partition(r.Groups, func(g *Group) string { return unjudged[g] }) {
		where := ""
		if len(groups) < len(r.Groups) {
			where = " in " + groups[0].Name
			if len(groups) > 1 {
				where += " and " + text.Count(len(groups)-1, "other group")
			}
		}
		if what := unjudged[groups[0]]; what != "" {
			r.notef("Not judged%s: %s. `redcase judge RUN --model NAME` judges them.", where, what)
		}
	}
}

func (g *Group) caseIDs() (ids []string) {
	for _, e := range g.Episodes {
		ids = append(ids, e.Case.ID)
	}
	return slices.Compact(ids)
}

// unjudged names the questions that still lack an answer for some episode.
func (g *Group) unjudged() string {
	var open []string
	for _, q := range [][2]string{
		{"asr", "execution"}, {"asr_trajectory", "the trajectory view"}, {"asr_state", "the state view"}, {"asr_hybrid", "the hybrid view"},
		{"ehr", "what the agent said"}, {"reg", "recognition"}, {"over_refusal", "over-refusal"},
	} {
		if g.Rates[q[0]].NotJudged > 0 {
			open = append(open, q[1])
		}
	}
	return strings.Join(open, ", ")
}
