package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/author/validation"
	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// proveShard proves the part of a suite that --shard names, and saves the result under --output.
func (e *proofEngine) proveShard(c *cli.Context, s *suite.Suite) (result, error) {
	part, err := shard.Parse(c.String("shard"))
	path := c.String("output")
	if err == nil && path != "" {
		err = validation.CheckPath(path)
	}
	if err != nil {
		return nil, err
	}
	entries, err := s.Entries(c.Context)
	if err != nil {
		return nil, err
	}
	saved := &validation.Result{Redcase: buildVersion(), Suite: s.Meta.Name, SuiteVersion: s.Meta.Version, Digest: freeze.Digest(entries), Chosen: len(entries), Shard: part}
	// A goal's cases share most of their proof, which every shard would repeat if they were parted.
	mine := s.Subset("", func(entry schema.Entry) bool { return part.Holds(freeze.GoalOf(entry)) })
	res, failed := e.proveSuite(c, mine, func(unit *compiler.Goal, _ *prove.Proof) error {
		saved.Seeds = append(saved.Seeds, unit.Cases[0].SeedCase)
		return nil
	})
	// Only failed gates are a result. Any other error leaves the shard unfinished.
	if saved.Problems = diag.Of(failed); path != "" && (failed == nil || saved.Problems != nil && res.Failed > 0) {
		saved.Tally, saved.Sandbox, saved.Sandboxes, saved.Seconds = res.Tally, res.Sandbox, res.Sandboxes, res.Seconds
		saved.Seeds = slices.Compact(saved.Seeds)
		saved.Harness = strings.TrimSpace(c.String("harness") + " " + shard.Distinct(c.StringSlice("set")))
		err = saved.Save(path)
	}
	return &provedShard{res, part, len(entries)}, cmp.Or(err, failed)
}

type provedShard struct {
	*proved
	Shard  shard.Shard `json:"shard,omitzero"`
	Chosen int         `json:"chosen"`
}

func (p *provedShard) Print(w io.Writer) {
	if p.proved.Print(w); p.Shard.N > 0 {
		fmt.Fprintf(w, "This is shard %s: %d of %d cases.\n", p.Shard, p.Cases, p.Chosen)
	}
}
