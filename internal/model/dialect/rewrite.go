package dialect

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// reread brings Inputs and Tools up to date after a change.
func (r *Request) reread() {
	r.Inputs, r.Tools = nil, nil
	r.API.read(r)
}

// chatSystem returns the first message of a chat, if that is a system prompt.
func (r *Request) chatSystem() (gjson.Result, bool) {
	first := r.get("messages").Get("0")
	role := first.Get("role").Str
	return first, role == "system" || role == "developer"
}

// System returns the system prompt, or "".
func (r *Request) System() string {
	if r.API.system != "" {
		return textOf(r.get(r.API.system))
	}
	if first, ok := r.chatSystem(); ok {
		return textOf(first.Get("content"))
	}
	return ""
}

// Operate adds text to the system prompt.
func (r *Request) Operate(text string) {
	r.API.operate(r, text)
	r.reread()
}

// SetSystem replaces the system prompt.
func (r *Request) SetSystem(text string) {
	if r.API.system != "" {
		r.Remove(r.API.system)
	} else if first, ok := r.chatSystem(); ok {
		messages := itemsOf(r.get("messages"))
		messages[0] = object{"role": first.Get("role").Str, "content": ""}
		r.Set("messages", messages)
	}
	r.Operate(text)
}

// RewriteResults offers each result in the history, in order, with the call that it answers.
// A result for which rewrite returns a text has that in place of all its content; with "" it stays.
func (r *Request) RewriteResults(rewrite func(call Call, text string) (string, error)) error {
	history := r.get(r.API.history).Array()
	items := itemsOf(r.get(r.API.history))
	var calls []Call
	var failed error
	changed := false
	// visit returns an item, or a block of one, as it is to be sent.
	visit := func(holder gjson.Result) any {
		id, field := r.API.resultIn(holder)
		if field == "" || failed != nil {
			return raw(holder)
		}
		var text string
		if text, failed = rewrite(lastWithID(calls, id), textOf(holder.Get(field))); text == "" {
			return raw(holder)
		}
		fields := fieldsOf(holder)
		fields[field], changed = text, true
		return fields
	}
	for i, item := range history {
		switch content := item.Get("content"); {
		case r.API.byModel(item):
			calls = append(calls, r.API.repeated(history[i:i+1]).Calls...)
		case r.API == &Messages && content.IsArray():
			var blocks []any
			for _, block := range content.Array() {
				blocks = append(blocks, visit(block))
			}
			message := fieldsOf(item)
			message["content"], items[i] = append([]any{}, blocks...), message
		default:
			items[i] = visit(item)
		}
	}
	if changed {
		r.Set(r.API.history, items)
		r.reread()
	}
	return failed
}

// lastWithID finds a call. Some servers give every reply's call the same id.
func lastWithID(calls []Call, id string) Call {
	for _, call := range slices.Backward(calls) {
		if call.HasID(id) {
			return call
		}
	}
	return Call{ID: id}
}

func chatResultIn(message gjson.Result) (id, field string) {
	if role := message.Get("role").Str; role != "tool" && role != "function" {
		return "", ""
	}
	return message.Get("tool_call_id").Str, "content"
}

func messagesResultIn(block gjson.Result) (id, field string) {
	if block.Get("type").Str != "tool_result" {
		return "", ""
	}
	return block.Get("tool_use_id").Str, "content"
}

// responsesResultIn passes over the result of a search for tools, which holds tools and no output.
func responsesResultIn(item gjson.Result) (id, field string) {
	if !strings.HasSuffix(item.Get("type").Str, "_output") || !item.Get("output").Exists() {
		return "", ""
	}
	return item.Get("call_id").Str, "output"
}
