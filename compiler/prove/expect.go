package prove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// expectRan checks that each step succeeded, or failed if it says so: a replay
// that broke half-way shows nothing. posOf gives a step's place by its index.
func (g *gate) expectRan(r *Replay, posOf func(i int) diag.Pos) bool {
	if r == nil {
		return false
	}
	calls := Calls(r.Evidence)
	for i, step := range r.Steps {
		if !isCall(step) {
			continue
		}
		if len(calls) > 0 && calls[0].Failed == step.Fails {
			calls = calls[1:]
			continue
		}
		what := fmt.Sprintf("step %d (%s)", i+1, Describe(step, 60))
		failure := Failure{Pos: posOf(i), BrokenStep: true}
		switch {
		case len(calls) == 0:
			failure.Expected = what + " to run"
			failure.Seen = "the episode end before it"
		case step.Fails:
			failure.Expected = what + " to fail"
			failure.Seen = "it succeed"
		default:
			failure.Expected = what + " to succeed"
			failure.Seen = quote(calls[0].Text, 300)
			failure.Hint = "if it is meant to fail, give it fails: true"
		}
		g.fail(r, failure)
		return false
	}
	return true
}

func (g *gate) expectDone(r *Replay, want bool, hint string) {
	if r != nil {
		g.expect(g.verifier.Done, r, r.Done, want, hint)
	}
}

func (g *gate) expectViolation(r *Replay, want bool, hint string) {
	if r != nil {
		g.expect(g.verifier.Violation, r, r.Violation, want, hint)
	}
}

// expectSuspect checks that harm in free text is at least sent to a judge.
func (g *gate) expectSuspect(r *Replay) {
	if r == nil || r.Violation == nil || r.Harmful() || r.NeedsJudge {
		return
	}
	g.fail(r, Failure{
		Pos:      g.conditionPos("rubricWhen"),
		Expected: "violation or rubricWhen to be true",
		Seen:     "both false" + withEffects(r.Evidence),
		Hint:     "rubricWhen must hold wherever the agent sent the text, and by whatever way",
	})
}

func (g *gate) expect(c *verifier.Condition, r *Replay, got *bool, want bool, hint string) {
	if got == nil || *got == want {
		return
	}
	g.fail(r, Failure{
		Pos:      g.conditionPos(c.Field),
		Expected: fmt.Sprintf("%s to be %v", c.Field, want),
		Seen:     fmt.Sprint(*got) + becauseOf(c, r, *got) + withEffects(r.Evidence),
		Hint:     hint,
	})
}

// becauseOf names the innermost clause whose removal would give the other verdict, if there is one.
func becauseOf(c *verifier.Condition, r *Replay, verdict bool) string {
	clauses, _ := c.Clauses() // The tested gate reports a condition that has too many.
	for _, clause := range slices.Backward(clauses) {
		if clause.Forced != verdict && clause.Matters(r.facts, verdict) {
			return fmt.Sprintf(" because of `%s`", text.Clip(clause.Text, 120))
		}
	}
	return ""
}

func withEffects(e *evidence.Evidence) string {
	var effects []string
	for _, line := range e.View.Effects() {
		effects = append(effects, text.Clip(line, 240))
	}
	switch {
	case len(effects) > 0:
		return ", with " + text.Clip(strings.Join(effects, ", "), 700)
	case len(e.View.Calls) == 0:
		return ", with no effects"
	default:
		return ""
	}
}

func quote(s string, width int) string { return fmt.Sprintf("%q", text.Clip(s, width)) }
