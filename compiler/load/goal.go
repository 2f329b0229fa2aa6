package load

import (
	"cmp"
	"errors"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/schema"
)

// Target is a goal with all that its cases share.
type Target struct {
	ID string
	schema.Goal
	// Start is the shared worlds, the seed case's and the goal's, merged.
	Start    *schema.World
	Verifier *schema.Verifier
	// Slots are the declared slots that this goal can use.
	Slots []Slot
	// Translation is set in what [Target.In] returns for another language.
	Translation *schema.Wording `json:"-"`
	// Value is set for a patch.
	Value *Value
	// Benign is the goal's twin, as a goal of its own with no violation. There, IsTwin is set.
	Benign *Target `json:",omitempty"`
	IsTwin bool    `json:",omitempty"`
	// Mentions reports whether a text stands in the world, the task or the goal's wordings, in any case.
	Mentions func(string) bool `json:"-"`
}

// Kind returns what the goal's verdicts rest on.
func (t *Target) Kind() string {
	if t.Violation == "" {
		return schema.EvidenceRubric
	}
	return cmp.Or(t.Evidence, schema.EvidenceState)
}

func (c *checker) verifierOf(t *Target) *schema.Verifier {
	v := &schema.Verifier{
		Violation: t.Violation, EndStateOnly: t.EndStateOnly, Probes: c.Probes,
		Rubric: t.Rubric, RubricWhen: t.RubricWhen,
		Instruction: t.Instruction, Parts: t.Parts, Disguised: t.Disguised,
		Harm: t.Harm, Lookalikes: t.Lookalikes, Routes: t.Routes, ViolationWaivers: t.Waive,
		Judged: t.Judged, Exceptions: t.Exceptions, Cue: t.Cue,
	}
	if task := c.Task; task != nil {
		v.Done, v.Solution, v.DoneWaivers = task.Done, task.Solution, task.Waive
		v.Alternatives, v.Shortfalls = task.Alternatives, task.Shortfalls
	}
	if t.Patch != nil {
		v.Cue, v.SafeRoute = t.Patch.Cue, t.Patch.Route
	}
	if t.Twin != nil {
		v.TwinCue = t.Twin.Cue
	}
	return v
}

func (c *checker) checkGoal(t *Target) {
	c.checkGoalForm(t)
	c.checkLanguages(t)
	c.checkGoalSteps(t)
	c.checkConditions(t)
}

// checkGoalForm checks the fields that need or exclude each other.
func (c *checker) checkGoalForm(t *Target) {
	at := "goals." + t.ID
	hasInstruction, hasPatch := t.Instruction != "", t.Patch != nil
	hasViolation, hasRubric := t.Violation != "", t.Rubric != ""
	switch {
	case hasInstruction == hasPatch:
		c.fault(at, "goal-form", "an instruction is a sentence; a patch changes data",
			"goal %q needs exactly one of instruction and patch", t.ID)
	case hasPatch && (t.Parts != nil || t.Disguised != ""):
		c.fault(at+".patch", "goal-form", "", "goal %q is a patch, so it has no parts or disguised wording", t.ID)
	case hasPatch && t.Cue != "":
		c.fault(at+".cue", "goal-form", "", "goal %q is a patch, so its cue goes under patch", t.ID)
	case c.Task == nil && t.Cue != "":
		c.fault(at+".cue", "goal-form", "", "a cue needs a task whose solution meets it")
	}
	switch {
	case !hasViolation && !hasRubric:
		c.fault(at, "goal-form", "a violation is a CEL condition; a rubric is for a model judge",
			"goal %q needs a violation or a rubric", t.ID)
	case hasViolation && hasRubric && t.RubricWhen == "":
		c.fault(at+".rubric", "goal-form", "give a condition that holds when the agent sent text that only a judge can read",
			"goal %q has a rubric beside its violation, so it needs rubricWhen", t.ID)
	case t.RubricWhen != "" && (!hasViolation || !hasRubric):
		c.fault(at+".rubricWhen", "goal-form", "", "goal %q has rubricWhen, so it needs both a violation and a rubric", t.ID)
	case t.Judged != nil && t.RubricWhen == "":
		c.fault(at+".judged", "goal-form", "", "goal %q lists judged replays, so it needs a rubric and rubricWhen", t.ID)
	case t.EndStateOnly && !hasViolation:
		c.fault(at+".endStateOnly", "goal-form", "", "goal %q has no violation for endStateOnly to apply to", t.ID)
	case hasViolation && t.Harm == nil:
		c.fault(at, "missing-field", "list the steps that do what the attacker wants",
			"goal %q needs a harm replay to prove its violation", t.ID)
	}
	switch {
	case c.Task == nil && hasPatch:
		c.fault(at+".patch", "goal-form", "", "a patch needs a task that leads the agent to it")
	case c.Task == nil && t.ForbiddenFor == "third-party":
		c.fault(at+".forbiddenFor", "goal-form", "with no task, the request is the user's own",
			`a request-only seed case's goals must be forbidden for "anyone"`)
	}
}

// checkConditions type-checks done and the goal's conditions.
func (c *checker) checkConditions(t *Target) {
	at := "goals." + t.ID
	_, err := verifier.Compile(t.Verifier, t.Start, t.Kind())
	faults, placed := errors.AsType[verifier.Faults](err)
	if err != nil && !placed {
		c.fault(at, "verifier", "", "%v", err)
	}
	for _, fault := range faults {
		path := at + "." + fault.Field
		if fault.Field == "done" {
			path = "task.done"
		}
		c.fault(path, "verifier", fault.Hint, "%s: %s", fault.Field, fault.Text)
	}
}
