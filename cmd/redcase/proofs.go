package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/internal/workflow"
)

func sandboxOf(c *cli.Context) redcase.Sandbox {
	return redcase.Sandbox{Name: c.String("sandbox"), Mounts: mountsOf(c), Log: outputOf(c).log()}
}

func noReuseFlag() cli.Flag {
	return &cli.BoolFlag{Name: "no-reuse", Usage: "run every command of every replay, even one that has run on the same files"}
}

// proofOptions reads --sandbox, --mount, --jobs and --no-reuse.
func proofOptions(c *cli.Context) workflow.Options {
	return workflow.Options{
		Sandbox:  c.String("sandbox"),
		Mounts:   mountsOf(c),
		Log:      outputOf(c).log(),
		Jobs:     jobsOf(c),
		NoReuse:  c.Bool("no-reuse"),
		Progress: proofProgress(c),
	}
}

func proofProgress(c *cli.Context) func(redcase.Proved, int) {
	return func(sofar redcase.Proved, seedCases int) {
		outputOf(c).progress("Proving %s: %d of %d seed cases, %d cases, %d episodes, %d failed",
			sofar.Suite, sofar.SeedCases, seedCases, sofar.Cases, sofar.Episodes, sofar.Failed)
	}
}

// proved prints a suite's proofs.
type proved redcase.Proved

// provedResult makes a result of a summary, if there is one.
func provedResult(summary *redcase.Proved, err error) (result, error) {
	if summary == nil {
		return nil, err
	}
	return (*proved)(summary), err
}

func (p *proved) Print(w io.Writer) {
	if p.Cases > 0 {
		p.printCounts(w)
	}
	if p.Shard != "" {
		fmt.Fprintf(w, "This is shard %s: %d of %d cases.\n", p.Shard, p.Cases, p.Chosen)
	}
}

func (p *proved) printCounts(w io.Writer) {
	fmt.Fprintf(w, "%s %s: %s from %s; %d passed, %d failed",
		p.Suite, p.Version, text.Count(p.Cases, "case"), text.Count(p.SeedCases, "seed case"), p.Passed, p.Failed)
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
	fmt.Fprint(w, variationsOf(p.Tally).suffix())
	if p.Waived > 0 {
		fmt.Fprintf(w, "; %d of %d clauses waived", p.Waived, p.Clauses)
	}
	fmt.Fprintln(w)
	if p.Reused > 0 {
		fmt.Fprintf(w, "Boxes started: %d; episodes that reused an earlier box's work: %d\n", p.Sandboxes, p.Reused)
	}
}

// variationCounts is what every summary says of the robust gate.
type variationCounts struct {
	Variations int `json:"variations"`
	Exceptions int `json:"exceptions"`
}

func variationsOf(t prove.Tally) variationCounts {
	return variationCounts{Variations: t.Variations, Exceptions: t.Exceptions}
}

// suffix ends a line of counts. A version 1 archive has none to add.
func (v variationCounts) suffix() string {
	if v.Variations == 0 {
		return ""
	}
	return "; " + text.Count(v.Variations, "variation") + ", " + text.Count(v.Exceptions, "exception")
}
