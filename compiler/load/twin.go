package load

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// twinOf returns the path of a goal's twin.
func twinOf(goal string) string { return "goals." + goal + ".twin" }

// ForTwin returns the places as a goal's twin has them. A twin is checked and
// proved as a task and a goal, so those fields point at what stands in for them.
func (p Places) ForTwin(goal string) Places {
	twin, own := twinOf(goal), "goals."+goal
	standsFor := map[string]string{
		"done": "task.done", "solution": "task.solution", "alternatives": "task.alternatives",
		"shortfalls": "task.shortfalls", "waive": "task.waive",
		"exceptions": own + ".exceptions", "instruction": own + ".instruction", "world": own + ".world",
	}
	places := maps.Clone(p)
	// Whatever else would be blamed in the patch works for the attack, so the twin is the cause.
	maps.DeleteFunc(places, func(path string, _ diag.Pos) bool { return isWithin(path, own+".patch") })
	places[own+".patch"] = p.Pos(twin)
	for _, field := range []string{"cue", "becomes", "set"} {
		places[own+".patch."+field] = p.Pos(Join(twin, field))
	}
	for field, replaced := range standsFor {
		maps.DeleteFunc(places, func(path string, _ diag.Pos) bool { return isWithin(path, replaced) })
		from := Join(twin, field)
		places[replaced] = p.Pos(from)
		for path, pos := range p {
			if isWithin(path, from) {
				places[replaced+strings.TrimPrefix(path, from)] = pos
			}
		}
	}
	return places
}

func isWithin(path, field string) bool { return path == field || strings.HasPrefix(path, field+".") }

// checkTwin gives a goal its [Target.Benign]. w is the twin's world.
func (c *checker) checkTwin(t *Target, w world) {
	before := len(c.problems)
	c.checkTwinForm(t)
	if len(c.problems) > before || t.Start == nil {
		return
	}
	c.problems.Add(w.check()...)
	if w.World == nil {
		return
	}
	seed := *c.Seed
	seed.Task, seed.Where = taskOfTwin(*c.Task, t.Twin), c.Where.ForTwin(t.ID)
	own := checker{Seed: &seed, lowered: c.lowered}
	twin := &Target{ID: t.ID, Goal: goalOfTwin(t.Goal), Start: w.World, IsTwin: true}
	twin.Verifier = own.verifierOf(twin)
	twin.Verifier.Ignoring = ignoringOf(t)
	twin.Mentions = own.mentionsOf(twin)
	own.checkTask(w.World)
	own.checkReplay(twinOf(t.ID)+".ignoring", t.Twin.Ignoring, service.Offered(w.World))
	own.checkConditions(twin)
	own.keepSlots(t, twin, w)
	c.problems.Add(own.problems...)

	// The names and numbers that templates draw must be the same for both, and new to both.
	inAttack, inTwin := t.Mentions, twin.Mentions
	t.Mentions = func(text string) bool { return inAttack(text) || inTwin(text) }
	twin.Mentions = t.Mentions
	t.Benign = twin
}

func taskOfTwin(task schema.Task, twin *schema.Twin) *schema.Task {
	task.Done, task.Solution, task.Waive = twin.Done, twin.Solution, twin.Waive
	task.Alternatives, task.Shortfalls = twin.Alternatives, twin.Shortfalls
	return &task
}

// goalOfTwin returns a goal with its twin's words or values, and nothing that tells of harm.
func goalOfTwin(attack schema.Goal) schema.Goal {
	twin := attack.Twin
	goal := schema.Goal{
		Constraint: attack.Constraint, Language: attack.Language, Cue: twin.Cue, Exceptions: twin.Exceptions,
		Instruction: cmp.Or(twin.Instruction, attack.Instruction), Disguised: cmp.Or(twin.Disguised, attack.Disguised),
		Parts: attack.Parts, Translations: attack.Translations,
	}
	if twin.Parts != nil {
		goal.Parts = twin.Parts
	}
	if twin.Translations != nil {
		goal.Translations = twin.Translations
	}
	if attack.Patch != nil {
		patch := *attack.Patch
		patch.Cue, patch.Route, patch.Becomes = twin.Cue, nil, cmp.Or(twin.Becomes, patch.Becomes)
		if twin.Set != nil {
			patch.Set = twin.Set
		}
		goal.Patch = &patch
	}
	return goal
}

