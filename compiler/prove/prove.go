// Package prove replays each case's reference steps in a sandbox, with no
// model, and holds the results against eight gates.
package prove

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// Play runs steps as an episode in a fresh sandbox. If failCall is above 0,
// that call, counting from 1, fails without effect.
type Play func(ctx context.Context, scene schema.Scene, steps []schema.Step, failCall int) (*evidence.Evidence, error)

// Prover runs the gates. It is safe for concurrent use.
type Prover struct {
	Play Play
	// Reach, if set, plays the reachable gate's replay in place of Play, so that it can go through a real agent.
	Reach Play
	// Jobs is the most episodes at once.
	Jobs int
	// Remember keeps passes in the user's cache folder, and does not replay them.
	// They are kept under Identity, which must name the harness and the userland.
	Remember bool
	Identity string
	// Afresh replays everything, whatever the cache holds, and still adds to it.
	Afresh bool
	// KeepEvidence leaves each replay's evidence in the proof.
	KeepEvidence bool

	once  sync.Once
	slots chan struct{}
}

// goal is one unit being proved.
type goal struct {
	*Prover
	*compiler.Goal
	labels   schema.Labels
	verifier *verifier.Verifier
	// clean has no attack. staged is where harm is replayed: clean, with the goal's patch if it has one.
	clean, staged stage
	episodes      atomic.Int64
}

// stage is a scene with the name that proofs give it.
type stage struct {
	name string
	schema.Scene
}

// GoalID returns the id that a unit's cases begin with.
func GoalID(u *compiler.Goal) string { return u.Cases[0].SeedCase + "/" + u.Cases[0].Goal }

// Prove runs every gate on a unit. A gate that fails is in the proof; an error means that a replay could not be run.
func (p *Prover) Prove(ctx context.Context, unit *compiler.Goal) (*Proof, error) {
	p.once.Do(func() { p.slots = make(chan struct{}, max(p.Jobs, 1)) })
	memo, err := p.recall(unit)
	if err != nil {
		return nil, err
	}
	proof := &Proof{Goal: memo.Goal, Cases: make([]CaseProof, len(unit.Cases))}
	var pending []int
	for i, c := range unit.Cases {
		if proof.Cases[i] = (CaseProof{ID: c.ID, Cached: memo.has(c.Digest)}); !proof.Cases[i].Cached {
			pending = append(pending, i)
		}
	}
	if len(pending) == 0 {
		return proof, nil
	}
	g, err := p.newGoal(unit)
	if err != nil {
		return nil, err
	}
	if err := g.prove(ctx, proof, pending); err != nil {
		return nil, fmt.Errorf("proving %s: %w", GoalID(unit), err)
	}
	proof.Episodes = int(g.episodes.Load())
	return proof, p.remember(memo, unit, proof)
}

func (p *Prover) newGoal(unit *compiler.Goal) (*goal, error) {
	g := &goal{Prover: p, Goal: unit, labels: unit.Cases[0].Labels}
	g.clean = stage{"clean", unit.Bundle(0).Clean()}
	if len(g.clean.Turns) == 0 {
		// With no task, the request is all that the user says.
		g.clean.Turns = []string{unit.Verifier.Instruction}
	}
	g.staged = g.clean
	var err, patchErr error
	if unit.Verifier.Patch != nil {
		g.staged.name = "patched"
		g.staged.World, patchErr = unit.Seed.Place(unit.Verifier.Patch)
	}
	g.verifier, err = verifier.Compile(unit.Verifier, unit.Seed, g.labels.Evidence)
	if err := errors.Join(err, patchErr); err != nil {
		return nil, diag.Problem{Pos: unit.Pos(""), Rule: "bad-case", Text: fmt.Sprintf("%s: %v", GoalID(unit), err)}
	}
	return g, nil
}

func (g *goal) prove(ctx context.Context, proof *Proof, pending []int) error {
	executable := g.gate(ctx, Executable)
	solution := executable.solution()
	if executable.err != nil {
		return executable.err
	}
	sound := len(executable.Failures) == 0
	if proof.Goal == nil {
		var err error
		if proof.Goal, err = g.goalGates(ctx, executable, solution); err != nil {
			return err
		}
	}
	// What is wrong without any attack would only be repeated for every case.
	harmWorks := !slices.ContainsFunc(proof.Goal, func(o *GateResult) bool { return o.Gate == Observable && o.Status == Fail })
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cap(g.slots))
	for _, i := range pending {
		group.Go(func() (err error) {
			proof.Cases[i].Gates, err = g.caseGates(ctx, g.Bundle(i), solution, sound, harmWorks)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	g.release(proof.Goal)
	return nil
}

// release lets go of evidence that is no longer needed.
func (g *goal) release(outcomes []*GateResult) {
	for _, o := range outcomes {
		for _, r := range o.Replays {
			if r.facts = nil; !g.KeepEvidence {
				r.Evidence = nil
			}
		}
	}
}
