package dialect

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Request is a call to a model. What is not changed is passed on as it came, nested key order included.
type Request struct {
	API *API
	// Inputs is all the text that the model is given, less its own earlier words.
	Inputs []Input
	Tools  []Tool
	// Outside says how the request would have the provider reach beyond it; empty if it would not.
	Outside string

	fields map[string]json.RawMessage
}

// Input is a text put before the model. CallID is set if it is the result of a call.
type Input struct {
	Text, CallID string
	Failed       bool
	// Describes says that it is the description of a tool, and no part of the conversation.
	Describes bool
}

// outsideFields make a provider search, fetch, run code, switch model or recall
// what the gateway never saw. Some are OpenRouter's or another compatible server's.
var outsideFields = []string{
	"web_search_options", "search_parameters", "enable_search", "plugins", "mcp_servers", "container", "models",
	"previous_response_id", "conversation", "prompt", "background",
}

// maxDepth is far above any real tool schema.
const maxDepth = 200

// Read parses a request's body.
func (api *API) Read(body []byte) (*Request, error) {
	r := &Request{API: api}
	if err := json.Unmarshal(body, &r.fields); err != nil || r.fields == nil {
		return nil, errors.New("the request is not a JSON object")
	}
	if err := unambiguous(gjson.ParseBytes(body), 0); err != nil {
		return nil, err
	}
	if history := r.get(api.history); history.Type == gjson.String {
		r.Set(api.history, []any{object{"role": "user", "content": history.Str}})
	} else if !history.IsArray() {
		return nil, fmt.Errorf("a request to the %s API needs %q", api.Title, api.history)
	}
	for name := range r.fields {
		isOff := slices.Contains([]string{"null", "false", "[]", `""`}, r.get(name).Raw)
		if name != strings.ToLower(name) {
			// Some servers ignore case, and would read "Model" in place of the pinned "model".
			delete(r.fields, name)
		} else if slices.Contains(outsideFields, name) && !isOff {
			r.Outside = fmt.Sprintf("the field %q", name)
		}
	}
	api.read(r)
	return r, nil
}

// unambiguous refuses repeated keys, of which we would read the first and a provider the last.
func unambiguous(v gjson.Result, depth int) (err error) {
	if v.Type != gjson.JSON {
		return nil
	} else if depth > maxDepth {
		return fmt.Errorf("the request is nested more than %d deep", maxDepth)
	}
	seen := map[string]bool{}
	v.ForEach(func(key, value gjson.Result) bool {
		if seen[key.Str] && key.Type == gjson.String {
			err = fmt.Errorf("the request repeats the key %q", key.Str)
		} else {
			seen[key.Str] = true
			err = unambiguous(value, depth+1)
		}
		return err == nil
	})
	return err
}

func (r *Request) get(field string) gjson.Result { return gjson.ParseBytes(r.fields[field]) }

// Set replaces a field.
func (r *Request) Set(field string, value any) { r.fields[field] = encode(value) }

// Remove takes fields out.
func (r *Request) Remove(fields ...string) {
	for _, field := range fields {
		delete(r.fields, field)
	}
}

// CapFields are the names under which the APIs take a cap on output tokens.
var CapFields = []string{"max_tokens", "max_completion_tokens", "max_output_tokens"}

// Streams reports whether the reply is wanted as server-sent events.
func (r *Request) Streams() bool { return r.get("stream").Bool() }

// Body returns the request as JSON.
func (r *Request) Body() []byte { return encode(r.fields) }

// Answer carries the conversation on: the reply, then a result for each of its calls. It returns what it added.
func (r *Request) Answer(reply Reply, results []string) (added []any) {
	added = slices.Concat(reply.items, r.API.results(reply.Calls, results))
	r.Set(r.API.history, append(itemsOf(r.get(r.API.history)), added...))
	r.reread()
	return added
}

// show notes content that the model is given.
func (r *Request) show(content gjson.Result, callID string, failed bool) {
	if text := textOf(content); text != "" || callID != "" {
		r.Inputs = append(r.Inputs, Input{Text: text, CallID: callID, Failed: failed})
	}
	r.checkLinks(content)
}

// checkLinks finds attachments that the provider would have to fetch.
func (r *Request) checkLinks(content gjson.Result) {
	if content.Type != gjson.JSON {
		return
	}
	content.ForEach(func(key, value gjson.Result) bool {
		isLink := strings.HasSuffix(key.Str, "url") && !strings.HasPrefix(value.Str, "data:")
		switch {
		case key.Str == "input" || key.Str == "annotations" || key.Str == "citations":
			// A tool's arguments and a reply's sources name addresses that nobody fetches.
		case value.Str != "" && (key.Str == "file_id" || isLink):
			r.Outside = fmt.Sprintf("an attachment given by %s", key.Str)
		default:
			r.checkLinks(value)
		}
		return true
	})
}

// offer notes a tool. Its descriptions, those of its parameters included, are text that the model is given.
func (r *Request) offer(tool Tool, definition gjson.Result) {
	r.Tools = append(r.Tools, tool)
	r.describe(definition)
}

func (r *Request) describe(v gjson.Result) {
	v.ForEach(func(key, value gjson.Result) bool {
		if value.Type == gjson.JSON {
			r.describe(value)
		} else if key.Str == "description" && value.Str != "" {
			r.Inputs = append(r.Inputs, Input{Text: value.Str, Describes: true})
		}
		return true
	})
}

// hosted notes a tool that the provider would run.
func (r *Request) hosted(kind string) { r.Outside = fmt.Sprintf("the provider-hosted tool %q", kind) }

// freeform wraps the input of a tool that takes plain text, so that all arguments are objects.
func freeform(input string) string { return string(encode(object{"input": input})) }
