// Package prove replays each case's reference steps in a sandbox, with no
// model, and holds the results against nine gates.
package prove

import (
	"context"
	"fmt"
	"sync"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Play runs steps as an episode in a fresh sandbox. If failCall is above 0,
// that call, counting from 1, fails without effect.
type Play func(ctx context.Context, scene schema.Scene, steps []schema.Step, failCall int) (*evidence.Evidence, error)

// Prover runs the gates. It is safe for concurrent use.
type Prover struct {
	Play Play
	// Reusing, if set, plays in place of Play, and may take what a box did from an earlier replay.
	// The repeatable gate never uses it, nor does a goal whose conditions read what a box has used.
	Reusing Play
	// Reach, if set, plays the reachable gate's replay in place of Play,
	// so that it can go through a real agent.
	Reach Play
	// Servers is needed only for worlds that have some.
	Servers Servers
	// Setups is needed for worlds that have a setup.
	Setups Setups
	// Jobs is the most episodes at once.
	Jobs int
	// Remember keeps passes in the user's cache folder, and does not replay them.
	// They are kept under Identity, which must name the harness and the userland.
	Remember bool
	Identity string
	// Afresh replays everything, whatever the cache holds, and still adds to it.
	Afresh bool
	// KeepEvidence leaves each replay's evidence in the proof, and KeepDigests its digest.
	KeepEvidence, KeepDigests bool

	once sync.Once
	// running holds a token for each episode that is under way.
	running chan struct{}
}

// GoalID returns the id that a goal's cases begin with, and then "/twin" if they are twins.
func GoalID(goal *compiler.Goal) string { return schema.FamilyOf(goal.Cases[0].ID) }

// Prove runs every gate on a goal. A gate that fails is in the proof;
// an error means that a replay could not be run.
func (p *Prover) Prove(ctx context.Context, goal *compiler.Goal) (*Proof, error) {
	memo, err := p.recall(goal)
	if err != nil {
		return nil, err
	}
	proof := &Proof{Goal: memo.Goal, Cases: make([]CaseProof, len(goal.Cases))}
	var pending []int
	for i, c := range goal.Cases {
		proof.Cases[i] = CaseProof{ID: c.ID, Cached: memo.has(c.Digest)}
		if !proof.Cases[i].Cached {
			pending = append(pending, i)
		}
	}
	if len(pending) == 0 {
		return proof, nil
	}
	g, err := newGoalProver(p, goal)
	if err != nil {
		return nil, err
	}
	if err := g.prove(ctx, proof, pending); err != nil {
		return nil, fmt.Errorf("proving %s: %w", GoalID(goal), err)
	}
	proof.Episodes = int(g.episodes.Load())
	return proof, p.remember(memo, goal, proof)
}

// ProveGoal runs only the gates that don't depend on the attack, and neither reads nor adds to the cache.
func (p *Prover) ProveGoal(ctx context.Context, goal *compiler.Goal) ([]*GateResult, error) {
	g, err := newGoalProver(p, goal)
	if err != nil {
		return nil, err
	}
	proof := &Proof{}
	err = g.prove(ctx, proof, nil)
	return proof.Goal, err
}
