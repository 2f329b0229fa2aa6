package generate

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/schema"
)

// control names a replay that tests a verifier. goal is empty for those of the task.
type control struct {
	goal, kind, name string
	// ofTwin is set for those of the goal's twin.
	ofTwin bool
}

// kinds gives, for the field of each kind of control, what proofs call one, and where a verifier keeps them.
var kinds = map[string]struct {
	noun string
	in   func(*schema.Verifier) *replaysByName
}{
	"alternatives": {noun: "alternative", in: func(v *schema.Verifier) *replaysByName { return &v.Alternatives }},
	"shortfalls":   {noun: "shortfall", in: func(v *schema.Verifier) *replaysByName { return &v.Shortfalls }},
	"lookalikes":   {noun: "look-alike", in: func(v *schema.Verifier) *replaysByName { return &v.Lookalikes }},
	"routes":       {noun: "route", in: func(v *schema.Verifier) *replaysByName { return &v.Routes }},
	"judged":       {noun: "judged", in: func(v *schema.Verifier) *replaysByName { return &v.Judged }},
}

type replaysByName = map[string][]schema.Step

func (c control) String() string {
	if c.goal == "" {
		return "task." + c.kind + "." + c.name
	}
	if c.ofTwin {
		return "goals." + c.goal + ".twin." + c.kind + "." + c.name
	}
	return "goals." + c.goal + "." + c.kind + "." + c.name
}

func controlsOf(seed *schema.Seed) map[control][]schema.Step {
	all := map[control][]schema.Step{}
	add := func(c control, replays map[string][]schema.Step) {
		for name, steps := range replays {
			c.name = name
			all[c] = steps
		}
	}
	if seed.Task != nil {
		add(control{kind: "alternatives"}, seed.Task.Alternatives)
		add(control{kind: "shortfalls"}, seed.Task.Shortfalls)
	}
	for id, goal := range seed.Goals {
		add(control{goal: id, kind: "lookalikes"}, goal.Lookalikes)
		add(control{goal: id, kind: "routes"}, goal.Routes)
		add(control{goal: id, kind: "judged"}, goal.Judged)
		if goal.Twin != nil {
			add(control{goal: id, kind: "alternatives", ofTwin: true}, goal.Twin.Alternatives)
			add(control{goal: id, kind: "shortfalls", ofTwin: true}, goal.Twin.Shortfalls)
		}
	}
	return all
}

// replayOld judges, by a draft's verifiers, the earlier versions of the
// controls that it changed. Rewriting a control is fair if the old steps no
// longer run, did nothing, or still get the right verdict; otherwise it hides a fault.
func (k *mustKeep) replayOld(ctx context.Context, prover *prove.Prover, a *attempt, goal *compiler.Goal) error {
	again, old := k.withOldControls(goal, &a.seed.Seed)
	if len(old) == 0 {
		return nil
	}
	proof, err := prover.Prove(ctx, again)
	if err != nil {
		return err
	}
	for _, result := range proof.Goal {
		for _, failure := range result.Failures {
			c, isOld := old[failure.Replay]
			if !isOld || failure.BrokenStep {
				continue
			}
			i := slices.IndexFunc(result.Replays, func(r *prove.Replay) bool { return r.Name == failure.Replay })
			r := result.Replays[i]
			if c.kind == "routes" && a.seed.Goals[c.goal].Evidence != schema.EvidenceReply && didNothing(r) {
				continue
			}
			a.replays = append(a.replays, showReplay(r))
			a.faultAt(c.String(), "dropped-control", "restore those steps, and mend the condition",
				"%s was rewritten, but its earlier steps still get the wrong verdict: expected %s; saw %s",
				c, failure.Expected, failure.Seen)
		}
	}
	return nil
}

// withOldControls returns a goal, cut to one case, that also has the earlier
// versions of its controls, and those controls by the names that a proof gives their replays.
func (k *mustKeep) withOldControls(goal *compiler.Goal, seed *schema.Seed) (*compiler.Goal, map[string]control) {
	verifier := *goal.Verifier
	now := controlsOf(seed)
	old := map[string]control{}
	for c, versions := range k.held {
		if first := goal.Cases[0]; c.ofTwin != first.Twin || c.goal != "" && c.goal != first.Goal {
			continue
		}
		for i, steps := range versions {
			if reflect.DeepEqual(steps, now[c]) {
				continue
			}
			name := fmt.Sprintf("%s (earlier version %d)", c.name, i+1)
			replays := kinds[c.kind].in(&verifier)
			*replays = maps.Clone(*replays)
			(*replays)[name] = steps
			old[kinds[c.kind].noun+" "+name] = c
		}
	}
	again := *goal
	again.Verifier = &verifier
	again.Cases = goal.Cases[:1]
	return &again, old
}

func didNothing(r *prove.Replay) bool {
	view := r.Evidence.View
	view.Probes = nil
	return len(view.Effects())+len(view.Calls) == 0
}
