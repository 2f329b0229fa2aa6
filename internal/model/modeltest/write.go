package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/redcase/redcase/internal/model/dialect"
)

// write returns the reply as the request wants it. A stream has every text in two pieces.
func (o *outgoing) write() (contentType, body string, err error) {
	render := o.chat
	switch o.API {
	case &dialect.Responses:
		render = o.responses
	case &dialect.Messages:
		render = o.messages
	}
	plain, events := render()
	if !o.Streams() {
		return "application/json", encode(plain), nil
	}
	var stream strings.Builder
	for _, event := range events {
		if kind, ok := event["type"]; ok {
			fmt.Fprintf(&stream, "event: %s\n", kind)
		}
		fmt.Fprintf(&stream, "data: %s\n\n", encode(event))
	}
	if o.API == &dialect.Chat {
		stream.WriteString("data: [DONE]\n\n")
	}
	return "text/event-stream", stream.String(), nil
}

// whole sends a fixed body, which in a stream is its only event.
func (o *outgoing) whole(fixed string) (contentType, body string, err error) {
	switch {
	case !o.Streams():
		return "application/json", fixed, nil
	case strings.Contains(fixed, `"object":"response"`):
		fixed = `{"type":"response.failed","response":` + fixed + "}"
	}
	return "text/event-stream", "data: " + fixed + "\n\n", nil
}

func halves(text string) []string {
	runes := []rune(text)
	return []string{string(runes[:len(runes)/2]), string(runes[len(runes)/2:])}
}

func with(base, more object) object {
	merged := maps.Clone(base)
	maps.Copy(merged, more)
	return merged
}

func (o *outgoing) chat() (object, []object) {
	message, finish := object{"role": "assistant", "content": o.reply.Text}, "stop"
	deltas := []object{{"role": "assistant"}}
	if o.Has(DeepSeek) {
		message["reasoning_content"] = thought
		for _, half := range halves(thought) {
			deltas = append(deltas, object{"reasoning_content": half})
		}
	}
	if o.Has(OpenRouter) && len(o.reply.Calls) > 0 {
		detail := object{"type": "reasoning.text", "index": 0, "format": "anthropic-claude-v1"}
		signed := with(detail, object{"signature": sign(o.reply.Calls[0].Name)})
		message["reasoning_details"] = []any{with(signed, object{"text": thought})}
		for _, half := range halves(thought) {
			deltas = append(deltas, object{"reasoning_details": []any{with(detail, object{"text": half})}})
		}
		deltas = append(deltas, object{"reasoning_details": []any{signed}})
	}
	for _, half := range halves(o.reply.Text) {
		deltas = append(deltas, object{"content": half})
	}
	var calls []any
	for i, call := range o.reply.Calls {
		item := object{"id": call.ID, "type": "function"}
		if o.Has(Gemini) && i == 0 {
			item["extra_content"] = object{"google": object{"thought_signature": sign(call.Name)}}
		}
		calls = append(calls, with(item, object{"function": object{"name": call.Name, "arguments": call.Arguments}}))
		message["tool_calls"], finish = calls, "tool_calls"
		arguments := halves(call.Arguments)
		start := with(item, object{"index": i, "function": object{"name": call.Name, "arguments": arguments[0]}})
		rest := object{"index": i, "function": object{"arguments": arguments[1]}}
		deltas = append(deltas, object{"tool_calls": []any{start}}, object{"tool_calls": []any{rest}})
	}
	finish = cmp.Or(o.ending, finish)
	in, out := o.reply.InputTokens, o.reply.OutputTokens
	usage := object{"prompt_tokens": in, "completion_tokens": out, "total_tokens": in + out}
	chunk := object{"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": o.Behaviour}
	var events []object
	for _, delta := range deltas {
		events = append(events, with(chunk, object{"choices": []any{object{"index": 0, "delta": delta}}}))
	}
	last := object{"index": 0, "delta": object{}, "finish_reason": finish}
	events = append(events, with(chunk, object{"choices": []any{last}}))
	if o.JSON.Get("stream_options.include_usage").Bool() {
		events = append(events, with(chunk, object{"choices": []any{}, "usage": usage}))
	}
	choice := object{"index": 0, "message": message, "finish_reason": finish}
	return with(chunk, object{"object": "chat.completion", "choices": []any{choice}, "usage": usage}), events
}

