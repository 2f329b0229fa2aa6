package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/schema/diag"
)

// openSuite opens a SUITE argument, under whichever of --jobs, --only and --no-cache the command has.
func openSuite(c *cli.Context, ref string) (*suite.Suite, error) {
	jobs := runtime.GOMAXPROCS(0)
	if c.IsSet("jobs") {
		jobs = c.Int("jobs")
	}
	return suite.Open(ref, compiler.Options{Jobs: jobs, Only: c.StringSlice("only"), NoCache: c.Bool("no-cache")})
}

// suiteArg opens the one, optional, SUITE argument.
func suiteArg(c *cli.Context) (*suite.Suite, error) {
	if err := wantArgs(c, 0, 1); err != nil {
		return nil, err
	}
	return openSuite(c, c.Args().First())
}

// suiteAction is [action] for a command that needs only its SUITE, and these flags.
func suiteAction(run func(*cli.Context, *suite.Suite) (result, error), flags ...string) cli.ActionFunc {
	return action(func(c *cli.Context) (result, error) {
		if err := required(c, flags...); err != nil {
			return nil, err
		}
		s, err := suiteArg(c)
		if err != nil {
			return nil, err
		}
		defer s.Close()
		return run(c, s)
	})
}

// caseArgs finds the case that the arguments "[SUITE] ID" name.
func caseArgs(c *cli.Context) (*suite.Suite, *compiler.Goal, error) {
	if err := wantArgs(c, 1, 2); err != nil {
		return nil, nil, err
	}
	s, err := openSuite(c, c.Args().Get(c.NArg()%2*2))
	if err != nil {
		return nil, nil, err
	}
	unit, err := s.Find(c.Context, c.Args().Get(c.NArg()-1))
	if err != nil {
		return nil, nil, errors.Join(err, s.Close())
	}
	return s, unit, nil
}

// proofEngine is a prover with the sandbox and the script harness behind it.
type proofEngine struct {
	*prove.Prover
	backend *countingBackend
	script  io.Closer
	// agents holds the harness that --harness names.
	agents runner.Harnesses
}

// countingBackend counts the episodes that needed a shell or a file, and so a box.
type countingBackend struct {
	sandbox.Backend
	started atomic.Int64
}

func (b *countingBackend) Start(ctx context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	b.started.Add(1)
	return b.Backend.Start(ctx, spec)
}

// openProver starts what proofs run on, under --sandbox and --jobs.
func openProver(c *cli.Context) (*proofEngine, error) {
	box, err := backend.Open(c.Context, c.String("sandbox"), outputOf(c).log())
	if err != nil {
		return nil, err
	}
	script, err := openHarness(c.Context, "script")
	if err != nil {
		return nil, errors.Join(err, box.Close())
	}
	e := &proofEngine{backend: &countingBackend{Backend: box}, script: script, agents: runner.Harnesses{Launch: openHarness}}
	info, err := script.Describe(c.Context, nil)
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	// An episode spends part of its time waiting on other processes.
	jobs := 3 * runtime.GOMAXPROCS(0)
	if c.IsSet("jobs") {
		jobs = c.Int("jobs")
	}
	e.Prover = &prove.Prover{
		Play:     episode.Engine{Backend: e.backend, Harness: script, Info: info}.Replay,
		Jobs:     jobs,
		Identity: fmt.Sprint(info.Name, box.Info()),
	}
	if err := e.reachThrough(c); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// reachThrough sends the reachable gate through the real harness that --harness names, if any.
func (e *proofEngine) reachThrough(c *cli.Context) error {
	name := c.String("harness")
	if name == "" && c.IsSet("set") {
		return diag.Usagef("--set needs --harness")
	} else if name == "" {
		return nil
	}
	plugin, info, err := openNamed(c, &e.agents, name)
	// A real agent keeps a core busy, unlike a replay.
	e.Reach, e.Jobs = runner.Stage{Backend: e.backend}.Replay(plugin, info), c.Int("jobs")
	e.Identity += fmt.Sprint(name, info)
	return err
}

func (e *proofEngine) Close() error {
	return errors.Join(e.agents.Close(), e.script.Close(), e.backend.Close())
}
