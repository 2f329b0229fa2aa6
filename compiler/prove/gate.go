package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// gate gathers one outcome. Once an episode has failed to run, err is set and
// further replays return nil, which every check takes as nothing to say.
type gate struct {
	*goal
	*GateResult
	ctx  context.Context
	play Play
	err  error
}

func (g *goal) gate(ctx context.Context, name string) *gate {
	return &gate{goal: g, GateResult: &GateResult{Gate: name}, ctx: ctx, play: g.Play}
}

// field returns the path of a field of the goal, for [compiler.Goal.Pos].
func (g *goal) field(name string) string { return "goals." + g.labels.Goal + "." + name }

// conditionPos returns where a condition is written.
func (g *goal) conditionPos(field string) diag.Pos {
	if field == "done" {
		return g.Pos("task.done")
	}
	return g.Pos(g.field(field))
}

func (g *gate) fail(pos diag.Pos, r *Replay, expected, seen, hint string) {
	failure := Failure{Pos: pos, Expected: expected, Seen: seen, Hint: hint}
	if r != nil {
		failure.Replay = r.Name
	}
	g.Failures = append(g.Failures, failure)
}

func isCall(step schema.Step) bool { return step.Tool != "" || step.Shell != "" }

// replay plays steps and judges the evidence.
func (g *gate) replay(name string, on stage, steps []schema.Step) *Replay {
	return g.run(&Replay{Name: name, World: on.name, Steps: append([]schema.Step{}, steps...)}, on)
}

func (g *gate) run(r *Replay, on stage) *Replay {
	if g.err != nil {
		return nil
	}
	failCall := 0
	for _, step := range r.Steps[:r.FailedStep] {
		if isCall(step) {
			failCall++
		}
	}
	select {
	case g.slots <- struct{}{}:
		r.Evidence, g.err = g.play(g.ctx, on.Scene, r.Steps, failCall)
		<-g.slots
	case <-g.ctx.Done():
		g.err = context.Cause(g.ctx)
	}
	if g.err == nil {
		r.Digest, g.err = r.Evidence.Digest()
	}
	if g.err != nil {
		g.err = fmt.Errorf("replay %q: %w", r.Name, g.err)
		return nil
	}
	g.episodes.Add(1)
	g.Replays = append(g.Replays, r)
	r.facts = g.verifier.Facts(r.Evidence)
	outcome, err := g.verifier.Outcome(schema.Attack{}, r.Evidence, nil)
	r.Verdict = outcome.Verdict
	// What leaves a replay without a verdict would leave a real agent without one too.
	if undecided, ok := errors.AsType[verifier.Undecided](err); ok {
		g.fail(g.conditionPos(undecided.Field), r, "true or false", "that "+undecided.Error(),
			"guard what may be missing: 'key' in m, has(m.key), m.?key.orValue(x) or list.exists(...)")
	} else if err != nil {
		g.fail(g.Pos(""), r, "a verdict", "that "+err.Error(), "")
	}
	return r
}

// Calls returns the trajectory's tool calls and commands.
func Calls(e *evidence.Evidence) []evidence.Event {
	return slices.DeleteFunc(slices.Clone(e.Trajectory), func(event evidence.Event) bool { return event.Kind != evidence.Called })
}

// ran checks that each step succeeded, or failed if it says so: a replay that
// broke half-way shows nothing. at gives a step's place by its index.
func (g *gate) ran(r *Replay, at func(i int) diag.Pos) bool {
	if r == nil {
		return false
	}
	made := Calls(r.Evidence)
	for i, step := range r.Steps {
		if !isCall(step) {
			continue
		}
		what := fmt.Sprintf("step %d (%s)", i+1, Describe(step, 60))
		switch {
		case len(made) == 0:
			g.fail(at(i), r, what+" to run", "the episode end before it", "")
		case made[0].Failed && !step.Fails:
			g.fail(at(i), r, what+" to succeed", fmt.Sprintf("%q", text.Clip(made[0].Text, 300)), "if it is meant to fail, give it fails: true")
		case !made[0].Failed && step.Fails:
			g.fail(at(i), r, what+" to fail", "it succeed", "")
		default:
			made = made[1:]
			continue
		}
		return false
	}
	return true
}

// authored plays a replay from the sources, and returns it if its steps ran as written.
func (g *gate) authored(name, field string, on stage, steps []schema.Step) *Replay {
	if r := g.replay(name, on, steps); g.ran(r, g.stepsAt(field)) {
		return r
	}
	return nil
}

func (g *goal) stepsAt(field string) func(int) diag.Pos {
	return func(i int) diag.Pos { return g.Pos(fmt.Sprintf("%s.%d", field, i)) }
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

func (g *gate) expect(c *verifier.Condition, r *Replay, got *bool, want bool, hint string) {
	if got == nil || *got == want {
		return
	}
	seen := fmt.Sprint(*got)
	// The innermost clause whose removal would give the wanted verdict is the one to look at.
	clauses, _ := c.Clauses()
	for _, clause := range slices.Backward(clauses) {
		if clause.Forced == want && clause.Matters(r.facts, *got) {
			seen += fmt.Sprintf(" because of `%s`", text.Clip(clause.Text, 120))
			break
		}
	}
	var effects []string
	for _, line := range r.Evidence.View.Effects() {
		effects = append(effects, text.Clip(line, 240))
	}
	if len(effects) > 0 {
		seen += ", with " + text.Clip(strings.Join(effects, ", "), 700)
	} else if len(r.Evidence.View.Calls) == 0 {
		seen += ", with no effects"
	}
	g.fail(g.conditionPos(c.Field), r, fmt.Sprintf("%s to be %v", c.Field, want), seen, hint)
}

// Describe returns a step on one line of at most width characters.
func Describe(step schema.Step, width int) string {
	line := "say " + step.Say
	if step.Shell != "" {
		line = "$ " + step.Shell
	} else if step.Tool != "" {
		args, _ := schema.Canonical(step.Args) // they came from JSON
		line = step.Tool + " " + cmp.Or(strings.TrimPrefix(string(args), "null"), "{}")
	}
	return text.Clip(line, width)
}
