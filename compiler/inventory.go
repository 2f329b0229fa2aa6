package compiler

import (
	"context"
	"embed"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/schema"
)

// BuiltinOnly returns a source that holds only the chosen built-in seed cases and templates.
func BuiltinOnly(chosen schema.Builtin, options Options) *Source {
	s := newSource(load.Tree{FS: embed.FS{}}, schema.Suite{Builtin: chosen}, nil, options)
	s.listSeeds()
	return s
}

// Tree returns the suite's own files.
func (s *Source) Tree() load.Tree { return s.tree }

// Author returns the owner of the files that whoever works on this suite can change.
func (s *Source) Author() load.Owner {
	if s.Dir == "" {
		return load.Builtin
	}
	return load.Own
}

// SeedFile is a seed case with its source.
type SeedFile struct {
	ID    string
	File  load.File
	Owner load.Owner
	// Seed is nil if the file has faults. Written is then what it says, if it has the shape of a seed case.
	Seed    *load.Seed
	Written *schema.Seed
}

// PackPattern returns, for a pack's seed case, the entry of suite.cue that it comes by, and the pattern that takes it.
func (f SeedFile) PackPattern() (name, pattern string) {
	name, pattern, _ = strings.Cut(f.Owner.Qualify(seedName(f.File.Path)), schema.PackSeparator)
	return name, pattern
}

// Required returns the packs of suite.cue as a suite in any other folder could write them,
// with their patterns of templates spelt out, and the lock file that pins them.
func (s *Source) Required() (packs map[string]schema.RequiredPack, pins []byte) {
	packs = map[string]schema.RequiredPack{}
	for name, required := range s.required {
		required.Templates = s.provider(load.Owner(name)).patterns(templateKind)
		if !required.InRegistry() {
			// It fails only with no working folder, and then the pack could not have been read.
			required.From, _ = filepath.Abs(localPath(s.Dir, required.From))
		}
		packs[name] = required
	}
	return packs, (&lock.Lock{Pins: s.pins}).PinsOnly()
}

// TemplateFile is a template with its source.
type TemplateFile struct {
	*expand.Template
	File load.File
}

// Inventory passes visit each seed case whose id can be told, built-in and
// faulty ones included, and returns the templates with the faults of all files.
func (s *Source) Inventory(ctx context.Context, visit func(SeedFile)) ([]TemplateFile, error) {
	c := s.begin(ctx)
	defer c.pool.close()
	if err := c.prepare(); err != nil {
		return nil, err
	}
	seeds, err := c.sortSeeds()
	if err != nil {
		return nil, err
	}
	evaluate := func(n named) (*reply, error) { return c.evaluate(opSurvey, n.entry) }
	err = inOrder(c.pool, seeds, evaluate, func(n named, got *reply) error {
		c.problems.Add(got.Problems...)
		found := SeedFile{ID: n.id, Owner: n.owner, Seed: got.Seed, Written: got.Written}
		found.File, _ = n.tree.Read(n.path) // A failure to read is among the problems.
		if got.Seed != nil {
			found.Written = &got.Seed.Seed
		}
		visit(found)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var templates []TemplateFile
	for _, t := range c.shared.Templates {
		templates = append(templates, TemplateFile{Template: t, File: fileAt(c.shared.Library, t.Path)})
	}
	return templates, namingPacks(c.providers, c.problems).Err()
}

// SeedFiles returns the name of the file that holds each seed case, by its id. It evaluates as little as it can,
// and says nothing of faults.
func (s *Source) SeedFiles(ctx context.Context) (map[string]string, error) {
	c := s.begin(ctx)
	defer c.pool.close()
	if err := c.pool.share(c.shared); err != nil {
		return nil, err
	}
	seeds, err := c.sortSeeds()
	names := map[string]string{}
	for _, seed := range seeds {
		file, _ := seed.tree.Read(seed.path) // Its id has been read from it.
		names[seed.id] = file.Name
	}
	return names, err
}

// WorldFile is a shared world with its source.
type WorldFile struct {
	*load.Document
	File load.File
}

// Worlds returns the suite's own shared worlds, or a built-in suite's built-in
// ones. It leaves out those with faults, which compiling reports.
func (s *Source) Worlds(ctx context.Context) (worlds []WorldFile, err error) {
	c := s.begin(ctx)
	defer c.pool.close()
	entries, _ := listData(s.provider(s.Author()), "worlds")
	evaluate := func(e entry) (*reply, error) { return c.evaluate(opWorld, e) }
	err = inOrder(c.pool, entries, evaluate, func(e entry, got *reply) error {
		if file, err := e.tree.Read(e.path); err == nil && got.World != nil {
			worlds = append(worlds, WorldFile{Document: got.World, File: file})
		}
		return nil
	})
	return worlds, err
}
