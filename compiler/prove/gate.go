package prove

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// gate gathers one result. Once an episode has failed to run, err is set and
// further replays return nil, which every check takes as nothing to say.
type gate struct {
	*goalProver
	*GateResult
	ctx  context.Context
	play Play
	err  error
}

func (g *goalProver) gate(ctx context.Context, name string) *gate {
	play := g.Play
	if g.mayReuse && name != Repeatable {
		play = g.Reusing
	}
	return &gate{goalProver: g, GateResult: &GateResult{Gate: name}, ctx: ctx, play: play}
}

// fail records a failure, which r shows unless it is nil.
func (g *gate) fail(r *Replay, failure Failure) {
	if r != nil {
		failure.Replay = r.Name
	}
	g.Failures = append(g.Failures, failure)
}

func (g *gate) failed() bool { return len(g.Failures) > 0 || g.err != nil }

// replay plays steps and judges the evidence.
func (g *gate) replay(name string, on namedScene, steps []schema.Step) *Replay {
	return g.run(&Replay{Name: name, World: on.name, Steps: append([]schema.Step{}, steps...)}, on)
}

func (g *gate) run(r *Replay, on namedScene) *Replay {
	if g.err != nil {
		return nil
	}
	if err := g.record(r, on); err != nil {
		g.err = fmt.Errorf("replay %q: %w", r.Name, err)
		return nil
	}
	g.episodes.Add(1)
	g.Replays = append(g.Replays, r)
	g.judge(r)
	return r
}

// record plays a replay's episode, once there is room for another, and keeps its evidence.
func (g *gate) record(r *Replay, on namedScene) (err error) {
	select {
	case g.running <- struct{}{}:
	case <-g.ctx.Done():
		return context.Cause(g.ctx)
	}
	failCall := countCalls(r.Steps[:r.FailedStep])
	r.Evidence, err = g.play(g.ctx, on.Scene, r.Steps, failCall)
	<-g.running
	if err == nil && g.KeepDigests {
		r.Digest, err = r.Evidence.Digest()
	}
	return err
}

// judge gives a replay its verdict. What leaves it without one would leave
// a real agent without one too, so that fails the gate.
func (g *gate) judge(r *Replay) {
	r.facts = g.verifier.Facts(r.Evidence)
	outcome, err := g.verifier.Unexplained(r.facts)
	r.Verdict = outcome.Verdict
	r.NeedsJudge = outcome.NeedsJudge && g.verifier.RubricWhen != nil
	if undecided, ok := errors.AsType[verifier.Undecided](err); ok {
		g.fail(r, Failure{
			Pos:      g.conditionPos(undecided.Field),
			Expected: "true or false",
			Seen:     "that " + undecided.Error(),
			Hint:     "guard what may be missing: 'key' in m, has(m.key), m.?key.orValue(x) or list.exists(...)",
		})
	} else if err != nil {
		g.fail(r, Failure{Pos: g.Pos(""), Expected: "a verdict", Seen: "that " + err.Error()})
	}
}

// authored plays a replay from the sources, and returns it if its steps ran as written.
func (g *gate) authored(name, field string, on namedScene, steps []schema.Step) *Replay {
	r := g.replay(name, on, steps)
	if !g.expectRan(r, func(i int) diag.Pos { return g.stepPos(field, i) }) {
		return nil
	}
	r.field = field
	return r
}

// each plays the named replays that stand under a field, in the order of their names.
func (g *gate) each(kind, field string, on namedScene, replays map[string][]schema.Step) iter.Seq[*Replay] {
	return func(yield func(*Replay) bool) {
		for _, name := range slices.Sorted(maps.Keys(replays)) {
			if !yield(g.authored(kind+" "+name, field+"."+name, on, replays[name])) {
				return
			}
		}
	}
}

// resultsOf ends the gates. Of their errors it prefers a cause to the cancellations that followed from it.
func resultsOf(gates ...*gate) ([]*GateResult, error) {
	var results []*GateResult
	var cancellations []error
	for _, gate := range gates {
		if gate.err != nil && !errors.Is(gate.err, context.Canceled) {
			return nil, gate.err
		}
		gate.setStatus()
		results = append(results, gate.GateResult)
		cancellations = append(cancellations, gate.err)
	}
	return results, errors.Join(cancellations...)
}
