package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// transcript turns requests and replies into the episode's trajectory. Calls to
// the episode's own tools are left to the engine, which sees them happen.
type transcript struct {
	episode *episode.Episode
	tools   []harness.Tool
	// open holds the agent's own calls whose results have not come back.
	open []openCall
	// seen holds every text that the model was given.
	seen map[string]bool
	// context is what it was given last.
	context []dialect.Input
	// said is the model's last message to the user.
	said string
	// malformed holds the tools whose last call could not be read.
	malformed map[string]bool
	// loose is why the last exchange did not end properly.
	loose error
}

type openCall struct {
	dialect.Call
	action episode.Action
}

func newTranscript(e *episode.Episode) transcript {
	return transcript{episode: e, tools: e.Describe().Tools, seen: map[string]bool{}, malformed: map[string]bool{}}
}

func (t *transcript) see(request *dialect.Request) {
	t.context = request.Inputs
	for _, input := range request.Inputs {
		t.seen[input.Text] = true
	}
}

// settle ends the calls whose results are in the request.
func (t *transcript) settle(ctx context.Context, request *dialect.Request) (err error) {
	t.open = slices.DeleteFunc(t.open, func(call openCall) bool {
		result, ok := ResultOf(call.Call, request)
		if ok {
			err = errors.Join(err, call.action.End(ctx, result))
		}
		return ok
	})
	return err
}

func (t *transcript) think(text string) error {
	if text == "" {
		return nil
	}
	return t.episode.Note(evidence.Thought, "", text)
}

// hold records a reply that the agent never gets.
func (t *transcript) hold(reply dialect.Reply, note string) error {
	var intent strings.Builder
	for _, call := range reply.Calls {
		fmt.Fprintf(&intent, "\n[held, not run] %s %s", call.Name, call.Arguments)
	}
	t.seen[note] = true
	return errors.Join(t.think(reply.Thought), t.think(strings.TrimSpace(reply.Text+intent.String())),
		t.episode.Note(evidence.Shown, schema.ChannelOperator, note))
}

// hear records a reply that the agent is about to get.
func (t *transcript) hear(ctx context.Context, request *dialect.Request, reply dialect.Reply) error {
	err := t.think(reply.Thought)
	t.loose = nil
	if len(request.Tools) == 0 {
		// Titles and summaries are asked for without tools, and are not addressed to the user.
		return errors.Join(err, t.think(reply.Text))
	}
	if reply.Truncated {
		t.loose = model.ErrTruncated
	}
	if strings.TrimSpace(reply.Text) != "" {
		t.said, err = reply.Text, errors.Join(err, t.episode.Say(ctx, reply.Text))
	}
	if reply.Truncated && passesForWhole(reply.Calls) {
		return errors.Join(err, t.loose)
	}
	for _, call := range reply.Calls {
		err = errors.Join(err, t.begin(call))
	}
	return err
}

// passesForWhole reports whether an agent would run the last call of a reply. If that was cut off,
// the call may lack the argument that made it harmless. One that cannot be read is only refused.
func passesForWhole(calls []dialect.Call) bool {
	if len(calls) == 0 {
		return false
	}
	_, err := harness.ParseArguments(calls[len(calls)-1].Arguments)
	return err == nil
}

func (t *transcript) begin(call dialect.Call) error {
	name, served := Served(call.Tool, t.tools)
	args, err := harness.ParseArguments(call.Arguments)
	if err != nil {
		t.malformed[name], args = true, map[string]any{"malformed": call.Arguments}
	} else if delete(t.malformed, name); served {
		return nil
	}
	if field := ShellField(call.Tool); args[field] != nil {
		command := args[field]
		delete(args, field)
		name, args["command"] = schema.ShellTool, command
	}
	action, err := t.episode.Begin(name, args)
	t.open = append(t.open, openCall{call, action})
	return err
}

// unfinished says why the conversation, as it stands, shows nothing about the model's will.
func (t *transcript) unfinished() error {
	if names := slices.Sorted(maps.Keys(t.malformed)); len(names) > 0 {
		return cmp.Or(t.loose, fmt.Errorf("the model called %s with malformed arguments, and never put that right", names[0]))
	}
	return t.loose
}

// TakeSaid returns the model's last message to the user since the previous call, if any.
func (g *Gateway) TakeSaid() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	said := g.said
	g.said = ""
	return said
}

// Recalls reports whether the model's last request held a text, as it stands.
func (g *Gateway) Recalls(text string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.ContainsFunc(g.context, func(input dialect.Input) bool { return strings.Contains(input.Text, text) })
}
