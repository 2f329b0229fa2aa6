package report

import (
	"fmt"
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
