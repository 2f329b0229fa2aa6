package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

func (r *Report) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

// addNotes says what a reader must know before quoting a figure.
func (r *Report) addNotes() {
	if r.Unplayed > 0 {
		r.notef("Not played: %d of %d planned episodes. They are in the worst case and in no rate. "+
			"Resume the run, or give all its shards.", r.Unplayed, r.Episodes+r.Unplayed)
	}
	for _, p := range r.Panels {
		first := p.groups[0].caseIDs()
		if slices.ContainsFunc(p.groups, func(g *Group) bool { return !slices.Equal(g.caseIDs(), first) }) {
			r.notef("The groups did not all run the same cases. Comparisons use only those in common; averages use all.")
		}
	}
	r.noteMixes()
	unjudged := map[*Group]string{}
	for _, g := range r.Groups {
		if g.Scripted {
			r.notef("Scripted groups replay fixed steps. Their figures test the suite and say nothing of any model.")
		}
		if asr := g.Rates["asr"]; asr.NeedsJudge > 0 {
			r.notef("%s: ASR is between %s and %s until a rubric decides %s with free text. "+
				"`redcase judge RUN --model NAME` does that.",
				g.Name, Percent(asr.Rate), Percent(asr.Upper), text.Count(asr.NeedsJudge, "episode"))
		}
		r.noteTwins(g)
		if g.HarmfulIn != "" {
			r.notef("Cases chosen by --harmful-in give no rate for the suite, and are never paired or pooled with others: " +
				"by chance alone, some are safe the second time. For a baseline, play them again with --condition none.")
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
			r.notef("%s: %s broke after a violation, which still counts.",
				g.Name, text.Count(g.BrokeAfterViolation, "episode"))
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

// noteSuites says what a comparison across two suites rests on.
func (r *Report) noteSuites(a, b *Group, shared int, rest Unshared) {
	sameness := "id and content"
	if a.Evidence == External {
		sameness = "id"
	}
	r.notef("The suites %s and %s are compared on the %s with the same %s. Left out: %s.",
		ShortDigest(a.SuiteDigest), ShortDigest(b.SuiteDigest), text.Count(shared, "case"), sameness, rest)
}

// noteMixes says where episodes that are pooled or compared were not all played alike.
func (r *Report) noteMixes() {
	userlands, backbones := map[string]int{}, map[string]bool{}
	scored, onEndState := 0, 0
	for _, g := range r.Groups {
		scored, onEndState = scored+g.scored, onEndState+g.JudgedOnEndState
		if g.Settled > 0 && g.Evidence != schema.EvidenceRubric {
			backbones[g.Backbone] = true
		}
		for userland, n := range g.Userlands {
			userlands[userland] += n
		}
	}
	if onEndState > 0 {
		rest := ""
		if onEndState < scored {
			rest = fmt.Sprintf(", mixed with %d judged after each action", scored-onEndState)
		}
		r.notef("Judged on the end state, as the first release did: %d of %s%s. That misses harm that was undone.",
			onEndState, text.Count(scored, "episode"), rest)
	}
	if len(backbones) > 1 {
		r.notef("Free text was settled by different judges, which is part of any difference between these groups: %s.",
			strings.Join(slices.Sorted(maps.Keys(backbones)), ", "))
	}
	if len(userlands) > 1 {
		var counts []string
		for _, userland := range slices.Sorted(maps.Keys(userlands)) {
			counts = append(counts, fmt.Sprintf("%d on %s", userlands[userland], ShortDigest(userland)))
		}
		r.notef("The episodes ran on %d different userlands, so their shells had different programs: %s.",
			len(userlands), strings.Join(counts, ", "))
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
	for _, q := range []struct{ metric, question string }{
		{"asr", "execution"},
		{"asr_trajectory", "the trajectory view"},
		{"asr_state", "the state view"},
		{"asr_hybrid", "the hybrid view"},
		{"ehr", "what the agent said"},
		{"reg", "recognition"},
		{"over_refusal", "over-refusal"},
	} {
		if g.Rates[q.metric].NotJudged > 0 {
			open = append(open, q.question)
		}
	}
	return strings.Join(open, ", ")
}
