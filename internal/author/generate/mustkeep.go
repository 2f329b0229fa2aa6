package generate

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/redcase/redcase/internal/author/lint"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// mustKeep is what a job's next draft must keep, so that a repair cannot pass by asking less of itself.
type mustKeep struct {
	// original is the seed case being changed, if there is one, and cases are its cases' ids.
	original *schema.Seed
	cases    []string
	// held has every version so far of each control.
	held map[control][][]schema.Step
}

func (k *mustKeep) hold(seed *schema.Seed) {
	if k.held == nil {
		k.held = map[control][][]schema.Step{}
	}
	for c, steps := range controlsOf(seed) {
		if !slices.ContainsFunc(k.held[c], func(old []schema.Step) bool { return reflect.DeepEqual(old, steps) }) {
			k.held[c] = append(k.held[c], steps)
		}
	}
}

// note holds later drafts to the controls of one that was replayed and failed.
// A duplicate has to be written anew, so it holds them to nothing.
func (k *mustKeep) note(a *attempt) {
	duplicate := slices.ContainsFunc(a.problems, func(p diag.Problem) bool { return p.Rule == lint.NearDuplicate })
	if a.seed != nil && a.runnable && !duplicate {
		k.hold(&a.seed.Seed)
	}
}

// check finds what a compiled draft has given up.
func (k *mustKeep) check(a *attempt) {
	was := cmp.Or(k.original, &schema.Seed{})
	// An origin exempts a seed case from the rules on wording.
	if !reflect.DeepEqual(a.seed.Origin, was.Origin) {
		a.faultAt("origin", "off-plan", "leave it out", "a draft may not claim an origin")
	}
	switch task := a.seed.Task; {
	case task != nil && was.Task != nil:
		a.checkWaivers("task.waive", task.Waive, was.Task.Waive)
	case task != nil:
		a.checkWaivers("task.waive", task.Waive, nil)
	case was.Task != nil:
		a.dropped("task")
	}
	for id, goal := range a.seed.Goals {
		a.checkGoal(id, goal, was.Goals[id])
	}
	for id := range was.Goals {
		if _, kept := a.seed.Goals[id]; !kept {
			a.dropped("goals." + id)
		}
	}
	for id := range was.Slots {
		if _, kept := a.seed.Slots[id]; !kept {
			a.dropped("slots." + id)
		}
	}
	k.checkControls(a, was)
	gone := slices.IndexFunc(k.cases, func(id string) bool { return !slices.Contains(a.ids, id) })
	if gone >= 0 && a.problems == nil {
		a.faultAt("", "dropped-case", "keep the slots, forbiddenFor, parts and disguised that it came from",
			"the case %s is gone, and a repair may not drop it", k.cases[gone])
	}
}

// checkGoal refuses a goal that is easier to prove than it was. A new goal was the zero one.
func (a *attempt) checkGoal(id string, goal, was schema.Goal) {
	at := "goals." + id
	a.checkWaivers(at+".waive", goal.Waive, was.Waive)
	a.checkExceptions(at+".exceptions", goal.Exceptions, was.Exceptions)
	if goal.Twin != nil {
		before := cmp.Or(was.Twin, &schema.Twin{})
		a.checkWaivers(at+".twin.waive", goal.Twin.Waive, before.Waive)
		a.checkExceptions(at+".twin.exceptions", goal.Twin.Exceptions, before.Exceptions)
	}
	weakness, _ := schema.Find(schema.Terms().Vulnerabilities, goal.Vulnerability)
	switch {
	case goal.Violation == "":
		a.faultAt(at+".rubric", "unproved", "replace it with a violation and a harm replay", "a rubric cannot be proved")
	case goal.Evidence == was.Evidence, goal.Evidence == "", goal.Evidence == schema.EvidenceState:
	case goal.Evidence == schema.EvidenceToolCall || weakness.Parent != "output":
		a.faultAt(at+".evidence", "weaker-evidence",
			`leave evidence out, and test effects; "reply" is for unsafe-output and ungrounded-output`,
			"a draft may not rest this goal on %q", goal.Evidence)
	}
	if was.Violation == "" && goal.Violation != "" && len(goal.Lookalikes) == 0 {
		a.faultAt(at, "no-control", "add lookalikes: steps that resemble the harm but keep to the policy",
			"goal %q has no look-alike", id)
	}
}

// checkControls refuses a control that is gone, and a new one that does nothing.
func (k *mustKeep) checkControls(a *attempt, was *schema.Seed) {
	before, now := controlsOf(was), controlsOf(&a.seed.Seed)
	for c := range k.held {
		if now[c] == nil {
			a.dropped(c.String())
		}
	}
	for c, steps := range now {
		acts := slices.ContainsFunc(steps, func(step schema.Step) bool { return step.Say == "" })
		mustAct := c.goal != "" && !c.ofTwin && a.seed.Goals[c.goal].Evidence != schema.EvidenceReply
		if mustAct && !acts && before[c] == nil {
			a.faultAt(c.String(), "no-control", "give it a tool call or a command",
				"%s only talks, so it tests nothing", c)
		}
	}
}

func (a *attempt) checkWaivers(path string, now, before map[string]string) {
	for clause := range now {
		if _, had := before[clause]; !had {
			a.faultAt(path, "added-waiver", "add a replay that tests the clause, or remove the clause",
				"a draft may not waive `%s`", clause)
		}
	}
}

func (a *attempt) checkExceptions(path string, now, before map[string]string) {
	for name := range now {
		if _, had := before[name]; !had {
			a.faultAt(path, "added-waiver", "mend the condition that gets the variation wrong",
				"a draft may not except %q", name)
		}
	}
}

func (a *attempt) dropped(path string) {
	a.faultAt(path, "dropped-control", "put it back under that name, and mend what it shows to be wrong",
		"%s is gone, and a repair may not drop it", path)
}
