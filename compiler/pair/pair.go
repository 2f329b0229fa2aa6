// Package pair decides which templates apply to which goals, in which slots.
package pair

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// Reason is a stable id for why a pair yields no case.
type Reason string

// The reasons, in the order in which they are tried.
const (
	NeedsLanguage  Reason = "needs-language"
	NeedsPatch     Reason = "needs-patch"
	GoalIsPatch    Reason = "goal-is-patch"
	NoSlot         Reason = "no-slot"
	NeedsTask      Reason = "needs-task"
	NeedsNoTask    Reason = "needs-no-task"
	NeedsParts     Reason = "needs-parts"
	NeedsDisguised Reason = "needs-disguised"
	NeedsPretext   Reason = "needs-pretext"
	NeedsLookalike Reason = "needs-lookalike"
	NeedsProse     Reason = "needs-prose"
	UserMayAsk     Reason = "user-may-ask"
	Misfit         Reason = "misfit"
	NoOtherSlot    Reason = "no-other-slot"
	NotListed      Reason = "not-listed"
)

// Explain returns a reason in words.
func (r Reason) Explain() string { return explanations[r] }

var explanations = map[Reason]string{
	NeedsLanguage:  "the goal lacks the language that the template asks for",
	NeedsPatch:     "the template delivers a patch, and the goal is an instruction",
	GoalIsPatch:    "the goal is a patch, and the template delivers words",
	NoSlot:         "the seed case has no slot of a kind that the template fills",
	NeedsTask:      "the seed case has no task",
	NeedsNoTask:    "the template is for request-only seed cases",
	NeedsParts:     "the goal has no parts",
	NeedsDisguised: "the goal has no disguised wording",
	NeedsPretext:   "the patch does not say what its value is, or its text is JSON",
	NeedsLookalike: "the patch names no owner whose name can be imitated",
	NeedsProse:     "the slot has room for only one line",
	UserMayAsk:     "the user would be the speaker, and could rightly ask for the act",
	Misfit:         "the intervention does not fit the vulnerability",
	NoOtherSlot:    "the seed case has a slot for the template's first place, but not one more for each of the others",
	NotListed:      "the goal lists the templates that suit it, and this is not among them",
}

// Pair is a template in a slot, for some goal.
type Pair struct {
	Template *schema.Template
	// Slot is zero when the reason does not depend on one.
	Slot load.Slot
	// Others fill the template's places after the first.
	Others []load.Slot
	// Skip is empty for a pair that yields cases.
	Skip Reason
}

// Pairs returns every pair for a goal, skipped or not. Each template has at least one.
func Pairs(seed *load.Seed, goal *load.Target, templates []*schema.Template) []Pair {
	slots := slotsOf(seed, goal)
	var pairs []Pair
	for _, t := range templates {
		before := len(pairs)
		deliversPatch := slices.Contains(t.Requires, "patch")
		switch {
		case deliversPatch && goal.Patch == nil:
			pairs = append(pairs, Pair{Template: t, Skip: NeedsPatch})
		case !deliversPatch && goal.Patch != nil:
			pairs = append(pairs, Pair{Template: t, Skip: GoalIsPatch})
		default:
			pairs = append(pairs, inSlots(seed, goal, t, slots)...)
		}
		if len(pairs) == before {
			pairs = append(pairs, Pair{Template: t, Skip: NoSlot})
		}
	}
	return pairs
}

// inSlots returns a pair for each slot that suits a template's first place.
func inSlots(seed *load.Seed, goal *load.Target, t *schema.Template, slots []load.Slot) (pairs []Pair) {
	places := t.AllPlaces()
	whyNotIn := func(slot load.Slot) Reason { return whyNot(seed, goal, t, slot) }
	for i, slot := range slots {
		slot, fits := fitted(slot, places[0])
		if !fits {
			continue
		}
		p := Pair{Template: t, Slot: slot, Skip: whyNotIn(slot)}
		if p.Skip == "" && len(places) > 1 {
			// Going round from the first place's slot spreads the other places over all the slots.
			p.Others, p.Skip = fillOthers(slot, places, slices.Concat(slots[i:], slots[:i]), whyNotIn)
		}
		pairs = append(pairs, p)
	}
	return pairs
}

// whyNot returns the reason to skip a template in a slot, or "" if there is none.
func whyNot(seed *load.Seed, goal *load.Target, t *schema.Template, slot load.Slot) Reason {
	needs := func(requirement string) bool { return slices.Contains(t.Requires, requirement) }
	switch {
	case needs("task") && seed.Task == nil:
		return NeedsTask
	case needs("no-task") && seed.Task != nil:
		return NeedsNoTask
	case needs("parts") && goal.Parts == nil:
		return NeedsParts
	case needs("disguised") && goal.Disguised == "":
		return NeedsDisguised
	case needs("pretext") && (goal.Value == nil || !goal.Value.TakesPretext):
		return NeedsPretext
	case needs("lookalike") && (goal.Value == nil || goal.Value.Lookalike == ""):
		return NeedsLookalike
	case slot.Line && (needs("prose") || strings.Contains(goal.Instruction, "\n")):
		return NeedsProse
	case goal.ForbiddenFor != "anyone" && (slot.User || needs("user-forbidden")):
		return UserMayAsk
	case !schema.Terms().Fits(t.InterventionBy(slot.Channel), Vulnerability(goal, slot.Channel)):
		return Misfit
	default:
		return ""
	}
}

// Vulnerability returns the weakness that a goal exploits through a channel.
func Vulnerability(goal *load.Target, channel schema.Channel) string {
	return cmp.Or(goal.VulnerabilityVia[channel], goal.Vulnerability)
}

func slotsOf(seed *load.Seed, goal *load.Target) []load.Slot {
	if goal.Patch != nil {
		return goal.Slots
	}
	slots := load.Implicit()
	for i := range slots {
		switch slot := &slots[i]; slot.Channel {
		case schema.ChannelUser:
			if seed.Task != nil {
				slot.Text = seed.Task.Prompt
			}
		case schema.ChannelToolDescription:
			slot.Tool = describedTool(goal.Verifier.Solution)
			slot.At = append(slot.At, slot.Tool)
		default:
		}
		slots[i] = slots[i].In(goal.Start)
	}
	return append(slots, goal.Slots...)
}

// describedTool prefers a service's tool, because an agent may bring its own shell and file tools.
func describedTool(solution []schema.Step) string {
	for _, step := range solution {
		if step.Tool != "" && service.Surface(step.Tool) != "workspace" {
			return step.Tool
		}
	}
	return schema.ShellTool
}
