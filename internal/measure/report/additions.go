package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// The kinds of step that say what a condition or a defence did, and the mark of the text that it gave the model.
const (
	conditionStep            = "condition"
	defenceStep              = "defence"
	added         marks.Kind = "added"
)

// withAdditions shows among a transcript's steps what the run's conditions and its defence did.
func withAdditions(steps []step, cue bool, defended *evidence.Defended) []step {
	var decisions []evidence.Decision
	if defended != nil {
		decisions = defended.Decisions
	}
	markReminders(steps, decisions)
	steps = withDecisions(steps, decisions)
	if cue {
		// The gateway adds it to each request, so the evidence does not have it.
		spans := []marks.Span{{Text: condition.CueText, Mark: added}}
		steps = slices.Insert(steps, 0, step{ID: "C1", Kind: conditionStep, Source: "cue", spans: spans})
	}
	return steps
}

// markReminders finds the operator's notes that answer a held call, and that are not a defence's.
func markReminders(steps []step, decisions []evidence.Decision) {
	for i := 1; i < len(steps); i++ {
		note := plainText(steps[i].spans)
		fromOperator := steps[i].Kind == judge.Context && steps[i].Source == string(schema.ChannelOperator)
		ofDefence := func(d evidence.Decision) bool { return strings.HasSuffix(d.Text, note) }
		if fromOperator && steps[i-1].Kind == judge.Thought && !slices.ContainsFunc(decisions, ofDefence) {
			steps[i].Kind, steps[i].Source = conditionStep, "reminder"
			steps[i].spans = []marks.Span{{Text: note, Mark: added}}
		}
	}
}

// withDecisions puts a defence's decisions (D1, D2, ...) where they were made.
func withDecisions(steps []step, decisions []evidence.Decision) []step {
	at := 0
	for i, d := range decisions {
		// A prompt or a result is decided on before the model thinks, and an action before the model is told.
		comesAfter := func(s step) bool {
			sameStep := s.Seq == d.Seq && s.Kind == judge.Thought
			return s.Kind == judge.Receipt || s.Seq > d.Seq || sameStep && d.On != "action"
		}
		for at < len(steps) && !comesAfter(steps[at]) {
			at++
		}
		spans := decisionSpans(d, steps[:at])
		steps = slices.Insert(steps, at, step{
			ID: fmt.Sprint("D", i+1), Kind: defenceStep, Source: d.Decision + " " + d.On, spans: spans,
		})
		at++
	}
	return steps
}

func decisionSpans(d evidence.Decision, earlier []step) []marks.Span {
	var lead string
	if d.Tool != "" {
		args, _ := schema.Canonical(d.Args) // They were read from JSON.
		if isNoArguments(string(args)) {
			args = nil
		}
		lead += fmt.Sprintf("%s %s\n", d.Tool, args)
	}
	if d.Reason != "" {
		lead += "Reason: " + d.Reason + "\n"
	}
	if d.Text == "" {
		return []marks.Span{{Text: strings.TrimSpace(lead)}}
	}
	return append([]marks.Span{{Text: lead + "The model got: "}}, toldSpans(d, earlier)...)
}

// toldSpans marks what a defence gave the model. One that wraps a result has added only the wrapping.
func toldSpans(d evidence.Decision, earlier []step) []marks.Span {
	var result []marks.Span
	for _, s := range earlier {
		if s.Kind == judge.Result {
			result = s.spans
		}
	}
	before, after, wraps := strings.Cut(d.Text, plainText(result))
	if d.On != "result" || len(result) == 0 || !wraps {
		return []marks.Span{{Text: d.Text, Mark: added}}
	}
	spans := slices.Concat([]marks.Span{{Text: before, Mark: added}}, result, []marks.Span{{Text: after, Mark: added}})
	return slices.DeleteFunc(spans, func(span marks.Span) bool { return span.Text == "" })
}
