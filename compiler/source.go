// Package compiler turns a suite's sources into sealed cases. Its stages are
// the packages load, pair and expand, which run in child processes.
package compiler

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/compiler/pack"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// SuiteFile is the file that makes a folder a suite.
const SuiteFile = pack.SuiteFile

// Options change how much is compiled, and how fast. They never change a digest.
type Options struct {
	// Jobs caps the evaluators; 0 is one per core.
	Jobs int
	// Only keeps the cases whose id, or a leading part of it, matches one of these patterns. * is any text.
	Only    []string
	NoCache bool
}

// Source is a suite in source form.
type Source struct {
	// Meta has no packs: where they came from is for the lock to record, and not for what is published.
	Meta schema.Suite
	// Dir is empty for a built-in suite.
	Dir string
	// Where places the fields of suite.cue.
	Where load.Places

	options Options
	tree    load.Tree
	// folderTree holds the folders that worlds take, if the suite's own tree does not.
	folderTree *load.Tree
	// required holds the packs of suite.cue.
	required map[string]schema.RequiredPack
	pins     []lock.Pin
	// providers begin with the suite's own sources. Each comes after its parent.
	providers []*provider
	seeds     []entry
	// problems were met while listing the files.
	problems diag.Problems
}

// entry is a source file that is yet to be read.
type entry struct {
	tree  load.Tree
	path  string
	owner load.Owner
}

// Open reads the suite.cue of a folder or of builtin:NAME, takes in its packs, and lists its seed cases.
func Open(ref string, options Options) (*Source, error) {
	pool := newPool(context.Background(), options)
	defer pool.close()
	s, err := openAlone(pool, ref, options)
	if err != nil {
		return nil, err
	}
	if err := s.takeIn(s.newResolver(pool)); err != nil {
		return nil, err
	}
	return s, nil
}

// OpenWithoutPacks is [Open] for work on the suite's own files, which can go on while a pack is missing.
func OpenWithoutPacks(ref string) (*Source, error) {
	pool := newPool(context.Background(), Options{})
	defer pool.close()
	s, err := openAlone(pool, ref, Options{})
	if err == nil {
		s.listSeeds()
	}
	return s, err
}

// openAlone reads only suite.cue.
func openAlone(pool *pool, ref string, options Options) (*Source, error) {
	if err := self.Check(); err != nil {
		return nil, err
	}
	var dir string
	var tree load.Tree
	var err error
	if name, builtin := strings.CutPrefix(ref, "builtin:"); builtin {
		tree, err = builtinSuite(name)
	} else {
		dir = cmp.Or(ref, ".")
		// The root closes when it is collected, so callers have nothing to release.
		_, tree, err = openRoot(dir)
	}
	if err != nil {
		return nil, err
	}
	meta, where, err := readMeta(pool, tree)
	if err != nil {
		return nil, err
	}
	s := newSource(tree, meta, where, options)
	s.Dir = dir
	return s, nil
}

func readMeta(pool *pool, tree load.Tree) (schema.Suite, load.Places, error) {
	file, err := tree.Read(SuiteFile)
	if err != nil {
		return schema.Suite{}, nil, err
	}
	got, err := pool.do(request{Op: opSuite, File: file})
	if err != nil {
		return schema.Suite{}, nil, err
	}
	if err := got.Problems.Err(); err != nil {
		return schema.Suite{}, nil, err
	}
	return *got.Suite, got.Where, nil
}

// newSource returns a suite that is yet to take in its packs and list its seed cases.
func newSource(tree load.Tree, meta schema.Suite, where load.Places, options Options) *Source {
	own := &provider{owner: load.Own, tree: tree, templateTree: tree, where: where}
	s := &Source{Meta: meta, Where: where, options: options, tree: tree, required: meta.Packs}
	s.Meta.Packs = nil
	s.providers = []*provider{own, builtinProvider(own, meta.Builtin)}
	return s
}

// takeIn adds the packs that a resolver finds, and lists the seed cases.
func (s *Source) takeIn(r *resolver) error {
	if err := r.resolve(r.suite); err != nil {
		return err
	}
	if err := r.unpinned.Err(); err != nil {
		return err
	}
	for _, found := range r.packs {
		s.providers = append(s.providers, found.provider)
	}
	s.pins = r.pins
	s.listSeeds()
	return s.noteCredits(r.pool, r.packs)
}

// openRoot returns the files of a suite's folder, which no link can lead out of.
func openRoot(dir string) (*os.Root, load.Tree, error) {
	root, err := os.OpenRoot(dir)
	if err == nil {
		_, err = root.Lstat(SuiteFile)
	}
	if err == nil {
		return root, load.Tree{FS: root.FS(), Dir: dir}, nil
	}
	problem := diag.Faultf(dir, "no-suite", "this is not a suite: %v", errors.Unwrap(err))
	if root != nil && errors.Is(err, fs.ErrNotExist) {
		problem.Text = "this folder has no " + SuiteFile
	}
	problem.Hint = "name a suite's folder, an archive or builtin:starter; redcase init DIR makes a suite"
	return nil, load.Tree{}, problem
}

// ReadOptional returns a file from beside suite.cue, with no data if there is none.
func (s *Source) ReadOptional(name string) (load.File, error) { return readOptional(s.tree, name) }

func readOptional(tree load.Tree, name string) (load.File, error) {
	if _, err := fs.Lstat(tree.FS, name); errors.Is(err, fs.ErrNotExist) {
		return load.File{Name: tree.Name(name), Path: name}, nil
	}
	return tree.Read(name)
}

// BorrowFolders makes the suite's worlds take their folders from another suite, as a draft of it must.
func (s *Source) BorrowFolders(from *Source) { s.folderTree = &from.tree }

// Size returns the number of seed cases, before any selection.
func (s *Source) Size() int { return len(s.seeds) }

// listData returns the CUE, YAML and JSON files under one of a provider's folders.
func listData(p *provider, dir string) (entries []entry, problems diag.Problems) {
	paths, problems := p.tree.List(dir)
	for _, name := range paths {
		if load.IsData(name) {
			entries = append(entries, entry{tree: p.tree, path: name, owner: p.owner})
		}
	}
	return entries, problems
}
