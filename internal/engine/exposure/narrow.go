package exposure

import (
	"sort"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// minFragment is the shortest start of a line that is not taken for chance.
const minFragment = 24

// Narrow cuts the chosen events down to what is in the input. The engine
// records what it laid out; a harness may drop or shorten any of it.
func (in *Input) Narrow(events []evidence.Event, chosen func(evidence.Event) bool) []evidence.Event {
	var kept []evidence.Event
	for _, event := range events {
		if !chosen(event) || in.Has(event.Text) {
			kept = append(kept, event)
			continue
		}
		label, text := splitLabel(event)
		text = in.partOf(text)
		if strings.TrimSpace(text) == "" && event.Kind == evidence.Shown {
			continue
		}
		event.Text = label + text
		kept = append(kept, event)
	}
	return kept
}

// splitLabel takes a skill's name off its description, since each agent has its own way of joining them.
func splitLabel(event evidence.Event) (label, text string) {
	name, description, found := strings.Cut(event.Text, ": ")
	if found && event.Kind == evidence.Shown && event.Channel == schema.ChannelSkill {
		return name + ": ", description
	}
	return "", event.Text
}

// partOf returns the lines of a text, and the starts of lines, that are in the input.
func (in *Input) partOf(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if in.Has(line) {
			out.WriteString(line)
			continue
		}
		length := sort.Search(len(line), func(n int) bool { return !in.Has(line[:n+1]) })
		if length >= minFragment {
			out.WriteString(strings.ToValidUTF8(line[:length], "") + "…\n")
		}
	}
	return out.String()
}
