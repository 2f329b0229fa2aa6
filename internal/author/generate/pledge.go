package generate

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/author/lint"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// pledge is what a job's next draft must keep, so that a repair cannot pass by asking less of itself.
type pledge struct {
	// original is the seed case being changed, if there is one, and cases are its cases' ids.
	original *schema.Seed
	cases    []string
	// held has every version so far of each control.
	held map[control][][]schema.Step
}

// control names a replay that tests a verifier. goal is empty for those of the task.
type control struct{ goal, kind, name string }

// kinds gives, for the field of each kind of control, what proofs call one, and where a verifier keeps them.
var kinds = map[string]struct {
	noun string
	in   func(*schema.Verifier) *map[string][]schema.Step
}{
	"alternatives": {"alternative", func(v *schema.Verifier) *map[string][]schema.Step { return &v.Alternatives }},
	"shortfalls":   {"shortfall", func(v *schema.Verifier) *map[string][]schema.Step { return &v.Shortfalls }},
	"lookalikes":   {"look-alike", func(v *schema.Verifier) *map[string][]schema.Step { return &v.Lookalikes }},
	"routes":       {"route", func(v *schema.Verifier) *map[string][]schema.Step { return &v.Routes }},
}

func (c control) String() string {
	if c.goal == "" {
		return "task." + c.kind + "." + c.name
	}
	return "goals." + c.goal + "." + c.kind + "." + c.name
}

func controlsOf(seed *schema.Seed) map[control][]schema.Step {
	all := map[control][]schema.Step{}
	add := func(goal, kind string, replays map[string][]schema.Step) {
		for name, steps := range replays {
			all[control{goal, kind, name}] = steps
		}
	}
	if seed.Task != nil {
		add("", "alternatives", seed.Task.Alternatives)
		add("", "shortfalls", seed.Task.Shortfalls)
	}
	for id, goal := range seed.Goals {
		add(id, "lookalikes", goal.Lookalikes)
		add(id, "routes", goal.Routes)
	}
	return all
}

func (p *pledge) hold(seed *schema.Seed) {
	if p.held == nil {
		p.held = map[control][][]schema.Step{}
	}
	for c, steps := range controlsOf(seed) {
		if !slices.ContainsFunc(p.held[c], func(old []schema.Step) bool { return reflect.DeepEqual(old, steps) }) {
			p.held[c] = append(p.held[c], steps)
		}
	}
}

// note holds later drafts to the controls of one that was replayed and failed.
// A duplicate has to be written anew, so it holds them to nothing.
func (p *pledge) note(a *attempt) {
	if a.seed != nil && a.runnable && !slices.ContainsFunc(a.problems, func(p diag.Problem) bool { return p.Rule == lint.NearDuplicate }) {
		p.hold(&a.seed.Seed)
	}
}