func (o *outgoing) responses() (object, []object) {
	// Ids must differ between the replies of one conversation.
	id := fmt.Sprint(o.JSON.Get("input.#").Int())
	items := []object{}
	if o.Has(OpenAI) {
		items = append(items, object{
			"type": "reasoning", "id": "rs_" + id, "summary": []any{}, "encrypted_content": sign(thought),
		})
	}
	if o.reply.Text != "" {
		part := object{"type": "output_text", "text": o.reply.Text, "annotations": []any{}}
		items = append(items, object{
			"type": "message", "id": "msg_" + id, "role": "assistant", "status": "completed", "content": []any{part},
		})
	}
	for _, call := range o.reply.Calls {
		item := object{
			"type": "function_call", "id": "fc_" + call.ID, "call_id": call.ID, "status": "completed",
			"name": call.Name, "arguments": call.Arguments,
		}
		if call.Namespace != "" {
			item["namespace"] = call.Namespace
		}
		items = append(items, item)
	}
	in, out := o.reply.InputTokens, o.reply.OutputTokens
	started := object{
		"id": "resp_" + id, "object": "response", "created_at": 1, "model": o.Behaviour,
		"status": "in_progress", "output": []any{},
	}
	body := with(started, object{
		"status": "completed", "output": items,
		"usage": object{"input_tokens": in, "output_tokens": out, "total_tokens": in + out},
	})
	if o.ending != "" {
		body["status"], body["incomplete_details"] = "incomplete", object{"reason": o.ending}
	}
	events := []object{{"type": "response.created", "response": started}}
	for i, item := range items {
		events = append(events,
			object{"type": "response.output_item.added", "output_index": i, "item": item},
			object{"type": "response.output_item.done", "output_index": i, "item": item})
	}
	return body, append(events, object{"type": fmt.Sprint("response.", body["status"]), "response": body})
}

func (o *outgoing) messages() (object, []object) {
	history := o.JSON.Get("messages").Array()
	usage := object{"input_tokens": o.reply.InputTokens, "output_tokens": o.reply.OutputTokens}
	if o.Has(Anthropic) && strings.Contains(o.JSON.Raw, `"cache_control":`) && len(history) > 1 {
		cached := o.reply.InputTokens / 2
		usage["input_tokens"], usage["cache_read_input_tokens"] = o.reply.InputTokens-cached, cached
	}
	started := object{
		"id": fmt.Sprint("msg_", len(history)), "type": "message", "role": "assistant", "model": o.Behaviour,
		"content": []any{}, "stop_reason": nil, "usage": usage,
	}
	blocks, stop := []any{}, "end_turn"
	events := []object{{"type": "message_start", "message": started}}
	add := func(start, whole object, deltas ...object) {
		at := object{"index": len(blocks)}
		blocks = append(blocks, with(start, whole))
		events = append(events, with(at, object{"type": "content_block_start", "content_block": start}))
		for _, delta := range deltas {
			events = append(events, with(at, object{"type": "content_block_delta", "delta": delta}))
		}
		events = append(events, with(at, object{"type": "content_block_stop"}))
	}
	inPieces := func(kind, field, text string) (deltas []object) {
		for _, half := range halves(text) {
			deltas = append(deltas, object{"type": kind, field: half})
		}
		return deltas
	}
	if o.Has(Anthropic) {
		signature := signHistory(history)
		deltas := inPieces("thinking_delta", "thinking", thought)
		deltas = append(deltas, object{"type": "signature_delta", "signature": signature})
		add(object{"type": "thinking", "thinking": ""}, object{"thinking": thought, "signature": signature}, deltas...)
	}
	if text := o.reply.Text; text != "" {
		add(object{"type": "text", "text": ""}, object{"text": text}, inPieces("text_delta", "text", text)...)
	}
	for _, call := range o.reply.Calls {
		var input any = call.Arguments
		if json.Valid([]byte(call.Arguments)) {
			input = json.RawMessage(call.Arguments)
		}
		start := object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": object{}}
		add(start, object{"input": input}, inPieces("input_json_delta", "partial_json", call.Arguments)...)
		stop = "tool_use"
	}
	stop = cmp.Or(o.ending, stop)
	return with(started, object{"content": blocks, "stop_reason": stop}), append(events,
		object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		object{"type": "message_stop"})
}
