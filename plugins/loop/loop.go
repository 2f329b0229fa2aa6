// Package loop is the plainest agent: it shows a model the tools, makes the
// calls that it asks for, and stops when it asks for none.
package loop

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// version goes up with any change to what a model is shown, so that old episodes are not reused.
const version = "1"

// Harness needs nothing installed.
type Harness struct{}

var choices = harness.Choices{"api": {"chat", "responses", "messages"}, "request": {"{}"}}

// Describe implements [harness.Harness].
func (Harness) Describe(_ context.Context, given map[string]string) (harness.Info, error) {
	settings, _, err := configure(given)
	return harness.Info{
		Name: "loop", Version: version, Settings: settings, Channels: schema.Channels, API: settings["api"],
	}, err
}

// configure returns the settings in force, and the fields that the user adds to each request.
func configure(given map[string]string) (map[string]string, object, error) {
	settings, err := choices.Apply(given)
	if err != nil {
		return nil, nil, err
	}
	var extra object
	request := []byte(settings["request"])
	if !json.Valid(request) || schema.Decode(request, &extra) != nil || extra == nil {
		return nil, nil, harness.SettingError(`request must be a JSON object, such as {"temperature": 0}`)
	}
	return settings, extra, nil
}

// Run implements [harness.Harness]. The gateway records what is said, and its budget ends a model that never stops.
func (Harness) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	settings, request, err := configure(episode.Settings)
	if err != nil {
		return err
	}
	a := agent{host: host, api: apis[settings["api"]], request: request, tools: map[string]string{}}
	var tools []any
	for _, tool := range episode.Tools {
		name := harness.WireName(tool.Name)
		a.tools[name] = tool.Name
		tools = append(tools, a.api.tool(name, tool.Description, json.RawMessage(tool.Schema)))
	}
	request["model"], request["tools"], request["stream"] = episode.Model, tools, false
	a.history = a.api.begin(request, episode.System())
	return harness.EachTurn(ctx, host, func(turn string) error { return a.reply(ctx, turn) })
}

type agent struct {
	host    harness.Host
	api     api
	request object
	history []any
	// tools maps the names that the model sees to the episode's.
	tools map[string]string
}

func (a *agent) reply(ctx context.Context, turn string) error {
	a.history = append(a.history, object{"role": "user", "content": turn})
	for {
		a.request[a.api.history] = a.history
		body, err := schema.Canonical(a.request)
		if err != nil {
			return err
		}
		status, reply, err := a.host.Ask(ctx, a.api.path, body)
		if err != nil {
			return err
		} else if status != http.StatusOK {
			return fmt.Errorf("the gateway answered %d: %s", status, gjson.GetBytes(reply, "error.message").Str)
		}
		said, calls := a.api.read(gjson.ParseBytes(reply))
		a.history = append(a.history, said...)
		if len(calls) == 0 {
			return nil
		}
		for _, c := range calls {
			result, err := a.call(ctx, c)
			if err != nil {
				return err
			}
			a.history = append(a.history, a.api.result(c.id, result))
		}
	}
}

func (a *agent) call(ctx context.Context, c call) (harness.Result, error) {
	args, err := harness.ParseArguments(c.arguments)
	if err != nil {
		return harness.Result{Text: err.Error(), Failed: true}, nil
	}
	if a.tools[c.name] == "" {
		return harness.Result{Text: fmt.Sprintf("there is no tool %q", c.name), Failed: true}, nil
	}
	result, err := a.host.Call(ctx, a.tools[c.name], args)
	// Some providers refuse an empty result.
	result.Text = cmp.Or(result.Text, "(no output)")
	return result, err
}
