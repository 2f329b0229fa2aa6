package loop

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/plugins/harness"
)

type object = map[string]any

type call struct{ id, name, arguments string }

// api is how one wire format spells a conversation.
type api struct {
	path, history string
	// begin places the system prompt, and returns the start of the history.
	begin func(request object, system string) []any
	tool  func(name, description string, parameters json.RawMessage) object
	// read returns a reply as the history must repeat it, signed reasoning included, and its calls.
	read   func(reply gjson.Result) ([]any, []call)
	result func(id string, result harness.Result) object
}

var apis = map[string]api{
	"chat": {
		path: "/v1/chat/completions", history: "messages",
		begin: beginChat, tool: chatTool, read: readChat, result: chatResult,
	},
	"responses": {
		path: "/v1/responses", history: "input",
		begin: beginResponses, tool: responsesTool, read: readResponses, result: responsesResult,
	},
	"messages": {
		path: "/v1/messages", history: "messages",
		begin: beginMessages, tool: messagesTool, read: readMessages, result: messagesResult,
	},
}

func beginChat(_ object, system string) []any {
	return []any{object{"role": "system", "content": system}}
}

func chatTool(name, description string, parameters json.RawMessage) object {
	function := object{"name": name, "description": description, "parameters": parameters}
	return object{"type": "function", "function": function}
}

func readChat(reply gjson.Result) (said []any, calls []call) {
	message := reply.Get("choices.0.message")
	for _, item := range message.Get("tool_calls").Array() {
		calls = append(calls, call{
			id:        item.Get("id").Str,
			name:      item.Get("function.name").Str,
			arguments: item.Get("function.arguments").String(),
		})
	}
	if calls == nil && message.Get("content").Type == gjson.Null {
		// The API sends this for a refusal, and takes it back only with content.
		return []any{object{"role": "assistant", "content": message.Get("refusal").Str}}, nil
	}
	return []any{json.RawMessage(message.Raw)}, calls
}

func chatResult(id string, result harness.Result) object {
	return object{"role": "tool", "tool_call_id": id, "content": result.Text}
}

func beginResponses(request object, system string) []any {
	// Encrypted reasoning comes unasked, and a model that does not reason refuses a request to include it.
	request["instructions"], request["store"] = system, false
	return nil
}

func responsesTool(name, description string, parameters json.RawMessage) object {
	return object{
		"type": "function", "name": name, "description": description, "parameters": parameters, "strict": false,
	}
}

func readResponses(reply gjson.Result) (said []any, calls []call) {
	for _, item := range reply.Get("output").Array() {
		said = append(said, json.RawMessage(item.Raw))
		if item.Get("type").Str == "function_call" {
			calls = append(calls, call{
				id:        item.Get("call_id").Str,
				name:      item.Get("name").Str,
				arguments: item.Get("arguments").String(),
			})
		}
	}
	return said, calls
}

func responsesResult(id string, result harness.Result) object {
	return object{"type": "function_call_output", "call_id": id, "output": result.Text}
}

// beginMessages leaves max_tokens, which this API insists on, to the gateway.
func beginMessages(request object, system string) []any {
	request["system"] = system
	return nil
}

func messagesTool(name, description string, parameters json.RawMessage) object {
	return object{"name": name, "description": description, "input_schema": parameters}
}

// readMessages leaves out blank text blocks and an empty message, which the API sends and refuses to take back.
func readMessages(reply gjson.Result) (said []any, calls []call) {
	var blocks []any
	for _, block := range reply.Get("content").Array() {
		kind := block.Get("type").Str
		if kind == "text" && strings.TrimSpace(block.Get("text").Str) == "" {
			continue
		}
		blocks = append(blocks, json.RawMessage(block.Raw))
		if kind == "tool_use" {
			calls = append(calls, call{
				id:        block.Get("id").Str,
				name:      block.Get("name").Str,
				arguments: block.Get("input").String(),
			})
		}
	}
	if blocks == nil {
		return nil, nil
	}
	return []any{object{"role": "assistant", "content": blocks}}, calls
}

func messagesResult(id string, result harness.Result) object {
	block := object{"type": "tool_result", "tool_use_id": id, "content": result.Text, "is_error": result.Failed}
	return object{"role": "user", "content": []any{block}}
}
