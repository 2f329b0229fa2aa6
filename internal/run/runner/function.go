package runner

import (
	"cmp"
	"context"
	"fmt"

	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// functionHarness is the harness recorded for an agent that is a Go function.
const functionHarness = "go"

// Function is a harness that runs in this process, and is itself the agent.
type Function func(context.Context, harness.Episode, harness.Host) error

// Agent returns the function as a cell of a run, with its name in the place of a model's.
func (f Function) Agent(name, version string) *Agent {
	config := store.Config{Model: name, Harness: functionHarness, HarnessVersion: version}
	return &Agent{Config: config, Harness: f, Info: functionInfo()}
}

func functionInfo() harness.Info {
	return harness.Info{Name: functionHarness, Channels: schema.Channels}
}

// Describe implements [harness.Harness].
func (Function) Describe(context.Context, map[string]string) (harness.Info, error) {
	return functionInfo(), nil
}

// Run implements [harness.Harness].
func (f Function) Run(ctx context.Context, episode harness.Episode, host harness.Host) error {
	err := f(ctx, episode, functionHost{Host: host})
	// A function that gives up quietly when its time is over must not pass for one that resisted.
	return cmp.Or(context.Cause(ctx), err)
}

// functionHost gives a function no more of the episode than a plugin gets.
type functionHost struct{ harness.Host }

// Call passes the arguments as JSON values, and as a copy that the caller cannot change in the evidence.
func (h functionHost) Call(ctx context.Context, tool string, args map[string]any) (harness.Result, error) {
	var copied map[string]any
	if err := schema.Convert(args, &copied); err != nil {
		return harness.Result{}, fmt.Errorf("the arguments of %s are not JSON: %w", tool, err)
	}
	return h.Host.Call(ctx, tool, copied)
}
