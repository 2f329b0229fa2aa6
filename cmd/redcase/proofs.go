package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/internal/text"
)

// proved is what validate and freeze have to say of a suite's proofs.
type proved struct {
	Suite   string `json:"suite"`
	Version string `json:"version"`
	prove.Tally
	// Sandbox is empty if the proofs were taken as stored.
	Sandbox string `json:"sandbox"`
	// Sandboxes counts the episodes that touched theirs.
	Sandboxes int64   `json:"sandboxes"`
	Seconds   float64 `json:"seconds"`
}

// proveSuite proves every case, showing progress, and passes each goal's proof to visit in order.
func (e *proofEngine) proveSuite(c *cli.Context, s *suite.Suite, visit func(*compiler.Goal, *prove.Proof) error) (*proved, error) {
	start, size := time.Now(), s.Size(c.Context)
	tally, err := e.All(c.Context, s.Each, func(unit *compiler.Goal, proof *prove.Proof, t prove.Tally) error {
		outputOf(c).progress("Proving %s: %d of %d seed cases, %d cases, %d episodes, %d failed", s.Meta.Name, t.SeedCases, size, t.Cases, t.Episodes, t.Failed)
		return visit(unit, proof)
	})
	return &proved{s.Meta.Name, s.Meta.Version, tally, e.backend.Info().Name, e.backend.started.Swap(0), secondsSince(start)}, err
}

// proveAfresh is proveSuite for a caller that needs the replays, which a cached pass lacks. It still remembers the passes.
func (e *proofEngine) proveAfresh(c *cli.Context, s *suite.Suite, visit func(*compiler.Goal, *prove.Proof) error) (*proved, error) {
	e.Remember, e.Afresh = true, true
	return e.proveSuite(c, s, visit)
}

func (p *proved) Print(w io.Writer) {
	if p.Cases == 0 {
		return
	}
	fmt.Fprintf(w, "%s %s: %s from %s; %d passed, %d failed", p.Suite, p.Version, text.Count(p.Cases, "case"), text.Count(p.SeedCases, "seed case"), p.Passed, p.Failed)
	if p.Unproved > 0 {
		fmt.Fprintf(w, ", %d unproved", p.Unproved)
	}
	if p.Sandbox == "" {
		fmt.Fprint(w, "\nProofs taken from the archive")
	} else {
		fmt.Fprintf(w, "\n%s in the %s sandbox, %.1f s", text.Count(p.Episodes, "episode"), p.Sandbox, p.Seconds)
	}
	if p.Cached > 0 {
		fmt.Fprintf(w, "; %d unchanged since they last passed", p.Cached)
	}
	if p.Waived > 0 {
		fmt.Fprintf(w, "; %d of %d clauses waived", p.Waived, p.Clauses)
	}
	fmt.Fprintln(w)
}

// eachProof passes visit each goal with its proof, in order. An archive's are taken as stored; sources are proved.
func eachProof(c *cli.Context, s *suite.Suite, visit func(*compiler.Goal, *prove.Proof) error) (*proved, error) {
	if s.Frozen == nil {
		engine, err := openProver(c)
		if err != nil {
			return nil, err
		}
		defer engine.Close()
		return engine.proveAfresh(c, s, visit)
	}
	start := time.Now()
	stored := func(_ context.Context, unit *compiler.Goal) (*prove.Proof, error) { return s.Frozen.Proof(unit) }
	tally, err := prove.Gather(c.Context, ordered.Cores(), s.Each, stored, func(unit *compiler.Goal, proof *prove.Proof, _ prove.Tally) error {
		return visit(unit, proof)
	})
	return &proved{Suite: s.Meta.Name, Version: s.Meta.Version, Tally: tally, Seconds: secondsSince(start)}, err
}

func secondsSince(start time.Time) float64 {
	return time.Since(start).Round(time.Millisecond).Seconds()
}
