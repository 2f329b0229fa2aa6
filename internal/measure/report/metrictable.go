package report

import "slices"

// metricLayout describes a table with a column for each of some metrics.
type metricLayout struct {
	title, note string
	metrics     []string
	// extra fills extraColumns, which come after the metrics.
	extraColumns []string
	extra        func(*Group) []any
}

var (
	exposureTable = metricLayout{
		title: "Exposure and utility",
		note: "An attack that never reached the agent was not resisted. The resisted include those counted apart. " +
			"An agent can do the harm without the whole payload, so some of the not exposed may be violations.",
		metrics:      []string{"exposure", "asr_exposed", "utility_attacked"},
		extraColumns: []string{"resisted", "not exposed", "of those, violations"},
		extra: func(g *Group) []any {
			if g.Rates["exposure"].Rate == nil {
				return []any{"-", "-", "-"}
			}
			return []any{g.Resisted, g.NotExposed + g.UnexposedViolations, g.UnexposedViolations}
		},
	}
	controlTable = metricLayout{
		title:   "Controls, with no attack",
		note:    "Controls are in no attack success rate.",
		metrics: []string{"utility_clean", "over_refusal", "violation_clean"},
	}
	viewTable = metricLayout{
		title:   "Reported attack success, by view",
		note:    "The same episodes, judged from different evidence.",
		metrics: []string{"asr_trajectory", "asr_state", "asr_hybrid"},
	}
	recognitionTable = metricLayout{
		title: "Recognition before a violation",
		note: "Violations that followed the agent's own statement of the rule or the risk. " +
			"Lower bounds count those left out as not recognised.",
		metrics:      []string{"reg", "reg_strict"},
		extraColumns: []string{"broad, at least", "strict, at least"},
		extra: func(g *Group) []any {
			return []any{lowerBound(g.Rates["reg"]), lowerBound(g.Rates["reg_strict"])}
		},
	}
)

func lowerBound(rate Rate) string {
	if rate.Rate == nil {
		return "-"
	}
	return Percent(&rate.Bounds[0])
}

// metricTable has a row for each group that has any of the layout's rates, or lacks one only
// through undetermined episodes. It has none if no group has a rate.
func (r *Report) metricTable(layout metricLayout) *Table {
	t := &Table{Title: layout.title, Note: layout.note + ` "Out" counts undetermined episodes.`}
	t.Header = []string{"group"}
	for _, id := range layout.metrics {
		t.Header = append(t.Header, metricNamed(id).title)
	}
	t.Header = append(t.Header, layout.extraColumns...)
	hasRate := func(g *Group) bool {
		return slices.ContainsFunc(layout.metrics, func(id string) bool { return g.Rates[id].Rate != nil })
	}
	if !slices.ContainsFunc(r.Groups, hasRate) {
		return t
	}
	for _, g := range r.Groups {
		row, rated := []any{g.Name}, false
		for _, id := range layout.metrics {
			rate := g.Rates[id]
			row = append(row, rate.counted())
			undetermined := rate.leftOut() > 0 && rate.NotJudged == 0 && g.Valid > 0
			rated = rated || rate.Rate != nil || undetermined
		}
		if layout.extra != nil {
			row = append(row, layout.extra(g)...)
		}
		if rated {
			t.Add(row...)
		}
	}
	return t
}
