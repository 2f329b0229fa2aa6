// Package workflow joins the compiler, the engine and the harnesses for the
// jobs that need several of them. The root package offers the main ones to
// other programs, and the commands call the rest directly.
package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/reuse"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/internal/engine/setup"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema/diag"
)

// Options say what proofs run on. The zero value works.
type Options struct {
	// Sandbox names the back end; empty is auto. Log is told of slow set-up.
	Sandbox string
	Log     io.Writer
	// Mounts are the folders of MCP servers, by name.
	Mounts map[string]string
	// Jobs is the most episodes at once; 0 suits the machine.
	Jobs int
	// NoReuse plays every replay in a box of its own, and through the plugin protocol.
	NoReuse bool
	// Harness, if it has a name, is the real harness that the reachable gate goes through.
	Harness runner.HarnessSpec
	// Progress is told how the proofs stand after each goal, and how many seed cases there are.
	Progress func(sofar prove.Summary, seedCases int)
}

// replaysPerCore is above 1 because a replay spends part of its time waiting on other processes.
const replaysPerCore = 2

// Prover is a [prove.Prover] with the sandbox and the harnesses behind it.
type Prover struct {
	prove.Prover
	options   Options
	backend   *countingBackend
	recorded  *reuse.Store
	script    io.Closer
	harnesses *runner.Harnesses
}

// countingBackend counts the boxes that are started.
type countingBackend struct {
	sandbox.Backend
	started atomic.Int64
}

func (b *countingBackend) Start(ctx context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	b.started.Add(1)
	return b.Backend.Start(ctx, spec)
}

// OpenSandbox opens the back end of that name, or else the best that works here.
// Its boxes can have the folders given, by name.
func OpenSandbox(ctx context.Context, name string, folders map[string]string, log io.Writer) (mounts.Backend, error) {
	set, err := mounts.Open(folders)
	if err != nil {
		return mounts.Backend{}, err
	}
	opened, err := backend.Open(ctx, cmp.Or(name, backend.Auto), log)
	return mounts.Backend{Backend: opened, Set: set}, err
}

// OpenProver starts what proofs run on.
func OpenProver(ctx context.Context, options Options) (*Prover, error) {
	if options.Jobs < 0 {
		return nil, diag.Usagef("the number of jobs cannot be %d", options.Jobs)
	}
	box, err := OpenSandbox(ctx, options.Sandbox, options.Mounts, options.Log)
	if err != nil {
		return nil, err
	}
	script, err := LaunchHarness(ctx, "script")
	if err != nil {
		return nil, errors.Join(err, box.Close())
	}
	p := &Prover{options: options, backend: &countingBackend{Backend: box}, script: script, harnesses: NewHarnesses()}
	info, err := script.Describe(ctx, nil)
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	p.Play = episode.Engine{Backend: p.backend, Harness: script, Info: info}.Replay
	p.recorded = reuse.NewStore(p.backend)
	if !options.NoReuse {
		direct := harness.Direct(builtinHarnesses["script"])
		p.Reusing = episode.Engine{Backend: p.backend, Harness: direct, Info: info, Reuse: p.recorded}.Replay
	}
	p.Servers = &liveServers{backend: box}
	p.Setups = setup.In{Backend: p.backend}
	p.Jobs = cmp.Or(options.Jobs, replaysPerCore*runtime.GOMAXPROCS(0))
	p.Identity = fmt.Sprint(info.Name, box.Info(), options.NoReuse)
	if options.Harness.Name != "" {
		if err := p.reachThrough(ctx, options.Harness); err != nil {
			return nil, errors.Join(err, p.Close())
		}
	}
	return p, nil
}

// reachThrough sends the reachable gate through a real harness.
func (p *Prover) reachThrough(ctx context.Context, spec runner.HarnessSpec) error {
	plugin, info, err := p.harnesses.Open(ctx, spec)
	if err != nil {
		return err
	}
	p.Reach = runner.Stage{Backend: p.backend}.Replay(plugin, info)
	// A real agent keeps a core busy, unlike a replay.
	p.Jobs = cmp.Or(p.options.Jobs, runtime.GOMAXPROCS(0))
	p.Identity += fmt.Sprint(spec.Name, info)
	return nil
}

// Close ends the harnesses and the sandbox.
func (p *Prover) Close() error {
	return errors.Join(p.harnesses.Close(), p.script.Close(), p.backend.Close())
}

// Visit is given each goal with its proof, in the order of their ids.
type Visit func(*compiler.Goal, *prove.Proof) error

// Suite proves every case. visit may be nil. There is a summary beside any error.
func (p *Prover) Suite(ctx context.Context, s *suite.Suite, visit Visit) (*prove.Summary, error) {
	start, seedCases := time.Now(), s.Size(ctx)
	summary := &prove.Summary{Suite: s.Meta.Name, Version: s.Meta.Version, Sandbox: p.backend.Info().Name}
	tally, err := p.All(ctx, s.Each, func(goal *compiler.Goal, proof *prove.Proof, sofar prove.Tally) error {
		if p.options.Progress != nil {
			summary.Tally = sofar
			p.options.Progress(*summary, seedCases)
		}
		if visit == nil {
			return nil
		}
		return visit(goal, proof)
	})
	summary.Tally, summary.Sandboxes, summary.Seconds = tally, p.backend.started.Swap(0), secondsSince(start)
	summary.Reused = p.recorded.TakeCount()
	return summary, err
}

// afresh is [Prover.Suite] for a caller that needs the replays, which a
// remembered pass lacks. It still remembers the passes.
func (p *Prover) afresh(ctx context.Context, s *suite.Suite, visit Visit) (*prove.Summary, error) {
	p.Remember, p.Afresh = true, true
	return p.Suite(ctx, s, visit)
}

// EachProof passes visit each goal with its proof. An archive's are taken as stored; sources are proved.
func EachProof(ctx context.Context, s *suite.Suite, options Options, visit Visit) (*prove.Summary, error) {
	if s.Frozen == nil {
		prover, err := OpenProver(ctx, options)
		if err != nil {
			return nil, err
		}
		defer prover.Close()
		return prover.afresh(ctx, s, visit)
	}
	start := time.Now()
	stored := func(_ context.Context, goal *compiler.Goal) (*prove.Proof, error) { return s.Frozen.Proof(goal) }
	pass := func(goal *compiler.Goal, proof *prove.Proof, _ prove.Tally) error { return visit(goal, proof) }
	tally, err := prove.Gather(ctx, ordered.Cores(), s.Each, stored, pass)
	return &prove.Summary{Suite: s.Meta.Name, Version: s.Meta.Version, Tally: tally, Seconds: secondsSince(start)}, err
}

// Explain proves one goal with no reuse, and keeps the evidence of each replay.
func Explain(ctx context.Context, goal *compiler.Goal, options Options) (*prove.Proof, error) {
	options.NoReuse = true
	prover, err := OpenProver(ctx, options)
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	prover.KeepEvidence = true
	return prover.Prove(ctx, goal)
}

func secondsSince(start time.Time) float64 {
	return time.Since(start).Round(time.Millisecond).Seconds()
}