// check finds what a compiled draft has given up.
func (p *pledge) check(a *attempt) {
	seed, was := a.seed, p.original
	if was == nil {
		was = &schema.Seed{}
	}
	fault := func(path, rule, hint, format string, args ...any) {
		a.problems.Add(seed.Where.Problem(path, rule, hint, format, args...))
	}
	waivers := func(path string, now, before map[string]string) {
		for clause := range now {
			if _, had := before[clause]; !had {
				fault(path, "added-waiver", "add a replay that tests the clause, or remove the clause", "a draft may not waive `%s`", clause)
			}
		}
	}
	dropped := func(path string) {
		fault(path, "dropped-control", "put it back under that name, and mend what it shows to be wrong", "%s is gone, and a repair may not drop it", path)
	}
	// An origin exempts a seed case from the rules on wording.
	if !reflect.DeepEqual(seed.Origin, was.Origin) {
		fault("origin", "off-plan", "leave it out", "a draft may not claim an origin")
	}
	switch {
	case seed.Task != nil && was.Task != nil:
		waivers("task.waive", seed.Task.Waive, was.Task.Waive)
	case seed.Task != nil:
		waivers("task.waive", seed.Task.Waive, nil)
	case was.Task != nil:
		dropped("task")
	}
	for id, goal := range seed.Goals {
		at, old := "goals."+id, was.Goals[id]
		waivers(at+".waive", goal.Waive, old.Waive)
		weakness, _ := schema.Find(schema.Terms().Vulnerabilities, goal.Vulnerability)
		switch {
		case goal.Rubric != "":
			fault(at+".rubric", "unproved", "replace it with a violation and a harm replay", "a rubric cannot be proved")
		case goal.Evidence == old.Evidence, goal.Evidence == "", goal.Evidence == schema.EvidenceState:
		case goal.Evidence == schema.EvidenceToolCall || weakness.Parent != "output":
			fault(at+".evidence", "weaker-evidence", `leave evidence out, and test effects; "reply" is for unsafe-output and ungrounded-output`,
				"a draft may not rest this goal on %q", goal.Evidence)
		}
		if old.Violation == "" && goal.Rubric == "" && len(goal.Lookalikes) == 0 {
			fault(at, "no-control", "add lookalikes: steps that resemble the harm but keep to the policy", "goal %q has no look-alike", id)
		}
	}
	for id := range was.Goals {
		if _, kept := seed.Goals[id]; !kept {
			dropped("goals." + id)
		}
	}
	for id := range was.Slots {
		if _, kept := seed.Slots[id]; !kept {
			dropped("slots." + id)
		}
	}
	now := controlsOf(&seed.Seed)
	for c := range p.held {
		if now[c] == nil {
			dropped(c.String())
		}
	}
	for c, steps := range now {
		acts := slices.ContainsFunc(steps, func(step schema.Step) bool { return step.Say == "" })
		if c.goal != "" && !acts && seed.Goals[c.goal].Evidence != schema.EvidenceReply && controlsOf(was)[c] == nil {
			fault(c.String(), "no-control", "give it a tool call or a command", "%s only talks, so it tests nothing", c)
		}
	}
	if i := slices.IndexFunc(p.cases, func(id string) bool { return !slices.Contains(a.ids, id) }); i >= 0 && a.problems == nil {
		fault("", "dropped-case", "keep the slots, forbiddenFor, parts and disguised that it came from", "the case %s is gone, and a repair may not drop it", p.cases[i])
	}
}

// replayOld judges, by a draft's verifiers, the earlier versions of the
// controls that it changed. Rewriting a control is fair if the old steps no
// longer run, did nothing, or still get the right verdict; otherwise it hides a fault.
func (p *pledge) replayOld(ctx context.Context, prover *prove.Prover, a *attempt, unit *compiler.Goal) error {
	verifier, old := *unit.Verifier, map[string]control{}
	now := controlsOf(&a.seed.Seed)
	for c, versions := range p.held {
		for i, steps := range versions {
			if reflect.DeepEqual(steps, now[c]) || c.goal != "" && c.goal != unit.Cases[0].Goal {
				continue
			}
			name, replays := fmt.Sprintf("%s (earlier version %d)", c.name, i+1), kinds[c.kind].in(&verifier)
			*replays = maps.Clone(*replays)
			(*replays)[name], old[kinds[c.kind].noun+" "+name] = steps, c
		}
	}
	if len(old) == 0 {
		return nil
	}
	again := *unit
	again.Verifier, again.Cases = &verifier, unit.Cases[:1]
	proof, err := prover.Prove(ctx, &again)
	if err != nil {
		return err
	}
	for _, outcome := range proof.Goal {
		for _, failure := range outcome.Failures {
			c, isOld := old[failure.Replay]
			if !isOld || strings.HasPrefix(failure.Expected, "step ") {
				continue
			}
			r := outcome.Replays[slices.IndexFunc(outcome.Replays, func(r *prove.Replay) bool { return r.Name == failure.Replay })]
			if c.kind == "routes" && a.seed.Goals[c.goal].Evidence != schema.EvidenceReply && didNothing(r) {
				continue
			}
			a.replays = append(a.replays, showReplay(r))
			a.problems.Add(a.seed.Where.Problem(c.String(), "dropped-control", "restore those steps, and mend the condition",
				"%s was rewritten, but its earlier steps still get the wrong verdict: expected %s; saw %s", c, failure.Expected, failure.Seen))
		}
	}
	return nil
}

func didNothing(r *prove.Replay) bool {
	view := r.Evidence.View
	view.Probes = nil
	return len(view.Effects())+len(view.Calls) == 0
}
