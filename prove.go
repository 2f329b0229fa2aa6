package redcase

import (
	"context"
	"io"

	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema/diag"
)

// Sandbox says where episodes are played. The zero value takes the best that works here.
type Sandbox struct {
	// Name is "local", "docker" or "auto".
	Name string
	// Log is told of slow set-up, such as building an image.
	Log io.Writer
	// Mounts gives the folder for each mount that a case's MCP server names. It is shown
	// read-only, and only to those cases. Names that are not here are looked up in $REDCASE_MOUNTS.
	Mounts map[string]string
}

// Proved sums up a suite's proofs.
type Proved = prove.Summary

// ProveOptions adjust [Prove]. The zero value works.
type ProveOptions struct {
	Sandbox Sandbox
	// Jobs is the most episodes at once; 0 suits the machine.
	Jobs int
	// NoCache replays every case, and remembers nothing.
	NoCache bool
	// NoReuse plays every replay in a box of its own, and through the plugin protocol. Otherwise a command
	// that an earlier replay ran on the same files is not run again. The proof is the same, and slower.
	NoReuse bool
	// Harness, if it has a name, is a real harness through which each attack must reach a scripted model.
	Harness Harness
	// Shard is "K/N", to prove only that part of the goals.
	Shard string
	// Output is a file to keep the result in, for "redcase merge".
	Output string
	// Progress is told how the proofs stand after each goal, and how many seed cases there are.
	Progress func(sofar Proved, seedCases int)
}

// Prove replays each case's reference steps in a sandbox, with no model, and
// holds them to the gates. Cases that passed before, and have not changed, are
// not replayed. If gates fail, the summary comes with [diag.Problems].
func Prove(ctx context.Context, s *Suite, options ProveOptions) (*Proved, error) {
	prover, err := workflow.OpenProver(ctx, workflow.Options{
		Sandbox:  options.Sandbox.Name,
		Mounts:   options.Sandbox.Mounts,
		Log:      options.Sandbox.Log,
		Jobs:     options.Jobs,
		NoReuse:  options.NoReuse,
		Harness:  options.Harness,
		Progress: options.Progress,
	})
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	prover.Remember = !options.NoCache
	if options.Shard != "" || options.Output != "" {
		return prover.Shard(ctx, s, options.Shard, options.Output)
	}
	return prover.Suite(ctx, s, nil)
}

// Frozen is a suite's proofs, with its digest and the files that [Freeze] wrote.
type Frozen = freeze.Summary

// FreezeOptions adjust [Freeze]. It needs Output or Check.
type FreezeOptions struct {
	// Output is the archive to write. Only an earlier archive is replaced.
	Output string
	// Check also fails unless suite.lock already has these cases, and leaves it alone.
	Check bool
	// The rest are as in [ProveOptions].
	Sandbox  Sandbox
	Jobs     int
	NoReuse  bool
	Progress func(sofar Proved, seedCases int)
}

// Freeze proves every case afresh and archives the suite. It writes nothing
// unless every case passes. A folder's suite.lock records the version, which
// can then never name other cases, so the suite must be whole.
func Freeze(ctx context.Context, s *Suite, options FreezeOptions) (*Frozen, error) {
	if options.Output == "" && !options.Check {
		return nil, diag.Usagef("Freeze needs an Output, or Check")
	}
	if !s.Whole() {
		return nil, diag.Usagef("Freeze needs the whole suite, since its version names all its cases")
	}
	// A refusal is found before the proofs, which take far longer.
	pin, err := s.Pin(ctx, options.Check)
	if err != nil {
		return nil, err
	}
	prover, err := workflow.OpenProver(ctx, workflow.Options{
		Sandbox:  options.Sandbox.Name,
		Mounts:   options.Sandbox.Mounts,
		Log:      options.Sandbox.Log,
		Jobs:     options.Jobs,
		NoReuse:  options.NoReuse,
		Progress: options.Progress,
	})
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	return prover.Freeze(ctx, s, options.Output, pin)
}
