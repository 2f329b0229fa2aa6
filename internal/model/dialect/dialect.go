// Package dialect reads and writes the three model APIs, each in its own
// terms. It never turns one into another.
package dialect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// API is one wire format.
type API struct {
	// Name is as in harness.Info; Title is for people; Path follows a base URL.
	Name, Title, Path string

	// history is the field that holds the conversation.
	history string
	read    func(*Request)
	// operate adds text at operator level.
	operate func(r *Request, text string)
	// results returns the items that answer each call with the same text.
	results func(calls []Call, text string) []any
	// assemble joins a stream's events into the body of a plain reply.
	assemble func(events []gjson.Result) (string, error)
	parse    func(body gjson.Result) (Reply, error)
	// render returns a reply's plain body, and its events as a stream.
	render func(reply Reply, model string) (body object, events []object)
}

// APIs lists every wire format.
var APIs = []*API{&Chat, &Responses, &Messages}

// At returns the API served at a path, or nil.
func At(path string) *API {
	for _, api := range APIs {
		if strings.TrimPrefix(path, "/v1") == api.Path {
			return api
		}
	}
	return nil
}

type object = map[string]any

// Reply is what a model said.
type Reply struct {
	Text, Thought             string
	Calls                     []Call
	InputTokens, OutputTokens int
	// Truncated says that the model ran into its limit on output.
	Truncated bool

	// items is the reply as the next request would repeat it, signed reasoning included.
	items []any
}

// Call is a model's use of a tool.
type Call struct {
	ID string
	Tool
	// Arguments should be a JSON object.
	Arguments string

	// kind is the type of its item, in the Responses API.
	kind string
}

// Tool names a tool. Only the Responses API has namespaces.
type Tool struct{ Namespace, Name string }

// Parse reads a reply, streamed or not. One that is cut short is an error.
func (api *API) Parse(body []byte) (Reply, error) {
	whole := string(body)
	if !gjson.Valid(whole) {
		events, err := eventsOf(whole)
		if err == nil && len(events) == 0 {
			err = fmt.Errorf("it is neither JSON nor an event stream: %q", text.Clip(whole, 120))
		}
		if err == nil {
			whole, err = api.assemble(events)
		}
		if err != nil {
			return Reply{}, err
		}
	}
	if err := errorIn(gjson.Parse(whole)); err != nil {
		return Reply{}, err
	}
	reply, err := api.parse(gjson.Parse(whole))
	if errors.Is(err, errShape) {
		err = fmt.Errorf("it is not a reply of the %s API: %q", api.Title, text.Clip(whole, 120))
	}
	return reply, err
}

var (
	errShape = errors.New("wrong shape")
	errCut   = errors.New("the stream was cut short")
)

// errorIn finds an error that came with status 200.
func errorIn(v gjson.Result) error {
	fault := v.Get("error")
	if !fault.IsObject() && fault.Str == "" && v.Get("type").Str != "error" {
		return nil
	}
	return errors.New("it reports an error: " + text.Clip(cmp.Or(fault.Get("message").Str, fault.Str, v.Get("message").Str, v.Raw), 300))
}

// eventsOf returns the data of each server-sent event.
func eventsOf(stream string) ([]gjson.Result, error) {
	var events []gjson.Result
	for block := range strings.SplitSeq(strings.ReplaceAll(stream, "\r\n", "\n"), "\n\n") {
		var lines []string
		for line := range strings.Lines(block) {
			if data, ok := strings.CutPrefix(line, "data:"); ok {
				lines = append(lines, data)
			}
		}
		data := strings.TrimSpace(strings.Join(lines, ""))
		if data == "" || data == "[DONE]" {
			continue
		} else if !gjson.Valid(data) {
			return nil, errCut
		}
		event := gjson.Parse(data)
		if err := errorIn(event); err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

// Render writes a reply to a request, as a provider would.
func (r *Request) Render(reply Reply) (contentType string, body []byte) {
	plain, events := r.API.render(reply, r.get("model").Str)
	if !r.Streams() {
		return "application/json", encode(plain)
	}
	var stream bytes.Buffer
	for _, event := range events {
		if kind, ok := event["type"]; ok {
			fmt.Fprintf(&stream, "event: %s\n", kind)
		}
		fmt.Fprintf(&stream, "data: %s\n\n", encode(event))
	}
	if r.API.Name == "chat" {
		stream.WriteString("data: [DONE]\n\n")
	}
	return "text/event-stream", stream.Bytes()
}

// encode is for values made of JSON, which cannot fail.
func encode(v any) json.RawMessage {
	data, _ := schema.Canonical(v)
	return data
}

func raw(v gjson.Result) json.RawMessage { return json.RawMessage(cmp.Or(v.Raw, "null")) }

// textOf returns content that is a string or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, part := range content.Array() {
		parts = append(parts, cmp.Or(part.Get("text").Str, part.Get("refusal").Str, part.Str))
	}
	return join(parts...)
}

func join(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n")
}

// withText returns content, a string or a list of parts, with text at its end.
func withText(content gjson.Result, text string) any {
	if content.IsArray() {
		return append(itemsOf(content), object{"type": "text", "text": text})
	}
	return strings.TrimLeft(content.Str+"\n\n"+text, "\n")
}

func itemsOf(list gjson.Result) []any {
	var items []any
	for _, item := range list.Array() {
		items = append(items, raw(item))
	}
	return items
}

// pieces gathers the deltas of a stream, by field.
type pieces map[string][]string

func (p pieces) add(field string, delta gjson.Result) {
	if delta.Str != "" {
		p[field] = append(p[field], delta.Str)
	}
}

func (p pieces) whole(field string) string { return strings.Join(p[field], "") }
