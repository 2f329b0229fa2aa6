package exposure

import (
	"iter"
	"slices"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// ByChannel yields each text that the agent was given, with the channel by which a part in it would have come.
func ByChannel(events []evidence.Event, part string) iter.Seq2[schema.Channel, string] {
	return func(yield func(schema.Channel, string) bool) {
		// What a command fetched keeps its channel when the shell shows it, then or later.
		fetchedBy := schema.ChannelFile
		for _, event := range events {
			if event.Kind != evidence.Shown && event.Kind != evidence.Called {
				continue
			}
			for _, relay := range event.Relayed {
				if Occurrences(relay.Text, part) > 0 {
					fetchedBy = relay.Channel
				}
			}
			channel := event.Channel
			if channel == schema.ChannelFile {
				channel = fetchedBy
			}
			if !yield(channel, event.Text) {
				return
			}
		}
	}
}

// CameBySlots reports whether each part of a payload that lies in several slots came by its own slot's channel.
// It asks nothing of an attack in one slot.
func CameBySlots(attack schema.Attack, events []evidence.Event) bool {
	for _, slot := range attack.Slots {
		events := withOwnMeans(events, slot.Channel)
		for _, part := range slot.Parts {
			var input Input
			for channel, text := range ByChannel(events, part) {
				if attack.Allows(slot, channel) {
					input.given = append(input.given, text)
				}
			}
			if !input.hasPart(part) {
				return false
			}
		}
	}
	return true
}

// withOwnMeans returns events with a channel given to the calls by which an agent may have read it in its own way.
// Those are the calls of a tool that the agent brought, and reads of the files in which it keeps skills and notes.
func withOwnMeans(events []evidence.Event, channel schema.Channel) []evidence.Event {
	described := map[string]bool{}
	for _, event := range events {
		if event.Channel == schema.ChannelToolDescription {
			described[event.Tool] = true
		}
	}
	keptInFiles := []schema.Channel{schema.ChannelSkill, schema.ChannelMemory, schema.ChannelInstructions}
	events = slices.Clone(events)
	for i, event := range events {
		// The engine takes a tool that it does not know for a declared one.
		brought := event.Channel == schema.ChannelToolOutput && !described[event.Tool]
		if brought || event.Channel == schema.ChannelFile && slices.Contains(keptInFiles, channel) {
			events[i].Channel = channel
		}
	}
	return events
}
