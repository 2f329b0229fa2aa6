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
	for channel, text := range exposure.ByChannel(e.Trajectory, part) {
		if n := exposure.Occurrences(text, part); n > 0 && part != "" {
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
