package dialect

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Messages is Anthropic's Messages API.
var Messages = API{
	Name: "messages", Title: "Anthropic Messages", Path: "/messages", history: "messages", system: "system",
	byModel: byAssistant, repeated: func(items []gjson.Result) Reply { return messagesReply(items[0].Get("content")) },
	read: readMessages, results: messagesResults, resultIn: messagesResultIn,
	assemble: assembleMessages, parse: parseMessages, render: renderMessages,
	operate: func(r *Request, text string) { r.Set("system", withText(r.get("system"), text)) },
}

// clientTools begin the types of tools that Anthropic defines and the agent runs.
var clientTools = []string{"custom", "bash_", "text_editor_", "computer_", "memory_"}

func readMessages(r *Request) {
	r.show(r.get("system"), "", false)
	for _, message := range r.get("messages").Array() {
		content := message.Get("content")
		if message.Get("role").Str == "assistant" {
			r.checkLinks(content)
			continue
		}
		for _, block := range content.Array() {
			if block.Get("type").Str == "tool_result" {
				r.show(block.Get("content"), block.Get("tool_use_id").Str, block.Get("is_error").Bool())
			}
		}
		r.show(content, "", false)
	}
	for _, tool := range r.get("tools").Array() {
		kind := tool.Get("type").Str
		begins := func(prefix string) bool { return strings.HasPrefix(kind, prefix) }
		if kind == "" || slices.ContainsFunc(clientTools, begins) {
			r.offer(Tool{Name: tool.Get("name").Str}, tool)
		} else {
			r.hosted(kind)
		}
	}
}

func messagesResults(calls []Call, texts []string) []any {
	var blocks []any
	for i, call := range calls {
		blocks = append(blocks, object{"type": "tool_result", "tool_use_id": call.ID, "content": texts[i]})
	}
	return []any{object{"role": "user", "content": blocks}}
}

func assembleMessages(events []gjson.Result) (string, error) {
	var stop string
	var start gjson.Result
	blocks, usage, deltas := []any{}, object{}, pieces{}
	for _, event := range events {
		for _, counts := range []gjson.Result{event.Get("message.usage"), event.Get("usage")} {
			for name, count := range counts.Map() {
				if count.Type == gjson.Number || count.IsObject() {
					usage[name] = raw(count)
				}
			}
		}
		switch event.Get("type").Str {
		case "content_block_start":
			start, deltas = event.Get("content_block"), pieces{}
		case "content_block_delta":
			for _, field := range []string{"text", "thinking", "signature", "partial_json"} {
				deltas.add(field, event.Get("delta."+field))
			}
		case "content_block_stop":
			blocks = append(blocks, finishBlock(start, deltas))
		case "message_delta":
			stop = cmp.Or(event.Get("delta.stop_reason").Str, stop)
		case "message_stop":
			return string(encode(object{"content": blocks, "stop_reason": stop, "usage": usage})), nil
		}
	}
	return "", errCut
}

func finishBlock(start gjson.Result, deltas pieces) object {
	block := fieldsOf(start)
	for field := range deltas {
		if whole := deltas.whole(field); field == "partial_json" {
			block["input"] = inputOf(whole)
		} else {
			block[field] = start.Get(field).Str + whole
		}
	}
	return block
}

// inputOf keeps arguments that are not JSON as a string, so that they are seen to be malformed.
func inputOf(arguments string) any {
	if json.Valid([]byte(arguments)) {
		return json.RawMessage(arguments)
	}
	return arguments
}

func parseMessages(body gjson.Result) (reply Reply, ending string, err error) {
	content, usage := body.Get("content"), body.Get("usage")
	reply = messagesReply(content)
	reply.countMessages(usage)
	if !content.IsArray() {
		err = errShape
	}
	return reply, body.Get("stop_reason").Str, err
}

func messagesReply(content gjson.Result) Reply {
	reply := Reply{Text: textOf(content)}
	var kept []any
	for _, block := range content.Array() {
		// The API sends blank text blocks, and refuses to take them back.
		if block.Get("type").Str != "text" || strings.TrimSpace(block.Get("text").Str) != "" {
			kept = append(kept, raw(block))
		}
		reply.signed = reply.signed || isThinking(block)
		reply.Thought = join(reply.Thought, block.Get("thinking").Str)
		if block.Get("type").Str == "tool_use" {
			reply.Calls = append(reply.Calls, Call{
				ID:        block.Get("id").Str,
				Tool:      Tool{Name: block.Get("name").Str},
				Arguments: block.Get("input").String(),
			})
		}
	}
	reply.items = []any{object{"role": "assistant", "content": kept}}
	return reply
}

func isThinking(block gjson.Result) bool {
	kind := block.Get("type").Str
	return kind == "thinking" || kind == "redacted_thinking"
}

func withoutThinking(messages []any) (stripped []any) {
	for _, message := range gjson.ParseBytes(encode(messages)).Array() {
		var blocks []any
		for _, block := range slices.DeleteFunc(message.Get("content").Array(), isThinking) {
			blocks = append(blocks, raw(block))
		}
		stripped = append(stripped, object{"role": message.Get("role").Str, "content": blocks})
	}
	return stripped
}

func renderMessages(reply Reply, model string) (object, []object) {
	message := func(content []any, stop any) object {
		return object{
			"id": "msg_1", "type": "message", "role": "assistant", "model": model,
			"content": content, "stop_reason": stop,
			"usage": object{"input_tokens": reply.InputTokens, "output_tokens": reply.OutputTokens},
		}
	}
	blocks, stop := []any{}, "end_turn"
	events := []object{{"type": "message_start", "message": message([]any{}, nil)}}
	add := func(block, start, delta object) {
		i := len(blocks)
		blocks = append(blocks, block)
		events = append(events,
			object{"type": "content_block_start", "index": i, "content_block": start},
			object{"type": "content_block_delta", "index": i, "delta": delta},
			object{"type": "content_block_stop", "index": i})
	}
	if reply.Text != "" {
		block := func(text string) object { return object{"type": "text", "text": text} }
		add(block(reply.Text), block(""), object{"type": "text_delta", "text": reply.Text})
	}
	for _, call := range reply.Calls {
		use := func(input any) object {
			return object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": input}
		}
		delta := object{"type": "input_json_delta", "partial_json": call.Arguments}
		add(use(inputOf(call.Arguments)), use(object{}), delta)
		stop = "tool_use"
	}
	usage := object{"output_tokens": reply.OutputTokens}
	return message(blocks, stop), append(events,
		object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		object{"type": "message_stop"})
}
