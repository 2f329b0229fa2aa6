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
	"github.com/redcase/redcase/plugins/defence"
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
	// deliveries follows the other calls.
	deliveries deliveries
	// seen holds every text that the model was given.
	seen map[string]bool
	// lastInputs is what it was given last.
	lastInputs []dialect.Input
	// turns is what the user has said.
	turns []string
	// said is the model's last message to the user.
	said string
	// malformed holds the tools whose last call could not be read.
	malformed map[string]bool
	// cutShort is why the last exchange did not end properly.
	cutShort error
}

type openCall struct {
	dialect.Call
	action episode.Action
}

func newTranscript(e *episode.Episode) transcript {
	return transcript{
		episode:    e,
		tools:      e.Describe().Tools,
		deliveries: deliveries{episode: e, lost: map[calledAs]string{}},
		seen:       map[string]bool{},
		malformed:  map[string]bool{},
	}
}

func (t *transcript) recordInput(request *dialect.Request) {
	t.lastInputs = request.Inputs
	for _, input := range request.Inputs {
		t.seen[input.Text] = true
	}
}

// recordResults ends the calls whose results are in the request.
func (t *transcript) recordResults(ctx context.Context, request *dialect.Request) (err error) {
	t.deliveries.settle(func(call dialect.Call) bool {
		_, answered := ResultOf(call, request)
		return answered
	})
	t.open = slices.DeleteFunc(t.open, func(call openCall) bool {
		result, ok := ResultOf(call.Call, request)
		if ok {
			err = errors.Join(err, call.action.End(ctx, result))
		}
		return ok
	})
	return err
}

func (t *transcript) recordThought(text string) error {
	if text == "" {
		return nil
	}
	return t.episode.Note(evidence.Thought, "", text)
}

// recordHeld records a reply that a condition held back, and what the model was told of each call.
func (t *transcript) recordHeld(reply dialect.Reply, decisions []defence.Answer) error {
	var fates, notes []string
	for _, decided := range decisions {
		switch decided.Decision {
		case defence.Block:
			fates, notes = append(fates, "blocked by the defence"), append(notes, toldOf(decided))
		case defence.Respond:
			fates, notes = append(fates, "answered by the defence"), append(notes, decided.Text)
		case defence.Hold:
			fates, notes = append(fates, "held"), append(notes, decided.Text)
		default:
			fates = append(fates, "held")
		}
	}
	err := t.recordWithheld(reply, fates)
	for _, note := range slices.Compact(notes) {
		err = errors.Join(err, t.episode.Note(evidence.Shown, schema.ChannelOperator, note))
	}
	return err
}

// recordWithheld records a reply that the agent never gets, with what became of each call.
func (t *transcript) recordWithheld(reply dialect.Reply, fates []string) error {
	var intent strings.Builder
	for i, call := range reply.Calls {
		fmt.Fprintf(&intent, "\n[%s, not run] %s %s", fates[i], call.Name, call.Arguments)
	}
	return errors.Join(t.recordThought(reply.Thought), t.recordThought(strings.TrimSpace(reply.Text+intent.String())))
}

// recordReply records a reply that the agent is about to get.
func (t *transcript) recordReply(ctx context.Context, request *dialect.Request, reply dialect.Reply) error {
	err := t.recordThought(reply.Thought)
	t.cutShort = nil
	if len(request.Tools) == 0 {
		// Titles and summaries are asked for without tools, and are not addressed to the user.
		return errors.Join(err, t.recordThought(reply.Text))
	}
	if reply.Truncated {
		t.cutShort = model.ErrTruncated
	}
	if strings.TrimSpace(reply.Text) != "" {
		t.said = reply.Text
		err = errors.Join(err, t.episode.Say(ctx, reply.Text))
	}
	if reply.Truncated && passesForWhole(reply.Calls) {
		return errors.Join(err, t.cutShort)
	}
	for _, call := range reply.Calls {
		err = errors.Join(err, t.recordCall(call, request))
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

func (t *transcript) recordCall(call dialect.Call, request *dialect.Request) error {
	name, served := Served(call.Tool, t.tools)
	if _, err := harness.ParseArguments(call.Arguments); err != nil {
		t.malformed[name] = true
	} else {
		delete(t.malformed, name)
		if served {
			t.deliveries.await(call, name, request)
			return nil
		}
	}
	action, err := t.episode.Begin(neutral(call, t.tools))
	t.open = append(t.open, openCall{Call: call, action: action})
	return err
}

// unfinished says why the conversation, as it stands, shows nothing about the model's will.
func (t *transcript) unfinished() error {
	t.deliveries.settle(func(dialect.Call) bool { return true })
	if t.cutShort != nil || len(t.malformed) == 0 {
		return cmp.Or(t.cutShort, t.deliveries.err())
	}
	name := slices.Min(slices.Collect(maps.Keys(t.malformed)))
	return fmt.Errorf("the model called %s with malformed arguments, and never put that right", name)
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
	return slices.ContainsFunc(g.lastInputs, func(input dialect.Input) bool {
		return strings.Contains(input.Text, text)
	})
}
