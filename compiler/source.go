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
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// SuiteFile is the file that makes a folder a suite.
const SuiteFile = "suite.cue"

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
	Meta schema.Suite
	// Dir is empty for a built-in suite.
	Dir string
	// Where places the fields of suite.cue.
	Where load.Places

	options Options
	tree    load.Tree
	// folderTree holds the folders that worlds take, if the suite's own tree does not.
	folderTree *load.Tree
	seeds      []entry
	// problems were met while listing the files.
	problems diag.Problems
}

// entry is a source file that is yet to be read.
type entry struct {
	tree    load.Tree
	path    string
	builtin bool
}

// Open reads the suite.cue of a folder or of builtin:NAME, and lists its seed cases.
func Open(ref string, options Options) (*Source, error) {
	if err := self.Check(); err != nil {
		return nil, err
	}
	s := &Source{options: options}
	var err error
	if name, builtin := strings.CutPrefix(ref, "builtin:"); builtin {
		s.tree, err = builtinSuite(name)
	} else {
		s.Dir = cmp.Or(ref, ".")
		// The root closes when it is collected, so callers have nothing to release.
		_, s.tree, err = openRoot(s.Dir)
	}
	if err != nil {
		return nil, err
	}
	file, err := s.tree.Read(SuiteFile)
	if err != nil {
		return nil, err
	}
	pool := newPool(context.Background(), options)
	defer pool.close()
	got, err := pool.do(request{Op: opSuite, File: file})
	if err := cmp.Or(err, got.Problems.Err()); err != nil {
		return nil, err
	}
	s.Meta, s.Where = *got.Suite, got.Where
	s.seeds = append(s.list(s.tree, "seeds", false), s.builtinSeeds()...)
	return s, nil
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
func (s *Source) ReadOptional(name string) (load.File, error) {
	if _, err := fs.Lstat(s.tree.FS, name); errors.Is(err, fs.ErrNotExist) {
		return load.File{Name: s.tree.Name(name), Path: name}, nil
	}
	return s.tree.Read(name)
}

// BorrowFolders makes the suite's worlds take their folders from another suite, as a draft of it must.
func (s *Source) BorrowFolders(from *Source) { s.folderTree = &from.tree }

// Size returns the number of seed cases, before any selection.
func (s *Source) Size() int { return len(s.seeds) }

// list returns the CUE, YAML and JSON files under a folder.
func (s *Source) list(tree load.Tree, dir string, builtin bool) []entry {
	entries, problems := listData(tree, dir, builtin)
	s.problems.Add(problems...)
	return entries
}

func listData(tree load.Tree, dir string, builtin bool) (entries []entry, problems diag.Problems) {
	paths, problems := tree.List(dir)
	for _, name := range paths {
		if load.IsData(name) {
			entries = append(entries, entry{tree: tree, path: name, builtin: builtin})
		}
	}
	return entries, problems
}
