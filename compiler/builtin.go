package compiler

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/cases"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

func builtinCases() load.Tree {
	return load.Tree{FS: cases.Files, Dir: "builtin:cases", Embedded: true}
}

// Builtins lists the names of the built-in suites.
func Builtins() []string {
	names, _ := fs.Glob(cases.Files, "*/"+SuiteFile)
	for i, name := range names {
		names[i] = path.Dir(name)
	}
	return names
}

// builtinSuite returns the files of the built-in suite with this name.
func builtinSuite(name string) (load.Tree, error) {
	files, err := fs.Sub(cases.Files, name)
	if err != nil || !slices.Contains(Builtins(), name) {
		return load.Tree{}, diag.Problem{
			Pos:  diag.Pos{File: "builtin:" + name},
			Rule: "no-suite",
			Text: "there is no such built-in suite",
			Hint: diag.Choose(name, Builtins()),
		}
	}
	return load.Tree{FS: files, Dir: builtinCases().Name(name)}, nil
}

func (s *Source) builtinSeeds() (chosen []entry) {
	patterns := s.Meta.Builtin.Seeds
	if len(patterns) == 0 {
		return nil
	}
	var names []string
	for _, e := range s.list(builtinCases(), "seeds", true) {
		name := path.Join(strings.TrimPrefix(path.Dir(e.path), "seeds/"), load.Stem(e.path))
		names = append(names, name)
		if matchesAny(patterns, name) {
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
		at := load.Join(field, i)
		problems.Add(s.Where.Problem(at, "no-match", hint, "%q matches no built-in %s", pattern, noun))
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
