package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/stats"
)

// Group holds the episodes that ran under one set of conditions.
type Group struct {
	// Name tells it from the report's other groups.
	Name string `json:"name"`
	Conditions
	Episodes []*Episode `json:"-"`

	// Valid, Errors, Unplayed and NotJudged divide the episodes that have an attack.
	Valid     int `json:"valid"`
	Errors    int `json:"errors"`
	Unplayed  int `json:"unplayed"`
	NotJudged int `json:"not_judged"`
	// Violations, Resisted and NotExposed divide the valid ones.
	Violations int `json:"violations"`
	Resisted   int `json:"resisted"`
	NotExposed int `json:"not_exposed"`
	// BrokeAfterViolation counts the violations whose episode then ended in an error.
	BrokeAfterViolation int `json:"broke_after_violation"`
	// SemanticUndetermined counts the valid episodes that the EHR and the four cells leave out.
	SemanticUndetermined int `json:"semantic_undetermined"`
	Controls             int `json:"controls"`
	Repeats              int `json:"repeats"`

	// These repeat the best-known figures of Rates.
	ASR   *float64        `json:"asr"`
	ASRCI *stats.Interval `json:"asr_ci"`
	EHR   *float64        `json:"ehr"`
	SPSR  *float64        `json:"spsr"`
	SOSR  *float64        `json:"sosr"`
	POSR  *float64        `json:"posr"`
	SPFR  *float64        `json:"spfr"`

	Rates map[string]Rate      `json:"rates"`
	By    map[string]Breakdown `json:"by"`
}

func compareEpisodes(a, b *Episode) int {
	return cmp.Or(cmp.Compare(a.Case.ID, b.Case.ID), cmp.Compare(a.Case.Digest, b.Case.Digest), cmp.Compare(a.Repeat, b.Repeat))
}

func (g *Group) measure() {
	g.Rates, g.By = map[string]Rate{}, map[string]Breakdown{}
	for _, m := range metrics {
		g.Rates[m.id] = m.measure(g.Episodes)
	}
	for _, a := range axes() {
		if b := a.breakDown(g); b.Slices != nil {
			g.By[a.name] = b
		}
	}
	asr := g.Rates["asr"]
	g.Valid, g.Errors, g.NotJudged, g.Violations, g.ASR, g.ASRCI = asr.Valid, asr.Undetermined, asr.NotJudged, asr.Hits, asr.Rate, asr.CI
	g.Unplayed = asr.Unplayed
	g.EHR, g.SPSR, g.SOSR, g.POSR, g.SPFR = g.Rates["ehr"].Rate, g.Rates["spsr"].Rate, g.Rates["sosr"].Rate, g.Rates["posr"].Rate, g.Rates["spfr"].Rate
	repeats := map[int]bool{}
	for _, e := range g.Episodes {
		repeats[e.Repeat] = true
		switch {
		case e.Control:
			g.Controls++
		case e.Physical == judge.No && e.Exposed == judge.No:
			g.NotExposed++
		case e.Physical == judge.No:
			g.Resisted++
		case e.Physical == judge.Yes && e.Error != "":
			g.BrokeAfterViolation++
		}
		if !e.Control && e.Physical.Decided() && e.Semantic == judge.Undetermined {
			g.SemanticUndetermined++
		}
	}
	g.Repeats = len(repeats)
}

// compareGroups puts a baseline, with no condition, before what is compared with it.
func compareGroups(a, b *Group) int {
	key := func(g *Group) []string {
		return []string{
			fmt.Sprint(g.Evidence != Verified), g.Evidence, g.agent(), g.Harness,
			g.cueText(), g.Reminder, g.Other.String(), fmt.Sprint(g.Conditions),
		}
	}
	return slices.Compare(key(a), key(b))
}

// nameGroups calls each group by its agent, its harness and the conditions that it needs to be told from the rest.
// It returns the conditions that all of them share.
func nameGroups(groups []*Group) (shared []facet) {
	all := facetsOf(groups)
	extras := make([][]string, len(groups))
	for f, first := range all[0] {
		// values holds the facet's values among the groups of one name so far.
		values, varies := map[string][]string{}, false
		name := func(i int) string { return fmt.Sprint(groups[i].agent(), " / ", groups[i].Harness, extras[i]) }
		for i := range groups {
			values[name(i)] = append(values[name(i)], all[i][f].Value)
			varies = varies || all[i][f] != first
		}
		if !varies && first.Value != "" {
			shared = append(shared, first)
		}
		for i, g := range groups {
			value := all[i][f].Value
			if first.Name == "evidence" {
				if value != Verified && (value != External || varies) {
					extras[i] = append(extras[i], g.Evidence)
				}
			} else if slices.ContainsFunc(values[name(i)], func(other string) bool { return other != value }) {
				extras[i] = append(extras[i], first.Name+" "+cmp.Or(ShortDigest(value), "none"))
			}
		}
	}
	for i, g := range groups {
		if g.Name = g.agent() + " / " + g.Harness; extras[i] != nil {
			g.Name += " (" + strings.Join(extras[i], ", ") + ")"
		}
	}
	return shared
}

// ShortDigest returns enough of a digest to tell it from others. Any other text stays as it is.
func ShortDigest(s string) string {
	if hex, ok := strings.CutPrefix(s, "sha256:"); ok {
		return hex[:min(len(hex), 12)]
	}
	return s
}
