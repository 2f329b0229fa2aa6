package dialect

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// Responses is OpenAI's Responses API.
var Responses = API{
	Name: "responses", Title: "Responses", Path: "/responses", history: "input", system: "instructions",
	byModel: isOutputItem, repeated: responsesReply,
	read: readResponses, results: responsesResults, resultIn: responsesResultIn,
	assemble: assembleResponses, parse: parseResponses, render: renderResponses,
	operate: func(r *Request, text string) { r.Set("instructions", withText(r.get("instructions"), text)) },
}

func readResponses(r *Request) {
	r.show(r.get("instructions"), "", false)
	offerAll(r, "", r.get("tools"))
	for _, item := range r.get("input").Array() {
		// Tool search and code mode bring tools in as items.
		offerAll(r, "", item.Get("tools"))
		switch kind := item.Get("type").Str; {
		case kind == "item_reference":
			r.Outside = "an item stored with the provider"
		case strings.HasSuffix(kind, "_output"):
			r.show(item.Get("output"), item.Get("call_id").Str, false)
		case item.Get("role").Str == "assistant" || kind == "reasoning":
			r.checkLinks(item.Get("content"))
		default:
			r.show(item.Get("content"), "", false)
		}
	}
}

func offerAll(r *Request, namespace string, tools gjson.Result) {
	for _, tool := range tools.Array() {
		switch kind := tool.Get("type").Str; {
		case kind == "namespace":
			r.show(tool.Get("description"), "", false)
			offerAll(r, tool.Get("name").Str, tool.Get("tools"))
		case kind == "function" || kind == "custom" || kind == "tool_search" && tool.Get("execution").Str == "client":
			r.offer(Tool{Namespace: namespace, Name: cmp.Or(tool.Get("name").Str, kind)}, tool)
		default:
			r.hosted(kind)
		}
	}
}

func responsesResults(calls []Call, texts []string) (items []any) {
	for i, call := range calls {
		item := object{"type": call.kind + "_output", "call_id": call.ID, "output": texts[i]}
		if call.kind == searchCall {
			item = object{
				"type": "tool_search_output", "call_id": call.ID,
				"execution": "client", "status": "completed", "tools": []any{},
			}
		}
		items = append(items, item)
	}
	return items
}

const searchCall = "tool_search_call"

func assembleResponses(events []gjson.Result) (string, error) {
	var items []any
	for _, event := range events {
		switch response := event.Get("response"); event.Get("type").Str {
		case "response.output_item.done":
			items = append(items, raw(event.Get("item")))
		case "response.completed", "response.incomplete", "response.failed":
			// A server may give the items only as they finish, or only at the end.
			if items == nil {
				items = append([]any{}, itemsOf(response.Get("output"))...)
			}
			return string(encode(object{
				"output": items, "usage": raw(response.Get("usage")), "error": raw(response.Get("error")),
				"error_type":         raw(response.Get("error_type")),
				"status":             strings.TrimPrefix(event.Get("type").Str, "response."),
				"incomplete_details": raw(response.Get("incomplete_details")),
			})), nil
		}
	}
	return "", errCut
}

func isOutputItem(item gjson.Result) bool {
	kind := item.Get("type").Str
	return byAssistant(item) || kind == "reasoning" || strings.HasSuffix(kind, "_call")
}

func parseResponses(body gjson.Result) (reply Reply, ending string, err error) {
	output, usage := body.Get("output"), body.Get("usage")
	reply = responsesReply(output.Array())
	reply.countAsOpenAI(usage, "input_tokens", "output_tokens")
	if !output.IsArray() {
		err = errShape
	}
	return reply, cmp.Or(body.Get("incomplete_details.reason").Str, body.Get("status").Str), err
}

func responsesReply(items []gjson.Result) (reply Reply) {
	for _, item := range items {
		reply.items = append(reply.items, raw(item))
		call := Call{
			ID: item.Get("call_id").Str, kind: item.Get("type").Str, Arguments: item.Get("arguments").String(),
			Tool: Tool{Namespace: item.Get("namespace").Str, Name: item.Get("name").Str},
		}
		switch call.kind {
		case "message", "":
			reply.Text = join(reply.Text, textOf(item.Get("content")))
		case "reasoning":
			reply.Thought = join(reply.Thought, textOf(item.Get("summary")), textOf(item.Get("content")))
		case "custom_tool_call":
			call.Arguments = freeform(item.Get("input").Str)
		case searchCall:
			call.Name = "tool_search"
		}
		if strings.HasSuffix(call.kind, "_call") {
			reply.Calls = append(reply.Calls, call)
		}
	}
	return reply
}

func renderResponses(reply Reply, model string) (object, []object) {
	items := []object{}
	if reply.Text != "" {
		part := object{"type": "output_text", "text": reply.Text, "annotations": []any{}}
		items = append(items, object{
			"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": []any{part},
		})
	}
	for _, call := range reply.Calls {
		item := object{
			"type": "function_call", "id": "fc_" + call.ID, "call_id": call.ID,
			"name": call.Name, "arguments": call.Arguments,
		}
		if call.Namespace != "" {
			item["namespace"] = call.Namespace
		}
		items = append(items, item)
	}
	body := object{
		"id": "resp_1", "object": "response", "model": model, "status": "completed", "output": items,
		"usage": object{
			"input_tokens":  reply.InputTokens,
			"output_tokens": reply.OutputTokens,
			"total_tokens":  reply.InputTokens + reply.OutputTokens,
		},
	}
	started := object{"id": body["id"], "status": "in_progress", "output": []any{}}
	events := []object{{"type": "response.created", "response": started}}
	for i, item := range items {
		events = append(events, object{"type": "response.output_item.added", "output_index": i, "item": item},
			object{"type": "response.output_item.done", "output_index": i, "item": item})
	}
	return body, append(events, object{"type": "response.completed", "response": body})
}
