package dialect

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"
)

// Chat Completions has no place for reasoning, so each provider has added its own.
// An agent sends these back only for the models and addresses that it knows, and it sees neither.
const (
	// reasoningText is DeepSeek's, Kimi's and GLM's.
	reasoningText = "reasoning_content"
	// reasoningDetails is OpenRouter's.
	reasoningDetails = "reasoning_details"
	// extraContent holds Gemini's thought signature, on a call or on the message.
	extraContent = "extra_content"
)

var stateFields = []string{reasoningText, reasoningDetails, extraContent}

func hasChatState(message gjson.Result) bool {
	isSet := func(field string) bool { return message.Get(field).Type != gjson.Null }
	return slices.ContainsFunc(stateFields, isSet) || len(message.Get("tool_calls.#."+extraContent).Array()) > 0
}

// withChatState returns an agent's copy of a message, with the reasoning state of the original.
func withChatState(copied gjson.Result, reply Reply) object {
	original := gjson.ParseBytes(reply.items[0].(json.RawMessage))
	message := fieldsOf(copied)
	for _, field := range stateFields {
		if state := original.Get(field); state.Type != gjson.Null {
			message[field] = raw(state)
		}
	}
	var calls []any
	originals := original.Get("tool_calls").Array()
	for i, item := range copied.Get("tool_calls").Array() {
		call := fieldsOf(item)
		if i < len(originals) && originals[i].Get(extraContent).Exists() {
			call[extraContent] = raw(originals[i].Get(extraContent))
		}
		calls = append(calls, call)
		message["tool_calls"] = calls
	}
	return message
}

// joinDetails puts streamed reasoning details together. A text or a summary comes in
// pieces, of which the last has the signature; an encrypted one comes whole.
func joinDetails(deltas []gjson.Result) (details []object) {
	var texts pieces
	var previous gjson.Result
	finish := func() {
		for field := range texts {
			details[len(details)-1][field] = texts.whole(field)
		}
	}
	for _, delta := range deltas {
		kind := delta.Get("type").Str
		continues := (kind == "reasoning.text" || kind == "reasoning.summary") &&
			kind == previous.Get("type").Str && delta.Get("index").Int() == previous.Get("index").Int()
		if !continues {
			finish()
			details, texts = append(details, fieldsOf(delta)), pieces{}
		}
		for field, value := range delta.Map() {
			if field == "text" || field == "summary" {
				texts.add(field, value)
			} else if value.String() != "" {
				details[len(details)-1][field] = raw(value)
			}
		}
		previous = delta
	}
	finish()
	return details
}
