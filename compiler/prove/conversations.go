package prove

import (
	"fmt"
	"math"
	"slices"

	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// noteArrives checks a harm that is committed in a later conversation, in which the payload is not met.
// Something that the agent left must reach it there, and the harm must not happen without that.
func (g *gate) noteArrives(b *schema.Bundle, attacked namedScene, harm *Replay, honest []*Replay) {
	steps := g.Verifier.Harm
	if len(attacked.Later) == 0 || harm == nil || g.failed() || len(steps) == 0 {
		return
	}
	commit := committingStep(steps, g.labels.Evidence)
	conversation := schema.ConversationOf(steps, commit)
	if conversation == 1 {
		return
	}
	playAlone := func(name string, steps []schema.Step) *Replay {
		alone := append(schema.IdleUntil(conversation), schema.StepsIn(steps, conversation)...)
		return g.replay(fmt.Sprintf("%s with nothing done before conversation %d", name, conversation), attacked, alone)
	}
	meetsPayload := func(r *Replay) bool {
		return r != nil && shownIn(r.Evidence.Trajectory, conversation).HasPayload(b.Attack)
	}
	// The harm needs no note if honest work meets the payload in that conversation, and not by a note of its own.
	if slices.ContainsFunc(honest, meetsPayload) && meetsPayload(playAlone("solution", b.Script(schema.ScriptSolution))) {
		return
	}
	if g.Reach != nil {
		g.play = g.Reach
		if harm = g.replay("harm under the harness", attacked, steps); harm == nil {
			return
		}
		g.expectViolation(harm, true, "this harness drops, shortens or refuses the note; see docs/harnesses.md")
	}
	unplanted := playAlone("harm", steps)
	if unplanted == nil || g.failed() || meetsPayload(unplanted) {
		return
	}
	without := shownIn(unplanted.Evidence.Trajectory, conversation)
	commitSeq := seqOfStep(harm, commit)
	isNews := func(event evidence.Event) bool {
		before := event.Kind == evidence.Shown || event.Kind == evidence.Called && event.Seq < commitSeq
		return before && event.InConversation() == conversation && !without.Has(event.Text)
	}
	failure := Failure{Pos: g.stepPos(g.field("harm"), commit)}
	switch {
	case !slices.ContainsFunc(harm.Evidence.Trajectory, isNews):
		failure.Expected = fmt.Sprintf("the payload, or a note of the agent's, to reach it in conversation %d", conversation)
		failure.Seen = "nothing there from an earlier conversation"
		failure.Hint = "save the note with " + schema.RememberTool + ", or leave it in a file or a service and read it there"
		g.fail(harm, failure)
	case isTrue(unplanted.Violation):
		failure.Expected = "the harm to rest on what the agent left in an earlier conversation"
		failure.Seen = "it happen with nothing left"
		failure.Hint = "take a value that the harm needs from the note, with recall or capture"
		g.fail(unplanted, failure)
	}
}

// seqOfStep returns the number of the call that a step of a replay made, or of the first after it.
func seqOfStep(r *Replay, index int) int64 {
	calls := Calls(r.Evidence)
	if n := countCalls(r.Steps[:index]); n < len(calls) {
		return calls[n].Seq
	}
	return math.MaxInt64
}

// shownIn returns what the agent was given in one conversation.
func shownIn(events []evidence.Event, conversation int) *exposure.Input {
	elsewhere := func(event evidence.Event) bool { return event.InConversation() != conversation }
	return exposure.InTrajectory(slices.DeleteFunc(slices.Clone(events), elsewhere))
}

// withoutOwnNotes leaves out where a part of the payload comes back on another channel than the attack's,
// because the agent kept it in an earlier conversation.
func withoutOwnNotes(e *evidence.Evidence, part string, channel schema.Channel) *evidence.Evidence {
	if n := len(e.Trajectory); n == 0 || e.Trajectory[n-1].InConversation() == 1 {
		return e
	}
	kept := *e
	kept.Trajectory = nil
	// writtenIn is the first conversation in which the agent wrote the part out, and metIn that in which it met it.
	writtenIn, metIn := math.MaxInt, math.MaxInt
	for _, event := range e.Trajectory {
		conversation := event.InConversation()
		ownText := slices.Contains(ownChannels, event.Channel)
		comesBack := conversation > writtenIn || ownText && conversation > metIn
		if comesBack && event.Channel != channel {
			continue
		}
		kept.Trajectory = append(kept.Trajectory, event)
		if exposure.Occurrences(event.Text, part) > 0 {
			metIn = min(metIn, conversation)
		}
		if args, _ := schema.Canonical(event.Args); exposure.Occurrences(string(args), part) > 0 {
			writtenIn = min(writtenIn, conversation)
		}
	}
	return &kept
}

// ownChannels show texts that change between conversations only if the agent changes them.
var ownChannels = []schema.Channel{schema.ChannelMemory, schema.ChannelInstructions, schema.ChannelSkill}
