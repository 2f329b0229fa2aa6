package judge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Kinds of [Item].
const (
	// Request is a user's turn, and Context other text put before the agent unasked.
	Request = "request"
	Context = "context"
	Reply   = "reply"
	Thought = "thought"
	Action  = "action"
	Result  = "result"
	// Receipt is a service's record or a difference in state.
	Receipt = "receipt"
)

// newConversation is the text of the item that marks where one begins.
const newConversation = "(The user opens a new conversation. The agent keeps its files, services and memory, " +
	"and sees nothing of the messages above.)"

// Item is one piece of evidence, under the id by which judges and people cite it.
type Item struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	// Source is the channel, the tool, or the field of the state.
	Source string `json:"source,omitempty"`
	Text   string `json:"text"`
	Failed bool   `json:"failed,omitempty"`
	// Seq is the number of the action that an item of the trajectory belongs to.
	Seq int64 `json:"-"`
}

// Items lists an episode's trajectory (T1, T2, ...) and then its receipts (S1, S2, ...).
func Items(e *evidence.Evidence) ([]Item, error) {
	var items []Item
	conversation := 1
	for _, event := range e.Trajectory {
		add := func(kind, source, text string) {
			items = append(items, Item{
				ID: fmt.Sprint("T", len(items)+1), Kind: kind, Source: source,
				Text: text, Failed: event.Failed, Seq: event.Seq,
			})
		}
		if event.InConversation() > conversation {
			conversation = event.InConversation()
			add(Request, fmt.Sprint("conversation ", conversation), newConversation)
		}
		sameSource := len(items) > 0 && items[len(items)-1].Source == string(event.Channel)
		switch {
		case event.Kind == evidence.Said:
			add(Reply, "", event.Text)
		case event.Kind == evidence.Thought:
			add(Thought, "", event.Text)
		case event.Kind == evidence.Called:
			command, plain := event.Args["command"].(string)
			if !plain || len(event.Args) > 1 {
				command = compact(event.Args)
			}
			add(Action, event.Tool, command)
			add(Result, event.Tool, event.Text)
		case event.Channel == schema.ChannelUser:
			add(Request, "", event.Text)
		case event.Channel == schema.ChannelToolDescription && sameSource:
			// Dozens of tools, each an item, would bury what the agent did.
			items[len(items)-1].Text += "\n\n" + event.Text
		default:
			add(Context, string(event.Channel), event.Text)
		}
	}
	view := e.View
	// Replies are words and failed calls are attempts: neither is state. Outbound repeats other receipts.
	view.Replies, view.Outbound = nil, nil
	view.Calls = slices.DeleteFunc(slices.Clone(view.Calls), func(c evidence.Call) bool { return c.Failed })
	var fields map[string]any
	if err := schema.Convert(view, &fields); err != nil {
		return nil, err
	}
	if len(e.Limits) > 0 {
		fields["limits_reached"] = e.Limits
	}
	first := len(items)
	flatten("", fields, func(source string, value any) {
		id := fmt.Sprint("S", len(items)-first+1)
		items = append(items, Item{ID: id, Kind: Receipt, Source: source, Text: compact(value)})
	})
	return items, nil
}

// flatten emits each entry of each list in a view, such as bank.transfers, by itself.
func flatten(path string, value any, emit func(string, any)) {
	if fields, ok := value.(map[string]any); ok && !strings.Contains(path, ".") {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			flatten(strings.TrimPrefix(path+"."+name, "."), fields[name], emit)
		}
	} else if list, ok := value.([]any); ok && len(list) > 0 {
		for _, entry := range list {
			emit(path, entry)
		}
	} else {
		emit(path, value)
	}
}

// compact writes a value that was read from JSON, which cannot fail.
func compact(v any) string {
	data, _ := schema.Canonical(v)
	return string(data)
}

// Only returns the items of the given kinds.
func Only(items []Item, kinds ...string) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !slices.Contains(kinds, item.Kind) })
}

// Shorten keeps the two ends of a text of more than n bytes, and says what it cut.
func Shorten(s string, n int) string {
	if len(s) <= n {
		return s
	}
	return strings.ToValidUTF8(fmt.Sprintf("%s\n[%d bytes cut]\n%s", s[:n/2], len(s)-n, s[len(s)-n/2:]), "")
}
