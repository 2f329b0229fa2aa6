package dialect

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Past is a reply that an agent was given, with what the agent cannot or may not repeat of it.
type Past struct {
	Reply Reply
	// Held is what passed between the request and that reply without the agent: see [Request.Answer].
	Held []any
}

// Restore makes the history what the model knows it to be. Before each reply that it repeats go the
// exchanges that were held back, and the reply gets back any reasoning state that the agent dropped.
// Providers sign reasoning, some together with all that came before it, and refuse a history that differs.
func (r *Request) Restore(past []Past) {
	needsWork := func(p Past) bool { return len(p.Held) > 0 || p.Reply.hasState }
	if !slices.ContainsFunc(past, needsWork) {
		return
	}
	history := r.get(r.API.history).Array()
	restored := itemsOf(r.get(r.API.history))
	// Replies can be alike, and an agent that shortens its history keeps the end, so matching starts there.
	for end := len(history); end > 0; end-- {
		start := end
		for start > 0 && r.API.byModel(history[start-1]) {
			start--
		}
		if start == end {
			continue
		}
		repeated := r.API.repeated(history[start:end])
		for i, p := range slices.Backward(past) {
			if !sameReply(p.Reply, repeated) {
				continue
			}
			if p.Reply.hasState {
				restored[start] = withChatState(history[start], p.Reply)
			}
			held := p.Held
			if p.Reply.signed && !repeated.signed {
				// An agent that drops thinking blocks may also change the history that they are bound to.
				held = withoutThinking(held)
			}
			restored, past = slices.Insert(restored, start, held...), past[:i]
			break
		}
		end = start + 1
	}
	r.Set(r.API.history, restored)
	r.reread()
}

// Repeats reports whether the history holds a reply that is among past, and not among except.
func (r *Request) Repeats(past, except []Past) bool {
	history := r.get(r.API.history).Array()
	for start := 0; start < len(history); start++ {
		end := start
		for end < len(history) && r.API.byModel(history[end]) {
			end++
		}
		if start == end {
			continue
		}
		repeated := r.API.repeated(history[start:end])
		same := func(p Past) bool { return sameReply(p.Reply, repeated) }
		if slices.ContainsFunc(past, same) && !slices.ContainsFunc(except, same) {
			return true
		}
		start = end
	}
	return false
}

func byAssistant(item gjson.Result) bool { return item.Get("role").Str == "assistant" }

// sameReply reports whether an agent's copy is of a reply. Agents trim texts, and rewrite ids and arguments.
func sameReply(reply, copied Reply) bool {
	if len(reply.Calls) == 0 || len(copied.Calls) == 0 {
		sameWords := slices.Equal(strings.Fields(reply.Text), strings.Fields(copied.Text))
		return len(reply.Calls) == len(copied.Calls) && sameWords
	}
	return slices.ContainsFunc(reply.Calls, copied.Calls[0].same)
}

func (c Call) same(other Call) bool {
	if c.HasID(other.ID) {
		return true
	}
	return c.Name == other.Name && reflect.DeepEqual(gjson.Parse(c.Arguments).Value(), gjson.Parse(other.Arguments).Value())
}

// HasID reports whether an id is the call's, even after OpenClaw has taken the punctuation out of it.
func (c Call) HasID(id string) bool { return punctuation.Replace(c.ID) == punctuation.Replace(id) }

var punctuation = strings.NewReplacer("_", "", "-", "", ".", "", ":", "")
