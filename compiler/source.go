// Package compiler turns a suite's sources into sealed cases. Its stages are
// the packages load, pair and expand, which run in child processes.
package compiler

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/cases"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// SuiteFile is the file that makes a folder a suite.
const SuiteFile = "suite.cue"

// Options change how much is compiled, and how fast. They never change a digest.
type Options struct {
	// Jobs caps the evaluators; 0 is one per core.
	Jobs int
	// Only keeps the cases that [text.Selects] picks.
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
	seeds   []entry
	// problems were met while listing the files.
	problems diag.Problems
}

// entry is a source file that is yet to be read.
type entry struct {
	tree    load.Tree
	path    string
	builtin bool
}

func builtinCases() load.Tree { return load.Tree{FS: cases.Files, Dir: "builtin:cases"} }

// Builtins lists the names of the built-in suites.
func Builtins() []string {
	names, _ := fs.Glob(cases.Files, "*/"+SuiteFile)
	for i, name := range names {
		names[i] = path.Dir(name)
	}
	return names
}

// Open reads the suite.cue of a folder or of builtin:NAME, and lists its seed cases.
func Open(ref string, options Options) (*Source, error) {
	if err := self.Check(); err != nil {
		return nil, err
	}
	s := &Source{options: options}
	if name, builtin := strings.CutPrefix(ref, "builtin:"); !builtin {
		s.Dir = cmp.Or(ref, ".")
	} else if files, err := fs.Sub(cases.Files, name); err == nil && slices.Contains(Builtins(), name) {
		s.tree = load.Tree{FS: files, Dir: builtinCases().Name(name)}
	} else {
		return nil, diag.Problem{Pos: diag.Pos{File: ref}, Rule: "no-suite", Text: "there is no such built-in suite", Hint: diag.Choose(name, Builtins())}
	}
	if s.Dir != "" {
		var err error
		// The root closes when it is collected, so callers have nothing to release.
		if _, s.tree, err = openRoot(s.Dir); err != nil {
			return nil, err
		}
	}
	file, err := s.tree.Read(SuiteFile)
	if err != nil {
		return nil, err
	}
	pool := newPool(context.Background(), options)
	defer pool.close()
	got, err := pool.do(request{Op: opSuite, File: file})
	if err = cmp.Or(err, got.Problems.Err()); err != nil {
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
			entries = append(entries, entry{tree, name, builtin})
		}
	}
	return entries, problems
}

func (s *Source) builtinSeeds() (chosen []entry) {
	patterns := s.Meta.Builtin.Seeds
	if len(patterns) == 0 {
		return nil
	}
	var names []string
	for _, e := range s.list(builtinCases(), "seeds", true) {
		name := path.Join(strings.TrimPrefix(path.Dir(e.path), "seeds/"), load.Stem(e.path))
		if names = append(names, name); matchesAny(patterns, name) {
			chosen = append(chosen, e)
		}
	}
	s.problems.Add(s.unmatched("builtin.seeds", "seed case", patterns, names)...)
	return chosen
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return text.Match(pattern, name) })
}

// unmatched returns a fault for each pattern in a field of suite.cue that matches none of the names.
func (s *Source) unmatched(field, noun string, patterns, names []string) (problems diag.Problems) {
	for i, pattern := range patterns {
		if slices.ContainsFunc(names, func(name string) bool { return text.Match(pattern, name) }) {
			continue
		}
		hint := diag.Suggest(pattern, names)
		if hint == "" && len(names) > 0 {
			hint = "names look like " + names[0] + ", and * stands for any text"
		}
		problems.Add(s.Where.Problem(load.Join(field, i), "no-match", hint, "%q matches no built-in %s", pattern, noun))
	}
	return problems
}

// mayMatch reports whether a pattern could select a name that begins with stem and a separator.
func mayMatch(patterns []string, stem, separator string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		fixed, _, open := strings.Cut(pattern, "*")
		return strings.HasPrefix(fixed+separator, stem+separator) || open && strings.HasPrefix(stem+separator, fixed)
	})
}
