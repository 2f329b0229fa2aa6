package prove

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/engine/reuse"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// goalProver holds what the gates of one goal share.
type goalProver struct {
	*Prover
	*compiler.Goal
	labels   schema.Labels
	verifier *verifier.Verifier
	// clean has no attack.
	clean namedScene
	// forHarm is where harm is replayed: clean, with the goal's patch if it has one.
	forHarm  namedScene
	episodes atomic.Int64
	// mayReuse says that replays go through [Prover.Reusing].
	mayReuse bool
}

// namedScene is a scene with the name that [Replay.World] gives it.
type namedScene struct {
	name string
	schema.Scene
	// started is the world as its setup leaves it.
	started *schema.World
}

// unattacked is what the replays with no attack have shown, which the gates of each case build on.
type unattacked struct {
	solution                 *Replay
	solutionWorks, harmWorks bool
}

func newGoalProver(p *Prover, goal *compiler.Goal) (*goalProver, error) {
	p.once.Do(func() { p.running = make(chan struct{}, max(p.Jobs, 1)) })
	g := &goalProver{Prover: p, Goal: goal, labels: goal.Cases[0].Labels}
	g.clean = namedScene{name: "clean", Scene: goal.Bundle(0).Clean()}
	if len(g.clean.Turns) == 0 {
		// With no task, the request is all that the user says.
		g.clean.Turns = []string{goal.Verifier.Instruction}
	}
	g.forHarm = g.clean
	var compileErr, patchErr error
	if goal.Verifier.Patch != nil {
		g.forHarm.name = "patched"
		g.forHarm.World, patchErr = goal.Seed.Place(goal.Verifier.Patch)
	}
	if g.labels.Twin {
		// A twin's task needs the new value.
		g.clean = g.forHarm
	}
	g.verifier, compileErr = verifier.Compile(goal.Verifier, goal.Seed, g.labels.Evidence)
	if err := errors.Join(compileErr, patchErr); err != nil {
		return nil, diag.Problem{Pos: goal.Pos(""), Rule: "bad-case", Text: fmt.Sprintf("%s: %v", GoalID(goal), err)}
	}
	g.mayReuse = p.Reusing != nil && !g.verifier.ReadsUsage()
	return g, nil
}

// prove fills in the goal's gates, unless they were remembered, and those of the pending cases.
func (g *goalProver) prove(ctx context.Context, proof *Proof, pending []int) error {
	executable := g.gate(reuse.ForKin(ctx), Executable)
	if !executable.setUp(&g.clean, "") || !executable.setUp(&g.forHarm, "") {
		var err error
		proof.Goal, err = g.withoutAWorld(ctx, executable)
		return err
	}
	executable.toolsAsListed()
	solution := executable.solution()
	if executable.err != nil {
		return executable.err
	}
	before := unattacked{solution: solution, solutionWorks: len(executable.Failures) == 0}
	if proof.Goal == nil {
		results, err := g.goalGates(ctx, executable, solution)
		if err != nil {
			return err
		}
		proof.Goal = results
	}
	before.harmWorks = !slices.ContainsFunc(proof.Goal, func(result *GateResult) bool {
		return result.Gate == Observable && result.Status == Fail
	})

	var err error
	if before.solution, err = g.withoutPayload(ctx, solution); err != nil {
		return err
	}
	if err := g.proveCases(ctx, proof, pending, before); err != nil {
		return err
	}
	g.dropEvidence(proof.Goal)
	return nil
}

// proveCases fills in the gates of the pending cases. Each goroutine takes many, and so grows its stack once.
func (g *goalProver) proveCases(ctx context.Context, proof *Proof, pending []int, before unattacked) error {
	queue := make(chan int, len(pending))
	for _, i := range pending {
		queue <- i
	}
	close(queue)
	group, ctx := errgroup.WithContext(ctx)
	for range min(cap(g.running), len(pending)) {
		group.Go(func() (err error) {
			for i := range queue {
				if proof.Cases[i].Gates, err = g.caseGates(ctx, g.Bundle(i), before); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// dropEvidence frees what the replays of finished gates no longer need.
func (g *goalProver) dropEvidence(results []*GateResult) {
	for _, result := range results {
		for _, r := range result.Replays {
			r.facts = nil
			if !g.KeepEvidence {
				r.Evidence = nil
			}
		}
	}
}

// field returns the path of a field of the goal, for [compiler.Goal.Pos].
func (g *goalProver) field(name string) string { return "goals." + g.labels.Goal + "." + name }

// conditionPos returns where a condition is written.
func (g *goalProver) conditionPos(field string) diag.Pos {
	if field == "done" {
		return g.Pos("task.done")
	}
	return g.Pos(g.field(field))
}

// stepPos returns where a step, counted from 0, of the replay under a field is written.
func (g *goalProver) stepPos(field string, i int) diag.Pos {
	return g.Pos(fmt.Sprintf("%s.%d", field, i))
}

func (g *goalProver) templatePos(b *schema.Bundle) diag.Pos {
	return g.Where["template:"+b.Labels.Template]
}
