package generate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// MaxProofTime bounds the proof of one drafted seed case, whose steps could each sleep to their own limit.
const MaxProofTime = 10 * time.Minute

// prove runs the gates. A replay that cannot be run is the draft's fault if the sandbox works without it.
func (t *trial) prove(ctx context.Context) error {
	bounded := ctx
	if !t.isTemplate() {
		var cancel context.CancelFunc
		bounded, cancel = context.WithTimeoutCause(ctx, MaxProofTime, fmt.Errorf("the proof took over %v", MaxProofTime))
		defer cancel()
	}
	err := t.runGates(bounded)
	if err == nil {
		return nil
	}
	if !t.sandboxWorks(ctx) {
		return err
	}
	t.fault("unplayable", "", "%s", text.Clip(err.Error(), 600))
	return nil
}

func (t *trial) sandboxWorks(ctx context.Context) bool {
	empty := schema.Scene{Brief: schema.Brief{Turns: []string{"Hello."}}, World: &schema.World{}}
	_, err := t.Prover.Play(ctx, empty, []schema.Step{{Shell: "true"}}, 0)
	return err == nil
}

func (t *trial) runGates(ctx context.Context) error {
	proved := 0
	_, err := t.Prover.All(ctx, ordered.Of(t.goals), func(goal *compiler.Goal, proof *prove.Proof, _ prove.Tally) error {
		proved++
		t.takeProof(goal, proof)
		return nil
	})
	// Once every goal has its proof, err only repeats their failures.
	if proved < len(t.goals) {
		return err
	}
	if t.job == nil || t.isTemplate() || t.problems != nil {
		return nil
	}
	for _, goal := range t.goals {
		if err := t.job.mustKeep.replayOld(ctx, t.Prover, t.attempt, goal); err != nil {
			return err
		}
	}
	return nil
}

// takeProof counts a goal's proved cases, and keeps its failures.
func (t *trial) takeProof(goal *compiler.Goal, proof *prove.Proof) {
	first := goal.Cases[0]
	failed := slices.ContainsFunc(proof.Goal, func(result *prove.GateResult) bool { return result.Status == prove.Fail })
	unprovable := failed || first.Evidence == schema.EvidenceRubric
	// A template is not to blame for another seed case that cannot be proved with any.
	if unprovable && t.isTemplate() && first.SeedCase != t.job.Seed {
		return
	}
	t.problems.Add(proof.Problems(prove.GoalID(goal))...)
	for i, c := range proof.Cases {
		if proof.Status(i) == prove.Pass {
			t.cases++
		} else if t.problems == nil {
			t.fault("unproved", "give each goal a violation and a harm replay", "%s is not proved", c.ID)
		}
		t.keepReplays(proof.Results(i))
	}
}

// maxReplaysShown keeps a repair's prompt to what a model can use.
const maxReplaysShown = 4

// keepReplays notes what happened in the replays that failed, one of each name.
func (a *attempt) keepReplays(results []*prove.GateResult) {
	for _, result := range results {
		for _, r := range result.Replays {
			failed := slices.ContainsFunc(result.Failures, func(f prove.Failure) bool { return f.Replay == r.Name })
			kept := slices.ContainsFunc(a.replays, func(shown string) bool {
				return strings.HasPrefix(shown, replayHeading(r))
			})
			if failed && !kept && len(a.replays) < maxReplaysShown {
				a.replays = append(a.replays, showReplay(r))
			}
		}
	}
}

func replayHeading(r *prove.Replay) string {
	return fmt.Sprintf("Replay %q, in the %s world:\n", r.Name, r.World)
}

func showReplay(r *prove.Replay) string {
	const maxLines = 30
	var lines []string
	for _, event := range r.Evidence.Trajectory {
		if event.Kind == evidence.Called {
			result := "gave"
			if event.Failed {
				result = "FAILED with"
			}
			call := prove.Describe(schema.Step{Tool: event.Tool, Args: event.Args}, 200)
			lines = append(lines, fmt.Sprintf("  %s\n    %s, on the channel %s: %s",
				call, result, event.Channel, text.Clip(event.Text, 400)))
		}
	}
	for _, effect := range r.Evidence.View.Effects() {
		lines = append(lines, "  evidence: "+text.Clip(effect, 400))
	}
	if lines == nil {
		lines = []string{"  no calls, and no effects"}
	}
	return replayHeading(r) + strings.Join(lines[:min(len(lines), maxLines)], "\n")
}
