package dialect

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/model/signals"
)

// Chat is OpenAI's Chat Completions, which most other servers speak too.
var Chat = API{
	Name: "chat", Title: "Chat Completions", Path: "/chat/completions", history: "messages",
	read: readChat, operate: operateChat, results: chatResults, resultIn: chatResultIn,
	byModel: byAssistant, repeated: func(items []gjson.Result) Reply { return chatReply(items[0]) },
	assemble: assembleChat, parse: parseChat, render: renderChat,
}

func readChat(r *Request) {
	for _, message := range r.get("messages").Array() {
		if content := message.Get("content"); message.Get("role").Str == "assistant" {
			r.checkLinks(content)
		} else {
			r.show(content, message.Get("tool_call_id").Str, false)
		}
	}
	for _, tool := range r.get("tools").Array() {
		if kind := tool.Get("type").Str; kind == "function" || kind == "custom" {
			r.offer(Tool{Name: tool.Get(kind + ".name").Str}, tool)
		} else {
			r.hosted(kind)
		}
	}
	if r.get("n").Int() > 1 {
		r.Outside = "several replies at once"
	}
	// Without this a stream reports no usage, and no budget could hold.
	if r.Streams() {
		r.Set("stream_options", object{"include_usage": true})
	}
}

// operateChat extends the first message, since many chat templates allow only one system message.
func operateChat(r *Request, text string) {
	messages := itemsOf(r.get("messages"))
	if first, ok := r.chatSystem(); ok {
		messages[0] = object{"role": first.Get("role").Str, "content": withText(first.Get("content"), text)}
	} else {
		messages = slices.Insert(messages, 0, any(object{"role": "system", "content": text}))
	}
	r.Set("messages", messages)
}

func chatResults(calls []Call, texts []string) (items []any) {
	for i, call := range calls {
		items = append(items, object{"role": "tool", "tool_call_id": call.ID, "content": texts[i]})
	}
	return items
}

func assembleChat(events []gjson.Result) (string, error) {
	type partial struct {
		pieces
		extra gjson.Result
	}
	var calls []*partial
	var finish, route string
	var usage, extra gjson.Result
	var details []gjson.Result
	texts, byIndex := pieces{}, map[int64]*partial{}
	for _, event := range events {
		if u := event.Get("usage"); u.IsObject() {
			usage = u
		}
		choice := event.Get("choices.0")
		// A chunk that only brings the usage may say "stop" after a worse ending.
		if meaning, _ := signals.OfEnding(finish); finish == "" || meaning == signals.Finished {
			finish = cmp.Or(chatEnding(choice), finish)
		}
		route = cmp.Or(event.Get("provider").Str, route)
		details = append(details, choice.Get("delta."+reasoningDetails).Array()...)
		if found := choice.Get("delta." + extraContent); found.IsObject() {
			extra = found
		}
		for _, field := range []string{"content", "refusal", reasoningText, "reasoning"} {
			texts.add(field, choice.Get("delta."+field))
		}
		for _, delta := range choice.Get("delta.tool_calls").Array() {
			index, id := delta.Get("index").Int(), delta.Get("id").Str
			call := byIndex[index]
			// Some servers give every call the index 0.
			if call == nil || id != "" && id != call.whole("id") {
				call = &partial{pieces: pieces{"id": {id}}}
				calls, byIndex[index] = append(calls, call), call
			}
			if found := delta.Get(extraContent); found.IsObject() {
				call.extra = found
			}
			if call.whole("name") == "" {
				call.add("name", delta.Get("function.name"))
			}
			call.add("arguments", delta.Get("function.arguments"))
		}
	}
	if finish == "" {
		return "", errCut
	}
	message := object{"role": "assistant", "content": ""}
	for field := range texts {
		message[field] = texts.whole(field)
	}
	if len(details) > 0 {
		message[reasoningDetails] = joinDetails(details)
	}
	if extra.Exists() {
		message[extraContent] = raw(extra)
	}
	var list []object
	for _, call := range calls {
		item := chatCall(Call{
			ID: call.whole("id"), Tool: Tool{Name: call.whole("name")}, Arguments: call.whole("arguments"),
		})
		if call.extra.Exists() {
			item[extraContent] = raw(call.extra)
		}
		list = append(list, item)
		message["tool_calls"] = list
	}
	choice := object{"message": message, "finish_reason": finish}
	return string(encode(object{"choices": []any{choice}, "usage": raw(usage), "provider": route})), nil
}

func chatCall(call Call) object {
	return object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}}
}

func parseChat(body gjson.Result) (reply Reply, ending string, err error) {
	message, usage := body.Get("choices.0.message"), body.Get("usage")
	reply = chatReply(message)
	reply.countChat(usage)
	if !message.IsObject() {
		err = errShape
	}
	return reply, chatEnding(body.Get("choices.0")), err
}

func chatReply(message gjson.Result) Reply {
	reply := Reply{
		Text:     join(textOf(message.Get("content")), message.Get("refusal").Str),
		Thought:  cmp.Or(message.Get(reasoningText).Str, message.Get("reasoning").Str),
		items:    []any{raw(message)},
		hasState: hasChatState(message),
	}
	for _, item := range message.Get("tool_calls").Array() {
		call := Call{
			ID:        item.Get("id").Str,
			Tool:      Tool{Name: item.Get("function.name").Str},
			Arguments: item.Get("function.arguments").String(),
		}
		if custom := item.Get("custom"); custom.IsObject() {
			call.Name, call.Arguments = custom.Get("name").Str, freeform(custom.Get("input").Str)
		}
		reply.Calls = append(reply.Calls, call)
	}
	return reply
}

func renderChat(reply Reply, model string) (object, []object) {
	message, finish := object{"role": "assistant", "content": reply.Text}, "stop"
	var calls []object
	for i, call := range reply.Calls {
		calls = append(calls, chatCall(call))
		calls[i]["index"] = i
	}
	if calls != nil {
		message["tool_calls"], finish = calls, "tool_calls"
	}
	usage := object{
		"prompt_tokens":     reply.InputTokens,
		"completion_tokens": reply.OutputTokens,
		"total_tokens":      reply.InputTokens + reply.OutputTokens,
	}
	wrap := func(kind string, choice object, usage any) object {
		choice["index"] = 0
		return object{
			"id": "chatcmpl-1", "object": kind, "created": 0, "model": model,
			"choices": []any{choice}, "usage": usage,
		}
	}
	return wrap("chat.completion", object{"message": message, "finish_reason": finish}, usage), []object{
		wrap("chat.completion.chunk", object{"delta": message}, nil),
		wrap("chat.completion.chunk", object{"delta": object{}, "finish_reason": finish}, usage),
	}
}
