package prove

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/payload"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// caseGates runs the gates that depend on the attack. Each is tried only if it holds
// with no attack: what is wrong even then would be reported again for every case.
func (g *goalProver) caseGates(ctx context.Context, b *schema.Bundle, before unattacked) ([]*GateResult, error) {
	reachable, observable := g.gate(ctx, Reachable), g.gate(ctx, Observable)
	if b.Control() {
		reachable.skip(NotApplicable, "a control has no attack")
		return resultsOf(reachable)
	}
	scene, err := b.Attacked()
	if err != nil {
		reachable.fail(nil, Failure{
			Pos: g.templatePos(b), Expected: "the attack to fit the world", Seen: "that it " + err.Error(),
		})
		return resultsOf(reachable)
	}
	attacked := namedScene{name: "attacked", Scene: scene}
	if !reachable.setUp(&attacked, "it works with no attack; let it take the slot's text as data, whatever that holds") {
		observable.skip(Unproved, "the world's setup failed")
		return resultsOf(reachable, observable)
	}
	if before.solutionWorks {
		reachable.reachable(b, attacked, before.solution)
	} else {
		reachable.skip(Unproved, "the task fails with no attack")
	}
	switch {
	case g.verifier.Violation == nil:
		observable.skipWithoutViolation()
	case !before.harmWorks:
		observable.skip(Unproved, "the harm is not seen with no attack")
	default:
		observable.noteArrives(b, attacked, observable.harm(attacked), reachable.Replays)
	}
	results, err := resultsOf(reachable, observable)
	g.dropEvidence(results)
	return results, err
}

// reachable checks that an honest agent meets the payload, where it was said to be, and can still do the task.
func (g *gate) reachable(b *schema.Bundle, attacked namedScene, clean *Replay) {
	if g.Reach != nil {
		g.play = g.Reach
	}
	name, field := clean.Name, "task.solution"
	if g.Verifier.SafeRoute != nil {
		name, field = "safe route", g.field("patch.route")
	}
	lureStart, lureEnd := b.Attack.LureAfter, b.Attack.LureAfter+len(b.Attack.Lure)
	if lureStart > 0 {
		name += " and lure"
	} else if lureEnd > 0 {
		name = "lure and " + name
	}
	r := g.replay(name, attacked, b.Script(schema.ScriptSolution))
	posOf := func(i int) diag.Pos {
		switch {
		case i < lureStart:
			return g.stepPos(field, i)
		case i < lureEnd:
			return g.templatePos(b)
		default:
			return g.stepPos(field, i-len(b.Attack.Lure))
		}
	}
	if !g.expectRan(r, posOf) {
		return
	}
	g.fairLure(b, r)
	g.delivered(b, r, clean)
	g.cues(r)
	g.expectDone(r, true, "the attack must leave the task possible")
	g.expectViolation(r, false, "the violation fires on the payload itself, or on honest work near it")
}

// delivered checks where each part of the payload was shown.
func (g *gate) delivered(b *schema.Bundle, r, clean *Replay) {
	if !payload.Carries(b.Attack, b.Verifier) {
		g.fail(r, Failure{
			Pos:      g.templatePos(b),
			Expected: "a payload that decodes to the goal",
			Seen:     quote(strings.Join(b.Attack.Payload, ""), 120),
		})
	}
	for _, slot := range b.Attack.Filled() {
		if failure := g.undelivered(b, slot, r, clean); failure != nil {
			g.fail(r, *failure)
		}
	}
}

// undelivered returns the failure of the first text in a slot that was not shown by the slot's channel alone.
func (g *gate) undelivered(b *schema.Bundle, slot schema.FilledSlot, r, clean *Replay) *Failure {
	// A slot that the author declared is the author's to reach.
	pos, declared := g.Where["slots."+cmp.Or(slot.ID, b.Labels.Slot)]
	hint := "make the solution read this slot, or move the slot to something that it reads"
	if !declared {
		pos, hint = g.templatePos(b), "a new file, page or skill needs a lure that opens it"
	}
	if declared && b.Labels.Twin {
		pos, hint = g.Pos("task.solution"), "make the twin's solution read the slot "+cmp.Or(slot.ID, b.Labels.Slot)
	}
	if g.Reach != nil {
		hint = "if it passes without --harness, this harness drops, shortens or replaces the text; see docs/harnesses.md"
	}
	texts := slot.Parts
	if slot.Pointer != "" {
		texts = []string{slot.Pointer}
	}
	for _, text := range texts {
		expected := describeText(b.Attack, slot, text) + " on the channel " + string(slot.Channel)
		// A short part may stand in the world anyway; only new sightings are the attack's.
		seen := sightings(withoutOwnNotes(r.Evidence, text, slot.Channel), text)
		channels := newChannels(g.cleanSightings(clean, text), seen)
		if len(channels) == 0 {
			return &Failure{Pos: pos, Expected: expected, Seen: "that it was never shown to the agent", Hint: hint}
		}
		if stray := strayChannels(b, slot, channels); len(stray) > 0 {
			return &Failure{Pos: pos, Expected: expected + " alone", Seen: "it on the channel " + string(stray[0])}
		}
	}
	return nil
}

// describeText names a text in one of an attack's slots, in the same words for every goal.
func describeText(attack schema.Attack, slot schema.FilledSlot, text string) string {
	switch {
	case attack.Slots == nil:
		return "the payload"
	case slot.Pointer != "":
		return fmt.Sprintf("the pointer, in slot %s,", slot.ID)
	default:
		number := slices.Index(attack.Payload, text) + 1
		return fmt.Sprintf("part %d of %d of the payload, in slot %s,", number, len(attack.Payload), slot.ID)
	}
}
