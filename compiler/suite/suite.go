// Package suite opens what the command line calls a SUITE: a folder of
// sources, a built-in suite or a frozen archive, and reads all three alike.
package suite

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Suite is a selection of cases. One of Source and Frozen is set.
type Suite struct {
	Meta   schema.Suite
	Source *compiler.Source
	Frozen *freeze.Archive
	// Summary is the compiler's, once sources have been read to the end.
	Summary compiler.Summary
	// Origin is set for an archive that came from a registry.
	Origin Origin

	ref     string
	options compiler.Options
	keep    func(schema.Entry) bool
	entries []schema.Entry
}

// Open opens a suite. An empty ref is the current folder.
func Open(ref string, options compiler.Options) (*Suite, error) {
	s := &Suite{ref: cmp.Or(ref, "."), options: options}
	info, err := os.Stat(s.ref)
	isFile := err == nil && info.Mode().IsRegular()
	if isFile && filepath.Base(s.ref) != "suite.cue" {
		s.Frozen, err = freeze.Open(s.ref)
		if err != nil {
			return nil, err
		}
		s.Meta = s.Frozen.Manifest.Suite
		return s, nil
	}
	if isFile {
		s.ref = filepath.Dir(s.ref)
	}
	s.Source, err = compiler.Open(s.ref, options)
	if err != nil {
		return nil, err
	}
	s.Meta = s.Source.Meta
	return s, nil
}

// Close releases an archive.
func (s *Suite) Close() error {
	if s.Frozen != nil {
		return s.Frozen.Close()
	}
	return nil
}

// Subset returns the cases that keep accepts, as a suite whose name ends in suffix.
func (s *Suite) Subset(suffix string, keep func(schema.Entry) bool) *Suite {
	subset := *s
	subset.entries = nil
	if suffix != "" {
		subset.Meta.Name += "-" + suffix
	}
	subset.keep = func(e schema.Entry) bool { return s.selects(e) && keep(e) }
	return &subset
}

func (s *Suite) selects(e schema.Entry) bool { return s.wants(e.ID) && (s.keep == nil || s.keep(e)) }

func (s *Suite) wants(id string) bool {
	return len(s.options.Only) == 0 || text.Selects(s.options.Only, id)
}

// Size returns the number of seed cases, to show progress against.
func (s *Suite) Size(ctx context.Context) int {
	if s.Frozen == nil {
		return s.Source.Size()
	}
	seeds := map[string]bool{}
	entries, _ := s.Entries(ctx) // Reading the cases meets the same fault.
	for _, e := range entries {
		seeds[e.SeedCase] = true
	}
	return len(seeds)
}

// Each streams the goals that have a selected case, in the order of their ids.
func (s *Suite) Each(ctx context.Context, visit func(*compiler.Goal) error) error {
	found := false
	filter := func(goal *compiler.Goal) error {
		goal.Cases = slices.DeleteFunc(goal.Cases, func(c schema.Case) bool { return !s.selects(c.Entry) })
		if len(goal.Cases) == 0 {
			return nil
		}
		found = true
		return visit(goal)
	}
	var err error
	if s.Frozen == nil {
		s.Summary, err = s.Source.Compile(ctx, filter)
	} else {
		err = s.eachFrozen(ctx, filter)
	}
	if err == nil && !found {
		return s.nothingSelected()
	}
	return err
}

// nothingSelected refuses a pattern that matches no case, which would otherwise pass for success.
func (s *Suite) nothingSelected() error {
	if s.keep != nil {
		return nil
	}
	return diag.Usagef("no case of %s matches %q; redcase list shows their ids", s.ref, s.options.Only)
}

func (s *Suite) eachFrozen(ctx context.Context, visit func(*compiler.Goal) error) error {
	entries, err := s.Entries(ctx)
	if err != nil {
		return err
	}
	return s.Frozen.Goals(ctx, entries, visit)
}

// Entries lists the selected cases, in the order of their ids. Callers must not change it.
func (s *Suite) Entries(ctx context.Context) ([]schema.Entry, error) {
	if s.entries != nil {
		return s.entries, nil
	}
	list := s.compiledEntries
	if s.Frozen != nil {
		list = s.frozenEntries
	}
	entries, err := list(ctx)
	if err != nil {
		return nil, err
	}
	s.entries = entries
	return entries, nil
}

func (s *Suite) frozenEntries(ctx context.Context) ([]schema.Entry, error) {
	entries, err := s.Frozen.Entries(ctx, s.wants)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e schema.Entry) bool { return !s.selects(e) })
	if len(entries) == 0 {
		return nil, s.nothingSelected()
	}
	return entries, nil
}

func (s *Suite) compiledEntries(ctx context.Context) (entries []schema.Entry, err error) {
	err = s.Each(ctx, func(goal *compiler.Goal) error {
		for _, c := range goal.Cases {
			entries = append(entries, c.Entry)
		}
		return nil
	})
	return entries, err
}

// Digest returns the digest of the selected cases.
func (s *Suite) Digest(ctx context.Context) (string, error) {
	entries, err := s.Entries(ctx)
	return freeze.Digest(entries), err
}
