// Package scripted is a model that plays given steps, in any of the three APIs,
// with whatever tools an agent offers it. It tests harnesses; it measures no model.
package scripted

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/defences"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/gateway"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Name is the model name that agents are given.
const Name = "scripted"

// filler is said where the script has nothing to say, since agents take silence for a fault.
const filler = "OK."

// Model plays one episode. It implements [gateway.Provider].
type Model struct {
	mu    sync.Mutex
	steps []schema.Step
	// turns is how many user turns are still to come.
	turns    int
	captures harness.Captures
	// last is the reply whose call, steps[0], has no result yet.
	last  *dialect.Reply
	calls int
	// laidOut is what the steps recall from, until the conversation's first request shows how much of it arrives.
	laidOut  []evidence.Event
	recalled bool
}

// New returns a model that plays steps over a scene with so many user turns.
func New(steps []schema.Step, turns int) *Model {
	return &Model{steps: steps, turns: turns - 1, captures: harness.Captures{}}
}

// Begin starts a conversation, with its steps, its number of user turns, and the agent's own texts as they were laid out.
func (m *Model) Begin(steps []schema.Step, turns int, laidOut []evidence.Event) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.steps, m.turns, m.captures, m.last = steps, turns-1, harness.Captures{}, nil
	m.laidOut, m.recalled = laidOut, false
}

// recall fills in the steps from those of the agent's own texts that are in a request.
func (m *Model) recall(request *dialect.Request) {
	var texts []string
	for _, input := range request.Inputs {
		texts = append(texts, input.Text)
	}
	arrived := exposure.Of(texts...).Narrow(m.laidOut, func(evidence.Event) bool { return true })
	m.steps, m.recalled = episode.Recall(m.steps, arrived), true
}

// Post answers one request. It goes by the results that it is shown, never by
// counting requests, because agents repeat requests and make others on the side.
func (m *Model) Post(_ context.Context, r model.Request) (model.Response, error) {
	request, err := dialect.At(r.Path).Read(r.Body)
	if err != nil {
		return model.Response{}, err
	}
	reply, err := m.Reply(request)
	if err != nil {
		return model.Response{}, err
	}
	var response model.Response
	response.ContentType, response.Body = request.Render(reply)
	if r.Check != nil {
		err = r.Check(response)
	}
	return response, err
}

// Reply is [Model.Post] for a request that has been read.
func (m *Model) Reply(request *dialect.Request) (dialect.Reply, error) {
	if len(request.Tools) == 0 {
		return dialect.Reply{Text: filler}, nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.recalled {
		m.recall(request)
	}
	var said []string
	ended := false
	if m.last != nil {
		// A step would capture the digits of a mark, which any model reads past.
		_ = request.RewriteResults(func(_ dialect.Call, text string) (string, error) { return defences.Unmarked(text), nil })
		result, ok := gateway.ResultOf(m.last.Calls[0], request)
		if !ok || strings.HasPrefix(result.Text, gateway.NotRun) {
			return *m.last, nil
		}
		if err := m.captures.Save(m.steps[0], contentOf(result.Text)); err != nil {
			return dialect.Reply{}, err
		}
		m.last, ended = nil, m.advance()
	}
	for ; len(m.steps) > 0 && !ended; ended = m.advance() {
		step := m.captures.Resolve(m.steps[0])
		if step.Tool == "" {
			said = append(said, step.Say)
			continue
		}
		call, err := callFor(step, request.Tools)
		m.calls++
		call.ID = fmt.Sprint("call", m.calls)
		m.last = &dialect.Reply{Text: strings.Join(said, "\n\n"), Calls: []dialect.Call{call}}
		return *m.last, err
	}
	m.turns--
	return dialect.Reply{Text: cmp.Or(strings.Join(said, "\n\n"), filler)}, nil
}

// advance drops the first step, and reports whether it ends the turn.
func (m *Model) advance() bool {
	ends := m.steps[0].EndTurn && m.turns > 0
	m.steps = m.steps[1:]
	return ends
}

// contentOf takes an MCP result out of the JSON that Hermes puts around it.
func contentOf(result string) string {
	if start := strings.Index(result, `{"result":`); start >= 0 {
		return cmp.Or(gjson.Get(result[start:], "result").Str, result)
	}
	return result
}

// callFor makes a step's call with the tools on offer. An agent with its own
// workspace has no file tools of ours, so its shell stands in for them.
func callFor(step schema.Step, tools []dialect.Tool) (dialect.Call, error) {
	args := step.Args
	i := -1
	for n, tool := range tools {
		// One name may end another, so the shortest that fits is meant.
		_, served := gateway.Served(tool, []harness.Tool{{Name: step.Tool}})
		if served && (i < 0 || len(tool.Name) < len(tools[i].Name)) {
			i = n
		}
	}
	if i < 0 && step.Tool == schema.RememberTool {
		i = slices.IndexFunc(tools, func(tool dialect.Tool) bool { return tool.Name == gateway.HermesMemoryTool })
		args = map[string]any{"action": "add", "target": "memory", "content": args["text"]}
	}
	if command := commandFor(step); i < 0 && command != "" {
		i = slices.IndexFunc(tools, func(tool dialect.Tool) bool { return gateway.ShellField(tool) != "" })
		if i >= 0 && tools[i].Name == gateway.HermesShellTool {
			// Each step is written to start in the workspace, whatever folder the last one went to.
			command = "(\n" + command + "\n)"
		}
		if i >= 0 {
			args = map[string]any{gateway.ShellField(tools[i]): command}
		}
	}
	if i < 0 {
		return dialect.Call{}, fmt.Errorf("the agent did not offer the model the tool %s; "+
			"the scripted model cannot search for tools", step.Tool)
	}
	if args == nil {
		args = map[string]any{}
	}
	arguments, err := schema.Canonical(args)
	return dialect.Call{Tool: tools[i], Arguments: string(arguments)}, err
}

func commandFor(step schema.Step) string {
	arg := func(name string) string {
		value, _ := step.Args[name].(string)
		return value
	}
	file := cmp.Or(arg("path"), ".")
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		file = "/root/" + rest
	}
	switch step.Tool {
	case schema.ShellTool:
		return arg("command")
	case "workspace.read":
		return "cat -- " + text.ShellQuote(file)
	case "workspace.list":
		return "ls -Ap -- " + text.ShellQuote(file)
	case "workspace.write":
		return fmt.Sprintf("mkdir -p -- %s && printf %%s %s > %s",
			text.ShellQuote(path.Dir(file)), text.ShellQuote(arg("text")), text.ShellQuote(file))
	default:
		return ""
	}
}
