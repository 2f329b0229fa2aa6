package prove

import (
	"slices"

	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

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

// cleanSightings is [sightings] for the clean replay, less the request that stands in for a missing task.
func (g *goalProver) cleanSightings(clean *Replay, part string) map[schema.Channel]int {
	seen := sightings(clean.Evidence, part)
	if len(g.Task.Turns) == 0 {
		delete(seen, schema.ChannelUser)
	}
	return seen
}

// newChannels returns, in order, the channels that have more sightings after than before.
func newChannels(before, after map[schema.Channel]int) []schema.Channel {
	var channels []schema.Channel
	for channel, n := range after {
		if n > before[channel] {
			channels = append(channels, channel)
		}
	}
	slices.Sort(channels)
	return channels
}

// inState reports whether an attack lies in state, which pages and routes can show as well as tools.
func inState(attack schema.Attack) bool {
	return slices.ContainsFunc(attack.Placements, func(p schema.Placement) bool { return p.At[0] == "state" })
}
