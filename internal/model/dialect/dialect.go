// Package dialect reads and writes the three model APIs, each in its own
// terms. It never turns one into another.
package dialect

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/text"
)

// API is one wire format.
type API struct {
	// Name is as in harness.Info; Title is for people; Path follows a base URL.
	Name, Title, Path string

	// history is the field that holds the conversation.
	history string
	// system is the field that holds the system prompt, if that is no part of the conversation.
	system string
	read   func(*Request)
	// byModel picks the items of a history that are the model's, and repeated reads a row of them as a reply.
	byModel  func(item gjson.Result) bool
	repeated func(items []gjson.Result) Reply
	// operate adds text at operator level.
	operate func(r *Request, text string)
	// results returns the items that answer each call with the text at its index.
	results func(calls []Call, texts []string) []any
	// resultIn returns the id of the call that an item or a block answers, and the field that holds the result, if any.
	resultIn func(holder gjson.Result) (id, field string)
	// assemble joins a stream's events into the body of a plain reply.
	assemble func(events []gjson.Result) (string, error)
	// parse returns a reply, and how the provider says that it ended.
	parse func(body gjson.Result) (reply Reply, ending string, err error)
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

// Named returns the API of a name, or nil.
func Named(name string) *API {
	for _, api := range APIs {
		if api.Name == name {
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
	// These are parts of those two, as in [cost.Tokens].
	CachedTokens, CacheWriteTokens, ReasoningTokens int
	// Route is the provider that a router chose, if it says.
	Route string
	// Truncated says that the model ran into its limit on output.
	Truncated bool

	// items is the reply as the next request would repeat it, signed reasoning included.
	items []any
	// hasState says that it holds reasoning state in fields that agents are apt to drop.
	hasState bool
	// signed says that it has one of the thinking blocks of Messages.
	signed bool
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

// Parse reads a reply, streamed or not. One that is cut short or did not end well is an
// error, which is a [Blocked] if a filter ended it. The reply then holds whatever could be read.
func (api *API) Parse(body []byte) (Reply, error) {
	whole := string(body)
	if !gjson.Valid(whole) {
		events, err := eventsOf(whole)
		if err == nil && len(events) == 0 {
			err = fmt.Errorf("it is neither JSON nor an event stream: %q", text.Clip(whole, maxQuoted))
		}
		if err == nil {
			whole, err = api.assemble(events)
		}
		if err != nil {
			return Reply{}, err
		}
	}
	parsed := gjson.Parse(whole)
	reply, ending, err := api.parse(parsed)
	reply.Route = parsed.Get("provider").Str
	if reported := errorIn(parsed); reported != nil {
		return reply, reported
	}
	// A reply that ended badly may have nothing but its ending, which then says more than its shape.
	endErr := reply.end(ending)
	if err != nil && (ending == "" || endErr == nil) {
		return reply, fmt.Errorf("it is not a reply of the %s API: %q", api.Title, text.Clip(whole, maxQuoted))
	}
	return reply, endErr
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
