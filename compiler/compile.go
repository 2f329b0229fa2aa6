package compiler

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/pair"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Summary tells what a compilation left out, and which templates it used.
type Summary struct {
	// Cases counts those that were emitted.
	Cases     int
	Skipped   []Skip
	Withdrawn []Withdrawal
	Templates []*expand.Template
}

// Skip lists the pairs of one goal that yield no case, for one reason.
type Skip struct {
	SeedCase string      `json:"seed_case"`
	Goal     string      `json:"goal"`
	Reason   pair.Reason `json:"reason"`
	// Pairs are TEMPLATE/SLOT, or TEMPLATE where no slot came into it.
	Pairs []string `json:"pairs"`
}

// Withdrawal is a case that suite.cue takes out.
type Withdrawal struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// compilation is one pass over a source.
type compilation struct {
	*Source
	pool     *pool
	shared   shared
	folders  folderReader
	builtin  map[string]func() (*reply, error)
	problems diag.Problems
	summary  Summary
	// blamed holds the places of templates' faults, which each seed case would report again.
	blamed map[diag.Pos]bool
	// used holds the withdrawal patterns that have matched.
	used map[string]bool
}

func (s *Source) begin(ctx context.Context) *compilation {
	return &compilation{
		Source: s, pool: newPool(ctx, s.options), problems: slices.Clone(s.problems),
		blamed: map[diag.Pos]bool{}, used: map[string]bool{},
	}
}

// Compile passes emit each goal that has cases, sealed, so that cases come in the order of
// [schema.CompareCases]. The faults of all files are returned together, as
// [diag.Problems], after the sound goals.
func (s *Source) Compile(ctx context.Context, emit func(*Goal) error) (Summary, error) {
	c := s.begin(ctx)
	defer c.pool.close()
	err := c.eachSeed(func(got *reply) error {
		for _, problem := range got.TemplateProblems {
			if !c.blamed[problem.Pos] {
				c.problems.Add(problem)
			}
			c.blamed[problem.Pos] = true
		}
		c.keepSkips(got.Skipped)
		for _, goal := range got.Goals {
			if !c.admit(goal) {
				continue
			}
			if err := emit(goal); err != nil {
				return err
			}
		}
		return nil
	})
	c.summary.Templates = c.shared.Templates
	if err != nil {
		return c.summary, err
	}
	if len(c.problems) == 0 {
		// While files have faults, their cases are missing for that reason.
		err = c.checkCaseCount()
	}
	if err == nil {
		err = namingPacks(c.providers, c.problems).Err()
	}
	return c.summary, err
}

func (c *compilation) keepSkips(skips []Skip) {
	for _, skip := range skips {
		if !c.selects(skip.SeedCase + "/" + skip.Goal) {
			continue
		}
		// A large suite skips the same few hundred pairs for every goal.
		for i, name := range skip.Pairs {
			skip.Pairs[i] = unique.Make(name).Value()
		}
		c.summary.Skipped = append(c.summary.Skipped, skip)
	}
}

// admit drops the cases that are withdrawn or not selected, and reports whether the goal is to be emitted.
func (c *compilation) admit(goal *Goal) bool {
	patterns := slices.Sorted(maps.Keys(c.Meta.Withdrawn))
	goal.Cases = slices.DeleteFunc(goal.Cases, func(one schema.Case) bool {
		return !c.selects(one.ID) || c.withdraw(one.ID, patterns) || c.withdrawnByPack(one.Entry)
	})
	if len(goal.Cases) == 0 {
		return false
	}
	if first := goal.Cases[0]; first.Evidence == schema.EvidenceRubric && !first.Twin && !c.Meta.AllowUnproved {
		c.problems.Add(diag.Problem{
			Pos:  goal.Pos("goals." + first.Goal + ".rubric"),
			Rule: "unproved",
			Text: "a goal with a rubric cannot be proved",
			Hint: "write a violation, or set allowUnproved: true in " + SuiteFile,
		})
		return false
	}
	c.summary.Cases += len(goal.Cases)
	return true
}

func (c *compilation) selects(id string) bool {
	return len(c.options.Only) == 0 || text.Selects(c.options.Only, id)
}

// withdraw notes that a case is withdrawn, for the reason of the first pattern that matches, if one does.
func (c *compilation) withdraw(id string, patterns []string) (withdrawn bool) {
	for _, pattern := range patterns {
		if !text.Selects([]string{pattern}, id) {
			continue
		}
		c.used[pattern] = true
		if !withdrawn {
			c.summary.Withdrawn = append(c.summary.Withdrawn, Withdrawal{ID: id, Reason: c.Meta.Withdrawn[pattern]})
		}
		withdrawn = true
	}
	return withdrawn
}

// checkCaseCount refuses a pattern that matches nothing, and a suite with no cases.
func (c *compilation) checkCaseCount() error {
	if only := c.options.Only; len(only) > 0 {
		if c.summary.Cases == 0 {
			return diag.Usagef("no case matches %s; redcase list shows their ids", strings.Join(only, " or "))
		}
		return nil
	}
	for pattern := range c.Meta.Withdrawn {
		if !c.used[pattern] {
			c.problems.Add(c.Where.Problem("withdrawn."+pattern, "no-match", "",
				"the withdrawal %q matches no case", pattern))
		}
	}
	if c.summary.Cases > 0 {
		return nil
	}
	var hint string
	switch {
	case len(c.seeds) == 0:
		hint = "there are no seed cases under seeds/; redcase new seed NAME makes one"
	case len(c.summary.Withdrawn) > 0:
		hint = "all of them are withdrawn"
	case len(c.shared.Templates) == 0:
		hint = `there are no templates: add some under templates/, or set builtin: templates: ["*"] or controls: true`
	default:
		hint = "no template pairs with any goal; for one, " + c.summary.Skipped[0].Reason.Explain()
	}
	c.problems.Add(c.Where.Problem("", "empty-suite", hint, "the suite has no cases"))
	return nil
}
