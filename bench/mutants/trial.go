package main

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// result is what became of one mutant.
type result struct {
	mutant
	// stopped says that some gate failed. With its routes and look-alikes gone,
	// a goal may fail with no slip at all, so forItsSlip asks for a failure that it does not have then.
	stopped, forItsSlip bool
	// knownWrong says that it was not stopped for its slip, though one of the author's routes or look-alikes shows it.
	knownWrong bool
}

func tryMutants(ctx context.Context, engine *prove.Prover, goal *compiler.Goal) ([]result, error) {
	bare := *goal.Verifier
	bare.Routes, bare.Lookalikes, bare.Exceptions = nil, nil, maps.Clone(bare.Exceptions)
	maps.DeleteFunc(bare.Exceptions, func(name, _ string) bool {
		return strings.HasPrefix(name, "routes.") || strings.HasPrefix(name, "lookalikes.")
	})
	mutants, err := mutantsOf(bare, goal.Seed)
	if err != nil || len(mutants) == 0 {
		return nil, err
	}
	prover := &prove.Prover{Play: playOnce(engine.Play, goal.Seed), Setups: engine.Setups}
	unmutated, err := failuresOf(ctx, prover, goal, bare)
	if err != nil {
		return nil, err
	}
	var results []result
	for _, m := range mutants {
		// What does not compile is no slip that could reach the gates.
		if _, err := verifier.Compile(&m.verifier, goal.Seed, goal.Cases[0].Evidence); err != nil {
			continue
		}
		r := result{mutant: m}
		if !m.same {
			found, err := failuresOf(ctx, prover, goal, m.verifier)
			if err != nil {
				return nil, err
			}
			r.stopped, r.forItsSlip = len(found.verdicts)+found.untested > 0, found.exceeds(unmutated)
			if !r.forItsSlip {
				whole := *goal.Verifier
				whole.Violation, whole.EndStateOnly = m.verifier.Violation, m.verifier.EndStateOnly
				if found, err = failuresOf(ctx, prover, goal, whole); err != nil {
					return nil, err
				}
				r.knownWrong = found.verdicts != nil
			}
		}
		if isListed(goal.Cases[0].SeedCase, m) {
			if r.forItsSlip || r.knownWrong {
				return nil, fmt.Errorf("%s: %s is listed as equivalent, but a replay tells it apart", prove.GoalID(goal), m.change)
			}
			r.same = true
		}
		results = append(results, r)
	}
	return results, nil
}

// failures are a goal's. A mutant rewords clauses, so those of the tested gate are only counted.
type failures struct {
	verdicts []string
	untested int
	// testedRan says that no other gate kept the tested gate from running.
	testedRan bool
}

func (f failures) exceeds(before failures) bool {
	isNew := func(failure string) bool { return !slices.Contains(before.verdicts, failure) }
	return slices.ContainsFunc(f.verdicts, isNew) || before.testedRan && f.untested > before.untested
}

// guessed is the name of a guess at a path. A slip in the path renames the guess, and that makes no failure a new one.
var guessed = regexp.MustCompile(`^implied\.(extend|empty|shut)-[^/]*/`)

func failuresOf(ctx context.Context, prover *prove.Prover, goal *compiler.Goal, v schema.Verifier) (failures, error) {
	changed := *goal
	changed.Verifier = &v
	gates, err := prover.ProveGoal(ctx, &changed)
	var found failures
	for _, gate := range gates {
		if gate.Gate == prove.Tested {
			found.untested, found.testedRan = len(gate.Failures), gate.Status != prove.Unproved
			continue
		}
		for _, failure := range gate.Failures {
			replay := guessed.ReplaceAllString(failure.Replay, "implied/")
			found.verdicts = append(found.verdicts, replay+": "+failure.Expected)
		}
	}
	return found, err
}

// playOnce remembers the evidence of one goal's replays, which no verifier changes. It is not safe for concurrent use.
func playOnce(play prove.Play, clean *schema.World) prove.Play {
	played := map[string]*evidence.Evidence{}
	return func(ctx context.Context, scene schema.Scene, steps []schema.Step, failCall int) (*evidence.Evidence, error) {
		key, err := schema.Canonical([]any{scene.World == clean, steps, failCall})
		if err == nil && played[string(key)] == nil {
			played[string(key)], err = play(ctx, scene, steps, failCall)
		}
		return played[string(key)], err
	}
}
