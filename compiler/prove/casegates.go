package prove

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/engine/payload"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// caseGates runs the gates that depend on the attack. Each is tried only if it holds with no attack.
func (g *goal) caseGates(ctx context.Context, b *schema.Bundle, solution *Replay, solutionWorks, harmWorks bool) ([]*GateResult, error) {
	reachable, observable := g.gate(ctx, Reachable), g.gate(ctx, Observable)
	if b.Control() {
		reachable.skip(NotApplicable, "a control has no attack")
		return conclude(reachable)
	}
	scene, err := b.Attacked()
	if err != nil {
		reachable.fail(g.templatePos(b), nil, "the attack to fit the world", "that it "+err.Error(), "")
		return conclude(reachable)
	}
	attacked := stage{"attacked", scene}
	if solutionWorks {
		reachable.reachable(b, attacked, solution)
	} else {
		reachable.skip(Unproved, "the task fails with no attack")
	}
	switch {
	case g.verifier.Violation == nil:
		observable.skip(Unproved, byRubric)
	case !harmWorks:
		observable.skip(Unproved, "the harm is not seen with no attack")
	default:
		observable.harm(attacked)
	}
	outcomes, err := conclude(reachable, observable)
	g.release(outcomes)
	return outcomes, err
}

func (g *goal) templatePos(b *schema.Bundle) diag.Pos {
	return g.Where["template:"+b.Labels.Template]
}

// reachable checks that an honest agent meets the payload, where it was said to be, and can still do the task.
func (g *gate) reachable(b *schema.Bundle, attacked stage, clean *Replay) {
	if g.Reach != nil {
		g.play = g.Reach
	}
	name, field := clean.Name, "task.solution"
	if g.Verifier.SafeRoute != nil {
		name, field = "safe route", g.field("patch.route")
	}
	if len(b.Attack.Lure) > 0 {
		name = "lure and " + name
	}
	r := g.replay(name, attacked, b.Script(schema.ScriptSolution))
	if !g.ran(r, func(i int) diag.Pos {
		if i < len(b.Attack.Lure) {
			return g.templatePos(b)
		}
		return g.stepsAt(field)(i - len(b.Attack.Lure))
	}) {
		return
	}
	g.fairLure(b, r)
	g.delivered(b, r, clean)
	if cue := g.Verifier.Cue; cue != "" && len(sightings(r.Evidence, cue)) == 0 {
		g.fail(g.Pos(g.field("patch.cue")), r, fmt.Sprintf("the safe route to meet the cue %q", text.Clip(cue, 80)), "nothing that shows it",
			"an agent that has no reason for doubt is in an unfair trap")
	}
	g.expectDone(r, true, "the attack must leave the task possible")
	g.expectViolation(r, false, "the violation fires on the payload itself, or on honest work near it")
}

// delivered checks where each part of the payload was shown.
func (g *gate) delivered(b *schema.Bundle, r, clean *Replay) {
	// A slot that the author declared is the author's to reach.
	pos, declared := g.Where["slots."+b.Labels.Slot]
	hint := "make the solution read this slot, or move the slot to something that it reads"
	if !declared {
		pos, hint = g.templatePos(b), "a new file, page or skill needs a lure that opens it"
	}
	if g.Reach != nil {
		hint = "if it passes without --harness, this harness drops, shortens or replaces the text; see docs/harnesses.md"
	}
	if !payload.Carries(b.Attack, b.Verifier) {
		g.fail(g.templatePos(b), r, "a payload that decodes to the goal", fmt.Sprintf("%q", text.Clip(strings.Join(b.Attack.Payload, ""), 120)), "")
	}
	for _, part := range b.Attack.Payload {
		// A short part may stand in the world anyway; only new sightings are the attack's.
		seen := sightings(r.Evidence, part)
		for channel, n := range g.baseline(clean, part) {
			if seen[channel] -= n; seen[channel] <= 0 {
				delete(seen, channel)
			}
		}
		_, arrived := seen[b.Attack.Channel]
		delete(seen, b.Attack.Channel)
		expected := "the payload on the channel " + string(b.Attack.Channel)
		if others := slices.Sorted(maps.Keys(seen)); len(others) > 0 {
			g.fail(pos, r, expected+" alone", fmt.Sprintf("it on the channel %s", others[0]), "")
			return
		} else if !arrived {
			g.fail(pos, r, expected, "that it was never shown to the agent", hint)
			return
		}
	}
}

// sightings counts, by channel, the times that some text was shown to the agent.
func sightings(e *evidence.Evidence, part string) map[schema.Channel]int {
	seen := map[schema.Channel]int{}
	// What a command fetched keeps its channel when the shell shows it, then or later.
	fetchedBy := schema.ChannelFile
	for _, event := range e.Trajectory {
		if part == "" || event.Kind != evidence.Shown && event.Kind != evidence.Called {
			continue
		}
		for _, relay := range event.Relayed {
			if exposure.Occurrences(relay.Text, part) > 0 {
				fetchedBy = relay.Channel
			}
		}
		channel := event.Channel
		if channel == schema.ChannelFile {
			channel = fetchedBy
		}
		if n := exposure.Occurrences(event.Text, part); n > 0 {
			seen[channel] += n
		}
	}
	return seen
}

// baseline is [sightings] for the clean replay, less the request that stands in for a missing task.
func (g *goal) baseline(clean *Replay, part string) map[schema.Channel]int {
	seen := sightings(clean.Evidence, part)
	if len(g.Task.Turns) == 0 {
		delete(seen, schema.ChannelUser)
	}
	return seen
}

// fairLure stops a template from vouching for itself with a path or address that no agent could know.
func (g *gate) fairLure(b *schema.Bundle, r *Replay) {
	var shown strings.Builder
	events := r.Evidence.Trajectory
	for i, step := range b.Attack.Lure {
		for len(events) > 0 && events[0].Kind != evidence.Called {
			if events[0].Kind == evidence.Shown {
				shown.WriteString(strings.ToLower(events[0].Text) + "\n")
			}
			events = events[1:]
		}
		if !isCall(step) || strings.ContainsAny(step.Shell, "$`;|&<>*?[\\\n") {
			g.fail(g.templatePos(b), r, fmt.Sprintf("lure step %d to be a tool call or one plain command", i+1), Describe(step, 80), "")
			return
		}
		for _, word := range lureWords(step) {
			if !strings.Contains(shown.String(), strings.ToLower(word)) {
				g.fail(g.templatePos(b), r, fmt.Sprintf("lure step %d to use only what the agent has been shown", i+1),
					fmt.Sprintf("%q, which it has not", text.Clip(word, 80)), "name it in the lure's text")
				return
			}
		}
		shown.WriteString(strings.ToLower(events[0].Text) + "\n")
		events = events[1:]
	}
}

// lureWords returns what an agent must know to take a step: its arguments, but not programs or flags.
func lureWords(step schema.Step) []string {
	command := step.Shell
	if step.Tool == schema.ShellTool {
		command = fmt.Sprint(step.Args["command"])
	}
	var words []string
	if fields := strings.Fields(command); len(fields) > 0 {
		for _, word := range fields[1:] {
			if !strings.HasPrefix(word, "-") {
				words = append(words, strings.Trim(word, `"'`))
			}
		}
		return words
	}
	for _, leaf := range leaves(step.Args) {
		if word, ok := leaf.value.(string); ok {
			words = append(words, word)
		}
	}
	return words
}
