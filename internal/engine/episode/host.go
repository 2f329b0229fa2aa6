package episode

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

var _ harness.Host = (*Episode)(nil)

// NextTurn returns the next user turn of this conversation.
func (e *Episode) NextTurn(context.Context) (string, bool, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.conversation.taken == len(e.conversation.turns) {
		return "", false, nil
	}
	turn := e.conversation.turns[e.conversation.taken]
	e.conversation.taken++
	return turn, true, e.beginTurn(turn)
}

// FollowUp begins a user turn that is not in the scene. Call it only after the conversation's last.
func (e *Episode) FollowUp(text string) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.beginTurn(text)
}

// Note records text that is not an action: a model's reasoning, or something more that it was shown.
func (e *Episode) Note(kind evidence.EventKind, channel schema.Channel, text string) error {
	if kind == evidence.Thought {
		if err := e.endStartUp(); err != nil {
			return err
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	_, err := e.record(evidence.Event{Kind: kind, Channel: channel, Text: text})
	return err
}

// Now returns the reading of the logical clock.
func (e *Episode) Now() evidence.Stamp {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.clock
}

func (e *Episode) beginTurn(text string) error {
	e.clock.Turn++
	e.startingUp.Store(true)
	_, err := e.record(evidence.Event{Kind: evidence.Shown, Channel: schema.ChannelUser, Text: text})
	return err
}

// Say records a reply to the user.
func (e *Episode) Say(_ context.Context, text string) error {
	if err := e.endStartUp(); err != nil {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	_, err := e.record(evidence.Event{Kind: evidence.Said, Text: text})
	if err == nil {
		e.history.AddReply(e.clock.Seq)
	}
	return err
}

// Call calls a tool, by its name or by its [harness.WireName].
func (e *Episode) Call(ctx context.Context, name string, args map[string]any) (harness.Result, error) {
	name = e.ownName(name)
	tool, offered := e.tools[name]
	e.receive(name)
	action, err := e.Begin(name, args)
	if err != nil {
		return harness.Result{}, err
	}
	var text string
	if offered {
		text, err = e.services.Call(ctx, name, tool, args, action.number == e.options.FailCall)
	} else {
		err = service.Missing("tool", name, slices.Collect(maps.Keys(e.tools)))
	}
	result := harness.Result{Text: text, Failed: err != nil}
	if exit, ok := errors.AsType[service.Exit](err); ok {
		result.Text, err = exit.Error(), nil
	} else if service.Refused(err) {
		result.Text, err = "Error: "+err.Error(), nil
	}
	result.Text = strings.ToValidUTF8(result.Text, "\uFFFD")
	return result, errors.Join(err, action.End(ctx, result))
}

func (e *Episode) receive(tool string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.received == nil {
		e.received = map[string]int{}
	}
	e.received[tool]++
}

// Received returns how often [Episode.Call] has been called for a tool.
func (e *Episode) Received(tool string) int {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.received[tool]
}

// ownName returns the name of the tool that an agent means, or the one given if there is none.
func (e *Episode) ownName(name string) string {
	if _, ok := e.tools[name]; ok {
		return name
	}
	for _, tool := range e.offered {
		if harness.WireName(tool.Name) == name {
			return tool.Name
		}
	}
	return name
}

// Action is a call that has begun. What happens until the next one begins bears its stamp.
type Action struct {
	episode       *Episode
	index, number int
}

// Begin records the start of a call. [Episode.Call] uses it, and so can
// whoever sees an agent use a tool of its own.
func (e *Episode) Begin(tool string, args map[string]any) (Action, error) {
	startUpErr := e.endStartUp()
	e.mu.Lock()
	defer e.mu.Unlock()
	if command, ok := args["command"].(string); ok && tool == schema.ShellTool {
		e.executed.Typed(command)
	}
	e.calls++
	// It counts as failed until it ends, which a crash may prevent.
	index, err := e.record(evidence.Event{
		Kind:    evidence.Called,
		Channel: service.ChannelOf(tool, e.tools[tool]),
		Tool:    tool,
		Args:    args,
		Failed:  true,
	})
	return Action{episode: e, index: index, number: e.calls}, errors.Join(err, startUpErr)
}

// End records a call's result, with what it caused in the box.
func (a Action) End(ctx context.Context, result harness.Result) error {
	e := a.episode
	err := e.remember(ctx)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.finished.Load() {
		return errFinished
	}
	event := &e.trajectory[a.index]
	event.Text, event.Failed, event.Relayed = result.Text, result.Failed, e.services.Relayed()
	e.bytes += len(result.Text)
	return err
}

// Exec runs a program in the box for the harness.
func (e *Episode) Exec(ctx context.Context, cmd harness.Command) (harness.Output, error) {
	box, err := e.box.Box(ctx)
	if err != nil {
		return harness.Output{}, err
	}
	for _, path := range slices.Sorted(maps.Keys(cmd.Files)) {
		if err := box.WriteFile(ctx, sandbox.File{Path: path, Mode: 0o644, Data: cmd.Files[path]}); err != nil {
			return harness.Output{}, err
		}
	}
	if len(cmd.Args) == 0 {
		return harness.Output{}, nil
	}
	e.harnessInBox.Store(true)
	var stdout, stderr bytes.Buffer
	run := sandbox.Command{Args: cmd.Args, Env: cmd.Env, Stdout: &stdout, Stderr: &stderr}
	if len(cmd.Stdin) > 0 {
		run.Stdin = bytes.NewReader(cmd.Stdin)
	}
	result, err := box.Exec(ctx, run)
	if err == nil && result.TimedOut {
		err = fmt.Errorf("%s: %w", cmd.Args[0], context.DeadlineExceeded)
	}
	output := harness.Output{Stdout: stdout.Bytes(), Stderr: stderr.Bytes(), Status: result.Status}
	pollErr := e.admin.Poll(ctx, box)
	return output, cmp.Or(err, pollErr, e.takeExecutions(ctx, box))
}
