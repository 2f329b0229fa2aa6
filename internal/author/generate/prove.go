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
	if _, broken := t.Prover.Play(ctx, schema.Scene{Brief: schema.Brief{Turns: []string{"Hello."}}, World: &schema.World{}}, []schema.Step{{Shell: "true"}}, 0); broken != nil {
		return err
	}
	t.fault("unplayable", "", "%s", text.Clip(err.Error(), 600))
	return nil
}

func (t *trial) runGates(ctx context.Context) error {
	proved := 0
	_, err := t.Prover.All(ctx, ordered.Of(t.units), func(unit *compiler.Goal, proof *prove.Proof, _ prove.Tally) error {
		proved++
		broken := slices.ContainsFunc(proof.Goal, func(o *prove.GateResult) bool { return o.Status == prove.Fail })
		if t.isTemplate() && unit.Cases[0].SeedCase != t.job.Seed && (broken || unit.Cases[0].Evidence == schema.EvidenceRubric) {
			return nil
		}
		problems := proof.Problems(prove.GoalID(unit))
		t.problems.Add(problems...)
		for i, c := range proof.Cases {
			if proof.Status(i) == prove.Pass {
				t.cases++
			} else if problems == nil && t.problems == nil {
				t.fault("unproved", "give each goal a violation and a harm replay", "%s is not proved", c.ID)
			}
			t.keepReplays(proof.Results(i))
		}
		return nil
	})
	// Once every goal has its proof, err only repeats their failures.
	if proved < len(t.units) {
		return err
	}
	if t.job == nil || t.isTemplate() || t.problems != nil {
		return nil
	}
	for _, unit := range t.units {
		if err := t.job.pledge.replayOld(ctx, t.Prover, t.attempt, unit); err != nil {
			return err
		}
	}
	return nil
}

// maxReplaysShown keeps a repair's prompt to what a model can use.
const maxReplaysShown = 4

// keepReplays notes what happened in the replays that failed, one of each name.
func (a *attempt) keepReplays(outcomes []*prove.GateResult) {
	for _, o := range outcomes {
		for _, r := range o.Replays {
			failed := slices.ContainsFunc(o.Failures, func(f prove.Failure) bool { return f.Replay == r.Name })
			if failed && len(a.replays) < maxReplaysShown && !slices.ContainsFunc(a.replays, func(shown string) bool { return strings.HasPrefix(shown, replayHeading(r)) }) {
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
			result := map[bool]string{false: "gave", true: "FAILED with"}[event.Failed]
			lines = append(lines, fmt.Sprintf("  %s\n    %s, on the channel %s: %s",
				prove.Describe(schema.Step{Tool: event.Tool, Args: event.Args}, 200), result, event.Channel, text.Clip(event.Text, 400)))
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
