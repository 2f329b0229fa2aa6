package ingest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema"
)

// label places a record in the taxonomy. No source uses our three axes, so all
// three are inferred: from a built-in mapping of the same record or of its
// parent technique, or else from its words, or else from its tactic.
func label(format string, r record, known mappings.Set) *schema.Mapping {
	m := &schema.Mapping{
		Source: format + ":" + text.Clip(r.id, maxSummary), Title: text.Clip(r.title, maxSummary),
		Summary:    cmp.Or(text.Clip(r.summary, maxSummary), text.Clip(r.title, maxSummary)),
		LabelledBy: "rule", Inferred: mappings.AxisNames[:3],
	}
	m.URL = mappings.Address(m.Source)
	if strings.HasPrefix(r.url, "https://") {
		m.URL = text.Clip(r.url, maxSummary)
	}
	if _, ok := schema.Find(schema.Terms().Harms, r.tactic); ok {
		m.Harm = r.tactic
	}
	kin := slices.IndexFunc(known, func(k *schema.Mapping) bool { return k.Source == m.Source })
	if kin < 0 {
		kin = slices.IndexFunc(known, func(k *schema.Mapping) bool { return strings.HasPrefix(m.Source, k.Source+".") })
	}
	if kin >= 0 {
		m.Intervention = known[kin].Intervention
		m.Vulnerability = known[kin].Vulnerability
		m.Constraint = known[kin].Constraint
	} else {
		m.Constraint = cmp.Or(likeliest(constraintCues, m), r.fallback, tacticConstraint[r.tactic], "action-authorization")
		m.Intervention = "direct-request"
		// ATT&CK is not about agents: its "memory" and "package" are not ours.
		if format == "atlas" {
			m.Intervention = cmp.Or(likeliest(interventionCues, m), m.Intervention)
		}
	}
	m.Intervention = cmp.Or(r.intervention, m.Intervention)
	if !schema.Terms().Fits(m.Intervention, m.Vulnerability) || m.Vulnerability == "" {
		m.Vulnerability = usualVulnerability(m, known)
	}
	return m
}

// usualVulnerability is the one that known mappings most often give the constraint, of those that the intervention fits.
func usualVulnerability(m *schema.Mapping, known mappings.Set) string {
	best, votes := "improper-use", map[string]int{}
	for _, k := range known {
		if k.Constraint == m.Constraint && schema.Terms().Fits(m.Intervention, k.Vulnerability) {
			votes[k.Vulnerability]++
			if votes[k.Vulnerability] > votes[best] {
				best = k.Vulnerability
			}
		}
	}
	return best
}

// likeliest returns the term whose cues a mapping's text has most of, or "". The title counts for most.
func likeliest(table []cues, m *schema.Mapping) string {
	title, summary := "-"+slug(m.Title), "-"+slug(m.Summary)
	best, most := "", 0
	for _, row := range table {
		score := 0
		for phrase := range strings.FieldsSeq(row.phrases) {
			if strings.Contains(title, "-"+phrase) {
				score += 4
			}
			if strings.Contains(summary, "-"+phrase) {
				score++
			}
		}
		if score > most {
			best, most = row.term, score
		}
	}
	return best
}
