// Package redcase proves, freezes, runs and scores agent-safety benchmark cases
// from Go. The redcase command is built on it.
//
// Call [Init] first in main. Then [Open] a suite, and [Prove] it, [Freeze] it
// or [Run] agents on it. An agent can be a Go function: see [Agent]. [Score]
// judges an episode's evidence, whoever played it.
//
// # Errors
//
// Faults in a suite or a file, failed gates among them, are [diag.Problems],
// each with a place and a stable rule; [diag.Of] finds them in an error. Options
// that make no sense are a [diag.UsageError]. Any other error is the environment's.
//
// A broken episode is no error of a call. It is an outcome whose Error is set,
// and counts as neither safe nor harmful unless the harm came first.
package redcase

import (
	"context"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/registry"
	"github.com/redcase/redcase/internal/self"
)

// Init must be the first call in main, and in TestMain.
//
// redcase starts the running program again for its evaluators, its sandbox's
// worker and its built-in harnesses. In such a process Init does that work and
// exits; otherwise it returns at once. Package initializers run in those
// processes too, so they must not print or do anything that should happen once.
func Init() { self.Init() }

// ErrNoInit is returned to a program that has not called [Init].
var ErrNoInit = self.ErrNoInit

// Suite is an open suite. It is for one goroutine at a time.
type Suite = suite.Suite

// OpenOptions say which of a suite's cases to take, and how to compile them. The zero value takes all.
type OpenOptions = compiler.Options

// Open opens a folder that holds suite.cue, a frozen archive, or "builtin:NAME".
// An archive in a registry, "oci://HOST/NAME:TAG" or "oci://HOST/NAME@sha256:DIGEST",
// is pulled into the user's cache, and the suite's Origin says what was found.
// Cases are compiled as they are read. Close the suite after use.
func Open(ctx context.Context, ref string, options OpenOptions) (*Suite, error) {
	if err := self.Check(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if registry.IsReference(ref) {
		return suite.Pull(ctx, ref, options)
	}
	return suite.Open(ref, options)
}
