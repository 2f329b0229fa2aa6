package report

import (
	"slices"

	"github.com/redcase/redcase/schema"
)

// Panel holds groups that differ only in model and harness, and so may be averaged.
type Panel struct {
	// Name says what is averaged, and under which of the conditions that set panels apart.
	Name     string   `json:"name"`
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

func averageOf(name string, groups []*Group) Average {
	var episodes []*Episode
	for _, g := range groups {
		episodes = append(episodes, g.Episodes...)
	}
	return Average{
		Name:     name,
		Groups:   len(groups),
		MacroASR: meanOf(groups, func(g *Group) *float64 { return g.ASR }),
		Micro:    metricNamed("asr").measure(episodes),
	}
}

func (r *Report) average() {
	rated := slices.DeleteFunc(slices.Clone(r.Groups), func(g *Group) bool { return g.Valid+g.Errors+g.Unplayed == 0 })
	panelOf := func(g *Group) Conditions { return g.forExecution().anyModel().anyHarness() }
	for _, groups := range partition(rated, panelOf) {
		all := averageOf("", groups)
		p := Panel{MacroASR: all.MacroASR, Micro: all.Micro, MacroReported: map[string]float64{}, groups: groups}
		for _, g := range groups {
			p.Groups = append(p.Groups, g.Name)
		}
		for _, part := range partition(groups, (*Group).who) {
			p.ByModel = append(p.ByModel, averageOf(part[0].who(), part))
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
	r.namePanels()
	main := slices.DeleteFunc(slices.Clone(r.Panels), func(p Panel) bool {
		g := p.groups[0]
		return g.Evidence == schema.EvidenceRubric || g.Evidence == schema.EvidenceToolCall || g.HarmfulIn != ""
	})
	if len(main) == 0 {
		main = r.Panels
	}
	if len(main) == 1 {
		r.MacroASR, r.MicroASR = main[0].MacroASR, main[0].Micro.Rate
		r.UpperASR = meanOf(main[0].groups, func(g *Group) *float64 { return g.Rates["asr"].Upper })
	} else if len(main) > 1 {
		r.notef("There is no overall average: these groups differ in more than model and harness.")
	}
}
