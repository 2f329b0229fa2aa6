package workflow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/author/validation"
	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Shard proves the part "K/N" of a suite, or all of it for "". If there is a path, it saves the result there.
func (p *Prover) Shard(ctx context.Context, s *suite.Suite, name, path string) (*prove.Summary, error) {
	part, err := shard.Parse(name)
	if err == nil && path != "" {
		err = validation.CheckPath(path)
	}
	if err != nil {
		return nil, err
	}
	entries, err := s.Entries(ctx)
	if err != nil {
		return nil, err
	}
	// A goal's cases share most of their proof, which every shard would repeat if they were parted.
	mine := s.Subset("", func(entry schema.Entry) bool { return part.Holds(freeze.GoalOf(entry)) })
	var seeds []string
	summary, failed := p.Suite(ctx, mine, func(goal *compiler.Goal, _ *prove.Proof) error {
		seeds = append(seeds, goal.Cases[0].SeedCase)
		return nil
	})
	summary.Shard, summary.Chosen = part.String(), len(entries)

	// Only failed gates are a result. Any other error leaves the shard unfinished.
	problems := diag.Of(failed)
	finished := failed == nil || problems != nil && summary.Failed > 0
	if path == "" || !finished {
		return summary, failed
	}
	result := validation.Result{
		Redcase: self.Version(), Suite: s.Meta.Name, SuiteVersion: s.Meta.Version,
		Digest: freeze.Digest(entries), Chosen: len(entries), Shard: part, Harness: p.harnessLabel(),
		Tally: summary.Tally, Sandbox: summary.Sandbox, Sandboxes: summary.Sandboxes, Reused: summary.Reused,
		Seconds: summary.Seconds, Seeds: slices.Compact(seeds), Problems: problems,
	}
	return summary, cmp.Or(result.Save(path), failed)
}

// harnessLabel names the real harness and its settings, on which the shards of one validation must agree.
func (p *Prover) harnessLabel() string {
	var settings []string
	for key, value := range p.options.Harness.Settings {
		settings = append(settings, key+"="+value)
	}
	return strings.TrimSpace(p.options.Harness.Name + " " + shard.Distinct(settings))
}
