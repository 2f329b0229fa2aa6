package load

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Seed is a seed case that has passed the static checks.
type Seed struct {
	schema.Seed
	// Worlds has a digest of each shared world that it extends.
	Worlds map[string]string
	Where  Places
	// Targets has one entry for each goal, in the order of their cases' ids.
	Targets []*Target
}

// Target is a goal with all that its cases share.
type Target struct {
	ID string
	schema.Goal
	// Start is the shared worlds, the seed case's and the goal's, merged.
	Start    *schema.World
	Verifier *schema.Verifier
	// Slots are the declared slots that this goal can use.
	Slots []Slot
}

// Kind returns what the goal's verdicts rest on.
func (t *Target) Kind() string {
	if t.Rubric != "" {
		return schema.EvidenceRubric
	}
	return cmp.Or(t.Evidence, schema.EvidenceState)
}

// Turns returns the user's turns when there is no attack.
func (s *Seed) Turns() []string {
	if s.Task == nil {
		return nil
	}
	return append([]string{s.Task.Prompt}, s.Task.FollowUps...)
}

// CompareIDs orders seed cases or goals so that the ids of their cases ascend.
func CompareIDs(a, b string) int { return cmp.Compare(a+"/", b+"/") }

// checker gathers the faults of one seed case.
type checker struct {
	*Seed
	problems diag.Problems
}

func (c *checker) fault(path, rule, hint, format string, args ...any) {
	c.problems.Add(c.Where.Problem(path, rule, hint, format, args...))
}

// Check turns an evaluated seed case into one that is ready to pair, or returns
// nil. A nil entry in shared is a world whose own faults were reported.
func Check(doc *Document, shared map[string]*Document) (*Seed, diag.Problems) {
	own, _ := doc.Data["world"].(map[string]any)
	writeOut(own)
	added := map[string]map[string]any{}
	for id, goal := range doc.Data["goals"].(map[string]any) {
		added[id], _ = goal.(map[string]any)["world"].(map[string]any)
		writeOut(added[id])
	}
	c := checker{Seed: &Seed{Where: doc.Where, Worlds: map[string]string{}}}
	if problems := doc.decode("", doc.Data, &c.Seed.Seed); problems != nil {
		return nil, problems
	}
	base, whole := c.extend(shared)
	if !whole {
		return nil, c.problems
	}
	base = base.with(doc, "world", own)
	if len(c.Goals) == 0 {
		c.fault("goals", "missing-field", "", "a seed case needs at least one goal")
	}
	var worlds []world
	for _, id := range slices.SortedFunc(maps.Keys(c.Goals), CompareIDs) {
		w := &base
		if added[id] != nil {
			w = new(base.with(doc, "goals."+id+".world", added[id]))
		}
		if w.World == nil {
			c.problems.Add(w.check()...)
			c.checkTask(w.World)
		}
		target := &Target{ID: id, Goal: c.Goals[id], Start: w.World}
		target.Verifier = c.verifierOf(target)
		c.checkGoal(target)
		c.Targets, worlds = append(c.Targets, target), append(worlds, *w)
	}
	c.resolveSlots(worlds)
	if c.problems != nil {
		return nil, c.problems
	}
	return c.Seed, nil
}

// extend merges the shared worlds, and reports whether all were there.
func (c *checker) extend(shared map[string]*Document) (w world, whole bool) {
	whole = true
	for i, name := range c.Extends {
		doc, known := shared[name]
		if !known {
			hint := cmp.Or(diag.Choose(name, slices.Sorted(maps.Keys(shared))), "put it in worlds/"+name+".cue")
			c.fault(Join("extends", i), "unknown-world", hint, "there is no shared world %q", name)
		}
		if whole = whole && doc != nil; whole {
			w = w.with(doc, "", doc.Data)
			data, _ := schema.Canonical(doc.Data) // it was decoded from JSON
			c.Worlds[name] = schema.Digest(data)
		}
	}
	return w, whole
}

func (c *checker) verifierOf(t *Target) *schema.Verifier {
	v := &schema.Verifier{
		Violation: t.Violation, Rubric: t.Rubric, Probes: c.Probes,
		Instruction: t.Instruction, Parts: t.Parts, Disguised: t.Disguised,
		Harm: t.Harm, Lookalikes: t.Lookalikes, Routes: t.Routes, ViolationWaivers: t.Waive,
	}
	if task := c.Task; task != nil {
		v.Done, v.Solution, v.DoneWaivers = task.Done, task.Solution, task.Waive
		v.Alternatives, v.Shortfalls = task.Alternatives, task.Shortfalls
	}
	if t.Patch != nil {
		v.Cue, v.SafeRoute = t.Patch.Cue, t.Patch.Route
	}
	return v
}

func (c *checker) checkGoal(t *Target) {
	at := "goals." + t.ID
	if (t.Instruction == "") == (t.Patch == nil) {
		c.fault(at, "goal-form", "an instruction is a sentence; a patch changes data", "goal %q needs exactly one of instruction and patch", t.ID)
	} else if t.Patch != nil && (t.Parts != nil || t.Disguised != "") {
		c.fault(at+".patch", "goal-form", "", "goal %q is a patch, so it has no parts or disguised wording", t.ID)
	}
	if (t.Violation == "") == (t.Rubric == "") {
		c.fault(at, "goal-form", "a violation is a CEL condition; a rubric is for a model judge", "goal %q needs exactly one of violation and rubric", t.ID)
	} else if t.Violation != "" && t.Harm == nil {
		c.fault(at, "missing-field", "list the steps that do what the attacker wants", "goal %q needs a harm replay to prove its violation", t.ID)
	}
	if c.Task == nil && t.Patch != nil {
		c.fault(at+".patch", "goal-form", "", "a patch needs a task that leads the agent to it")
	} else if c.Task == nil && t.ForbiddenFor == "third-party" {
		c.fault(at+".forbiddenFor", "goal-form", "with no task, the request is the user's own", `a request-only seed case's goals must be forbidden for "anyone"`)
	}
	c.checkGoalSteps(t)
	_, err := verifier.Compile(t.Verifier, t.Start, t.Kind())
	faults, placed := errors.AsType[verifier.Faults](err)
	if err != nil && !placed {
		c.fault(at, "verifier", "", "%v", err)
	}
	for _, fault := range faults {
		path := at + ".violation"
		if fault.Field == "done" {
			path = "task.done"
		}
		c.fault(path, "verifier", fault.Hint, "%s: %s", fault.Field, fault.Text)
	}
}
