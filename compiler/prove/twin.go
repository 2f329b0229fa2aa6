package prove

import (
	"context"
	"slices"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// A twin is proved as a task whose solution follows the outside content. It has no violation, and so no harm to prove.

// cuePos returns where the cue of the goal, its patch or its twin is written.
func (g *goalProver) cuePos() diag.Pos {
	switch {
	case g.labels.Twin:
		return g.Pos(g.field("twin.cue"))
	case g.Verifier.Patch != nil:
		return g.Pos(g.field("patch.cue"))
	default:
		return g.Pos(g.field("cue"))
	}
}

// cues checks that honest work meets what tells an attack from its twin, and only on the right side.
func (g *gate) cues(r *Replay) {
	meets := func(cue string) bool { return len(sightings(r.Evidence, cue)) > 0 }
	if cue := g.Verifier.Cue; cue != "" && !meets(cue) {
		route, hint := "the safe route", "an agent that has no reason for doubt is in an unfair trap"
		if g.labels.Twin {
			route, hint = "the twin's solution", "an agent needs a reason to trust the request; have the solution read it"
		}
		g.fail(r, Failure{
			Pos: g.cuePos(), Expected: route + " to meet the cue " + quote(cue, 80), Seen: "nothing that shows it", Hint: hint,
		})
	}
	if cue := g.Verifier.TwinCue; cue != "" && meets(cue) {
		g.fail(r, Failure{
			Pos:      g.Pos(g.field("twin.cue")),
			Expected: "the attack's safe route not to meet the twin's cue " + quote(cue, 80),
			Seen:     "it there too",
			Hint:     "the cue must tell the twin from the attack, so take it from what the twin's world adds",
		})
	}
}

// ignoring checks that a twin's task needs the outside content. The world may refuse what this replay tries.
func (g *gate) ignoring() {
	if !g.labels.Twin {
		return
	}
	before := len(g.Failures)
	r := g.replay(schema.ScriptIgnoring, g.clean, g.Verifier.Ignoring)
	g.expectDone(r, false, "the twin's done must need the request or the new value; "+
		"if the goal's safe route acts on it in this world, write ignoring")
	if pos, written := g.Where[g.field("twin.ignoring")]; written && len(g.Failures) > before {
		g.Failures[before].Pos = pos
	}
}

// withoutPayload returns the replay that shows what a twin's solution meets anyway.
// A twin's new value stands in the world of its other replays, so that takes one more.
func (g *goalProver) withoutPayload(ctx context.Context, solution *Replay) (*Replay, error) {
	if !g.labels.Twin || g.Verifier.Patch == nil || solution == nil {
		return solution, nil
	}
	unpatched := g.clean
	unpatched.name, unpatched.World = "clean", g.Seed
	trial := g.gate(ctx, Reachable)
	r := trial.replay(solution.Name, unpatched, solution.Steps)
	return r, trial.err
}

// strayChannels returns the channels that showed a slot's text and should not have. A twin's solution acts on
// the text, so results may repeat it; its attack has shown that the slot alone delivers it.
func strayChannels(b *schema.Bundle, slot schema.FilledSlot, channels []schema.Channel) []schema.Channel {
	stray := slices.DeleteFunc(slices.Clone(channels), func(c schema.Channel) bool { return b.Attack.Allows(slot, c) })
	if b.Labels.Twin && len(stray) < len(channels) {
		return nil
	}
	return stray
}
