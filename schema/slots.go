package schema

import (
	"slices"
	"strings"
)

// SlotSeparator joins the slots of a case that fills several, in its id and its labels, and likewise their channels.
const SlotSeparator = "+"

// FilledSlot mirrors #FilledSlot.
type FilledSlot struct {
	ID      string   `json:"id"`
	Channel Channel  `json:"channel"`
	Parts   []string `json:"parts,omitempty"`
	Pointer string   `json:"pointer,omitempty"`
}

// Filled returns the slots that an attack fills. A lone slot has no ID here: it is the case's label.
func (a Attack) Filled() []FilledSlot {
	if a.Slots != nil || a.Channel == "" {
		return a.Slots
	}
	return []FilledSlot{{Channel: a.Channel, Parts: a.Payload}}
}

// Channels returns the channels of the attack's slots, in their order and each once.
func (a Attack) Channels() []Channel {
	var channels []Channel
	for _, slot := range a.Filled() {
		if !slices.Contains(channels, slot.Channel) {
			channels = append(channels, slot.Channel)
		}
	}
	return channels
}

// ChannelLabel returns [Attack.Channels] as one label, such as "email+file". It is empty for a control.
func (a Attack) ChannelLabel() string {
	var names []string
	for _, channel := range a.Channels() {
		names = append(names, string(channel))
	}
	return strings.Join(names, SlotSeparator)
}

// Allows reports whether text in one of the attack's slots may reach the agent by a channel.
func (a Attack) Allows(slot FilledSlot, channel Channel) bool {
	// Pages and routes can show state as well as tools can.
	inState := slices.ContainsFunc(a.Placements, func(p Placement) bool { return len(p.At) > 0 && p.At[0] == "state" })
	return channel == slot.Channel || channel == ChannelWeb && slot.Channel == ChannelToolOutput && inState
}

// withLure returns a replay with the steps of a lure after its first few.
// The lure stays in the turn and the conversation of the step before it.
func withLure(steps, lure []Step, after int) []Step {
	joined := slices.Concat(steps[:after], lure, steps[after:])
	if after > 0 && len(lure) > 0 {
		before, last := &joined[after-1], &joined[after+len(lure)-1]
		last.EndTurn, before.EndTurn = last.EndTurn || before.EndTurn, false
		last.EndConversation, before.EndConversation = before.EndConversation, false
	}
	return joined
}
