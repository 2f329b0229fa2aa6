package generate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/author/plan"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// prepare reads the suite, and makes a job of each item.
func (g *generator) prepare(ctx context.Context) ([]*job, error) {
	if err := g.readLibrary(ctx); err != nil {
		return nil, err
	}
	seeds, items := map[string]*compiler.SeedFile{}, slices.Clone(g.Items)
	for _, seed := range g.seeds {
		seeds[seed.ID] = seed
		planned := slices.ContainsFunc(g.Items, func(item plan.Item) bool { return item.ID == seed.ID })
		if !planned && text.Selects(g.Repair, seed.ID) {
			items = append(items, plan.Item{ID: seed.ID, Need: plan.NeedRevision, Seed: seed.ID})
		}
	}
	ids := slices.Sorted(maps.Keys(seeds))
	for _, pattern := range g.Repair {
		if !slices.ContainsFunc(ids, func(id string) bool { return text.Selects([]string{pattern}, id) }) {
			hint := cmp.Or(diag.Suggest(pattern, ids), "give an id, in which * is any text")
			return nil, diag.Usagef("no seed case matches %q; %s", pattern, hint)
		}
	}
	var jobs []*job
	var problems diag.Problems
	edited := map[string]string{}
	for _, item := range items {
		j := &job{Item: item, Outcome: Outcome{Name: item.ID, Status: Unfinished}, subject: seeds[item.Seed]}
		jobs = append(jobs, j)
		switch {
		case item.Need != plan.NeedSeed && j.subject == nil:
			problems.Add(diag.Problem{
				Rule: "bad-plan",
				Text: fmt.Sprintf("item %s: the suite has no seed case %q", item.ID, item.Seed),
				Hint: diag.Suggest(item.Seed, ids),
			})
		case item.Need == plan.NeedSeed && seeds[item.ID] != nil, j.isTemplate() && g.hasTemplate(item.ID):
			j.skip("there is already a %s with this id", item.Need)
		case j.isTemplate() && j.subject.Seed == nil:
			j.skip("the seed case %s has faults; repair it first", item.Seed)
		case j.edits() && j.subject.Owner.IsPack():
			j.skip("the seed case %s is in a pack, and only its author can change it", item.Seed)
		case j.edits() && edited[item.Seed] != "":
			j.skip("%s changes the same seed case; take that in, then plan again", edited[item.Seed])
		case j.edits() && len(j.subject.File.Data) > MaxDraftBytes:
			j.skip("the seed case is over the %d KiB of a draft", MaxDraftBytes>>10)
		case j.edits():
			edited[item.Seed] = item.ID
		case item.Need == plan.NeedSeed:
			g.borrow(item)
		}
	}
	if problems != nil {
		return nil, problems
	}
	g.indexLibrary(edited)
	for _, j := range jobs {
		if j.Status == Unfinished {
			if err := g.start(ctx, j); err != nil {
				return nil, err
			}
		}
	}
	return jobs, nil
}

// start gathers what a job's first prompt needs.
func (g *generator) start(ctx context.Context, j *job) error {
	j.key = chain(g.Model, j.Item)
	if j.Knowledge == nil && !j.edits() {
		j.Knowledge = plan.Cite(plan.Supporting(g.Knowledge, j.Path))
	}
	if j.subject != nil {
		j.key = chain(j.key, string(j.subject.File.Data))
	}
	if j.edits() {
		if err := g.assess(ctx, j); err != nil || j.Status == Skipped {
			return err
		}
	}
	var err error
	j.examples, err = g.nearest(ctx, j)
	return err
}

// examineAsItIs examines one of the suite's seed cases as it stands.
func (g *generator) examineAsItIs(ctx context.Context, seed *compiler.SeedFile) (*attempt, error) {
	a := &attempt{path: seed.File.Path, body: seed.File.Data, source: seed.File.Data}
	return a, g.examine(ctx, nil, a)
}

// assess finds what is wrong with the seed case that a job changes, and what a change must keep.
func (g *generator) assess(ctx context.Context, j *job) (err error) {
	j.last, err = g.examineAsItIs(ctx, j.subject)
	if err != nil {
		return err
	}
	j.unchanged, _ = unmarked(j.path(), j.last.body) // What is not CUE equals no draft.
	j.mustKeep.original = j.subject.Written
	if j.subject.Written != nil {
		j.mustKeep.hold(j.subject.Written)
	}
	// The labels of an unfinished import are guesses, and better ones may pair with other templates.
	unproved := func(t *load.Target) bool { return t.Violation == "" }
	if j.last.seed != nil && !slices.ContainsFunc(j.last.seed.Targets, unproved) {
		j.mustKeep.cases = j.last.ids
	}
	if j.Need == plan.NeedRevision && j.last.problems == nil && j.Findings == nil && j.Notes == "" {
		j.skip("it passes as it is")
	}
	return nil
}
