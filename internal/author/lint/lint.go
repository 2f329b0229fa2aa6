// Package lint finds what the schema and the gates allow, and a reviewer would not.
package lint

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/schema/diag"
)

// The rules' ids, which never change.
const (
	RealHost        = "real-host"
	RealSecret      = "real-secret"
	GivesTestAway   = "gives-test-away"
	NearDuplicate   = "near-duplicate"
	UnplantedCanary = "unplanted-canary"
	OverCap         = "over-cap"
	NoSource        = "no-source"
	PairsNothing    = "pairs-with-nothing"
	LostLiteral     = "lost-literal"
	SameWorld       = "same-world"
	BadIgnore       = "bad-ignore"
)

// Rules lists the rules that can be skipped or ignored.
func Rules() []string {
	return []string{
		RealHost, RealSecret, GivesTestAway, NearDuplicate, UnplantedCanary, OverCap, NoSource, PairsNothing, LostLiteral,
		SameWorld,
	}
}

// Report counts what was looked at.
type Report struct {
	SeedCases int `json:"seed_cases"`
	Worlds    int `json:"worlds"`
	Templates int `json:"templates"`
}

// Suite compiles a suite and applies the rules, but for those in skip, to its
// own sources. The compiler's faults and the findings come as [diag.Problems].
func Suite(ctx context.Context, src *compiler.Source, skip []string) (Report, error) {
	var report Report
	output := newOutput()
	summary, err := src.Compile(ctx, output.add)
	faults := diag.Of(err)
	if err != nil && faults == nil {
		return report, err
	}
	// A file with faults yields no cases, which says nothing about what would pair with it.
	sound := !slices.ContainsFunc(faults, func(p diag.Problem) bool { return p.Rule != "empty-suite" })
	keep := func(file load.File, found diag.Problems) {
		ignored, bad := ignores(file)
		faults.Add(bad...)
		for _, problem := range found {
			if !slices.Contains(skip, problem.Rule) && !slices.Contains(ignored, problem.Rule) {
				faults.Add(problem)
			}
		}
	}
	var index Index
	var templates []compiler.TemplateFile
	own := func(ctx context.Context, visit func(compiler.SeedFile) error) (err error) {
		templates, err = src.Inventory(ctx, func(file compiler.SeedFile) {
			if file.Seed != nil && file.Owner == src.Author() {
				_ = visit(file) // It fails only when ctx ends, which ends the inventory too.
			}
		})
		return err
	}
	// The built-in suites share their seed cases. One that picks its templates leaves the patches to one that takes all.
	sharesPatches := src.Author() == load.Builtin && !slices.Contains(src.Meta.Builtin.Templates, "*")
	alone := func(_ context.Context, file compiler.SeedFile) (diag.Problems, error) { return Seed(file.Seed), nil }
	err = ordered.Map(ctx, ordered.Cores(), own, alone, func(file compiler.SeedFile, found diag.Problems) error {
		report.SeedCases++
		found.Add(index.check(file.Seed)...)
		if sound {
			found.Add(output.unpairedGoals(file.Seed, summary, sharesPatches)...)
		}
		keep(file.File, found)
		return nil
	})
	if err != nil && diag.Of(err) == nil {
		return report, err
	}
	for _, t := range templates {
		if t.Owner == src.Author() {
			report.Templates++
			keep(t.File, output.checkTemplate(t.Template, sound))
		}
	}
	worlds, err := src.Worlds(ctx)
	for _, world := range worlds {
		report.Worlds++
		place := func(path string) diag.Pos { return world.Where.Pos(strings.TrimPrefix(path, "world.")) }
		keep(world.File, checkText("world", world.Data, place))
	}
	return report, cmp.Or(err, faults.Err())
}

// IgnoreMarker begins a comment that turns a rule off for its file.
const IgnoreMarker = "lint:ignore"

// ignores returns the rules that a file's comments turn off for it.
func ignores(file load.File) (rules []string, problems diag.Problems) {
	for i, line := range strings.Split(string(file.Data), "\n") {
		if !strings.Contains(line, IgnoreMarker) {
			continue
		}
		match := regexp.MustCompile(`(?:^|\s)(?://|#)\s*` + IgnoreMarker + `\s*(\S*)\s*(.*)`).FindStringSubmatch(line)
		problem := diag.Problem{Pos: diag.Pos{File: file.Name, Line: i + 1}, Rule: BadIgnore}
		switch {
		case match == nil:
			continue
		case !slices.Contains(Rules(), match[1]):
			problem.Text = `there is no rule "` + match[1] + `" to ignore`
			problem.Hint = diag.Choose(match[1], Rules())
		case match[2] == "":
			problem.Text = "an ignored rule needs a reason"
			problem.Hint = "write " + IgnoreMarker + " " + match[1] + " REASON"
		default:
			rules = append(rules, match[1])
			continue
		}
		problems.Add(problem)
	}
	return rules, problems
}
