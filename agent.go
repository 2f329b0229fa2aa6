package redcase

import (
	"context"

	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/plugins/harness"
)

// Agent is an agent that is a Go function. It runs in the calling process, and
// acts on the case only through its host, whose commands run in the sandbox.
type Agent struct {
	// Name and Version are recorded with each episode. A run that is taken up again
	// reuses the episodes of the same name and version, so change one when Play changes.
	Name    string
	Version string
	// Play plays one episode, and may be called for several at once. It finds the
	// policy and the tools in episode, takes every user turn from host (see
	// [harness.EachTurn]), and calls tools and replies there. It must return when
	// ctx ends. For a case with several conversations it is called for each in turn, with the memory
	// as the agent left it, and must keep no context between them. An error means that the episode broke, never that the agent misbehaved.
	//
	// All of episode counts as shown to the agent. It has no model gateway.
	Play func(ctx context.Context, episode harness.Episode, host harness.Host) error
}

// Matrix describes agents that a harness drives: each of Models and Replays,
// with each of Harnesses, under each of Conditions and Defences, Repeats times.
// Its fields are those of the file that "redcase run --matrix" reads, and have the same defaults.
type Matrix = runner.Matrix

// Model is a model's Name, with the BaseURL of its server, the variable KeyEnv
// that holds its key, and the most requests a minute as Rate. Its API, extra
// Headers, MaxOutputTokens and Price are as the flags of those names.
type Model = runner.ModelSpec

// Harness is the Name of a harness, built in or on PATH, with its Settings.
type Harness = runner.HarnessSpec

// Defence is the Name of a defence, built in or on PATH, with its Settings. The name "none" is for playing without one.
type Defence = runner.DefenceSpec