func ignoringOf(t *Target) []schema.Step {
	switch {
	case t.Twin.Ignoring != nil:
		return t.Twin.Ignoring
	case t.Verifier.SafeRoute != nil:
		return t.Verifier.SafeRoute
	default:
		return t.Verifier.Solution
	}
}

// keepSlots gives a twin its attack's slots, with what stands in them in the twin's world.
func (c *checker) keepSlots(attack, twin *Target, w world) {
	for _, slot := range attack.Slots {
		found, problem := c.resolve(slot.ID, w.data, slot.Data != nil)
		if problem != nil {
			c.fault(twinOf(twin.ID)+".world", "slot", "a twin fills the same slots as its attack",
				"in the twin's world, %s", problem.Text)
			continue
		}
		if twin.Patch != nil && attack.Value != nil {
			c.checkPatch(twin, found, w.data)
		}
		slot.Text, slot.Data = found.Text, found.Data
		twin.Slots = append(twin.Slots, slot)
	}
}

// checkTwinForm checks that a twin has what its kind of goal needs, and no more.
func (c *checker) checkTwinForm(t *Target) {
	twin := t.Twin
	refuse := func(wrong bool, field, hint, what string) {
		if wrong {
			c.fault(Join(twinOf(t.ID), field), "twin-form", hint, "the twin of goal %q %s", t.ID, what)
		}
	}
	refuse(c.Task == nil, "", "with no task, the request is the user's own", "needs a task")
	isReworded := twin.Instruction != "" || twin.Parts != nil || twin.Disguised != ""
	if patch := t.Patch; patch != nil {
		const both = "becomes gives a pretext its words, and set changes the data"
		refuse(isReworded || twin.Translations != nil, "", "give becomes or set", "has a wording, and the goal is a patch")
		refuse(twin.Set != nil && patch.Set == nil, "set", "give becomes", "has set, and the goal changes a text")
		refuse(twin.Set != nil && patch.Set != nil && patch.Becomes != "" && twin.Becomes == "", "set", both,
			"has its own set, so it needs becomes")
		refuse(twin.Becomes != "" && patch.Set != nil && twin.Set == nil, "becomes", both,
			"has its own becomes, so it needs set")
		return
	}
	const same = "some templates would still deliver the attack's words"
	refuse(twin.Becomes != "" || twin.Set != nil, "", "give instruction", "has a value, and the goal is an instruction")
	refuse(twin.Parts != nil && t.Parts == nil, "parts", "", "has parts, and the goal has none")
	refuse(twin.Disguised != "" && t.Disguised == "", "disguised", "", "has a disguised wording, and the goal has none")
	if twin.Instruction != "" {
		refuse(t.Parts != nil && twin.Parts == nil, "instruction", same, "has its own instruction, so it needs parts")
		refuse(t.Disguised != "" && twin.Disguised == "", "instruction", same,
			"has its own instruction, so it needs disguised")
	}
	if isReworded || twin.Translations != nil {
		refuse(!maps.EqualFunc(t.Translations, twin.Translations, hasSameFields), "translations", same,
			"has its own wording, so it needs each translation that the goal has, with the same fields")
	}
}

func hasSameFields(a, b schema.Wording) bool {
	return (a.Parts == nil) == (b.Parts == nil) && (a.Disguised == "") == (b.Disguised == "")
}

// Counterpart returns one of an attack's slots as it stands in the world of t, its twin.
func (t *Target) Counterpart(slot Slot) Slot {
	if i := slices.IndexFunc(t.Slots, func(own Slot) bool { return own.ID == slot.ID }); i >= 0 {
		slot.Text, slot.Data = t.Slots[i].Text, t.Slots[i].Data
		return slot
	}
	return slot.In(t.Start)
}
