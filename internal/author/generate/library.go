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
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// library is the suite as it stood at the start, and the built-in sources.
type library struct {
	seeds, stockSeeds         []*compiler.SeedFile
	templates, stockTemplates []compiler.TemplateFile
	// shared holds the suite's worlds and what its templates import, by path.
	shared map[string][]byte
	// borrowed names the built-in templates that the plan needs and the suite lacks.
	borrowed []string
	// sound remembers which of the suite's seed cases have passed, as examples must.
	sound map[string]bool
}

func (g *generator) readLibrary(ctx context.Context) error {
	g.library = &library{shared: map[string][]byte{}, sound: map[string]bool{}}
	var err error
	stock := compiler.Stock(schema.Builtin{Seeds: []string{"*"}, Templates: []string{"*"}}, compiler.Options{})
	if g.stockTemplates, err = stock.Inventory(ctx, func(f compiler.SeedFile) { g.stockSeeds = append(g.stockSeeds, &f) }); err != nil {
		return err
	}
	files := map[string]bool{}
	g.templates, err = g.Source.Inventory(ctx, func(f compiler.SeedFile) { g.seeds, files[f.File.Name] = append(g.seeds, &f), true })
	if err != nil && diag.Of(err) == nil {
		return err
	}
	// A faulty seed case may be the one to repair. Any other fault would be blamed on every draft.
	problems := slices.DeleteFunc(diag.Of(err), func(p diag.Problem) bool { return files[p.File] })
	for _, dir := range []string{"worlds", "templates"} {
		names, _ := g.Source.Tree().List(dir) // Its faults are among the inventory's.
		for _, name := range names {
			if file, err := g.Source.Tree().Read(name); err == nil && load.Ext(name) != ".jsonnet" {
				g.shared[name] = file.Data
			}
		}
	}
	return problems.Err()
}

// prepare reads the suite, and makes a job of each item.
func (g *generator) prepare(ctx context.Context) ([]*job, error) {
	if err := g.readLibrary(ctx); err != nil {
		return nil, err
	}
	seeds, items := map[string]*compiler.SeedFile{}, slices.Clone(g.Items)
	for _, seed := range g.seeds {
		seeds[seed.ID] = seed
		if text.Selects(g.Repair, seed.ID) && !slices.ContainsFunc(g.Items, func(item plan.Item) bool { return item.ID == seed.ID }) {
			items = append(items, plan.Item{ID: seed.ID, Need: plan.NeedRevision, Seed: seed.ID})
		}
	}
	ids := slices.Sorted(maps.Keys(seeds))
	for _, pattern := range g.Repair {
		if !slices.ContainsFunc(ids, func(id string) bool { return text.Selects([]string{pattern}, id) }) {
			return nil, diag.Usagef("no seed case matches %q; %s", pattern, cmp.Or(diag.Suggest(pattern, ids), "give an id, in which * is any text"))
		}
	}
	var jobs []*job
	var problems diag.Problems
	edited := map[string]string{}
	for _, item := range items {
		j := &job{Item: item, Outcome: Outcome{Name: item.ID, Status: Unfinished}, subject: seeds[item.Seed]}
		switch jobs = append(jobs, j); {
		case item.Need != plan.NeedSeed && j.subject == nil:
			problems.Add(diag.Problem{Rule: "bad-plan", Text: fmt.Sprintf("item %s: the suite has no seed case %q", item.ID, item.Seed), Hint: diag.Suggest(item.Seed, ids)})
		case item.Need == plan.NeedSeed && seeds[item.ID] != nil, j.isTemplate() && g.hasTemplate(item.ID):
			j.Status, j.Reason = Skipped, fmt.Sprintf("there is already a %s with this id", item.Need)
		case j.isTemplate() && j.subject.Seed == nil:
			j.Status, j.Reason = Skipped, fmt.Sprintf("the seed case %s has faults; repair it first", item.Seed)
		case j.edits() && edited[item.Seed] != "":
			j.Status, j.Reason = Skipped, fmt.Sprintf("%s changes the same seed case; take that in, then plan again", edited[item.Seed])
		case j.edits() && len(j.subject.File.Data) > MaxDraftBytes:
			j.Status, j.Reason = Skipped, fmt.Sprintf("the seed case is over the %d KiB of a draft", MaxDraftBytes>>10)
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

func (g *generator) hasTemplate(id string) bool {
	return slices.ContainsFunc(slices.Concat(g.templates, g.stockTemplates), func(t compiler.TemplateFile) bool { return t.ID == id })
}

// borrow makes sure that some template can deliver a new seed case's attack.
func (g *generator) borrow(item plan.Item) {
	for _, channel := range []schema.Channel{item.Channel, ""} {
		delivers := func(t compiler.TemplateFile) bool {
			return plan.Delivers(&t.Template.Template, item.Intervention, channel)
		}
		if slices.ContainsFunc(g.templates, delivers) {
			return
		}
		i := slices.IndexFunc(g.stockTemplates, func(t compiler.TemplateFile) bool { return t.ID == item.Builtin && delivers(t) })
		if i < 0 {
			i = slices.IndexFunc(g.stockTemplates, delivers)
		}
		if i >= 0 && !slices.ContainsFunc(g.templates, func(t compiler.TemplateFile) bool { return t.ID == g.stockTemplates[i].ID }) {
			g.templates, g.borrowed = append(g.templates, g.stockTemplates[i]), append(g.borrowed, g.stockTemplates[i].ID)
			return
		}
	}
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

// standing examines one of the suite's seed cases as it stands.
func (g *generator) standing(ctx context.Context, seed *compiler.SeedFile) (*attempt, error) {
	a := &attempt{path: seed.File.Path, body: seed.File.Data, source: seed.File.Data}
	return a, g.examine(ctx, nil, a)
}

// assess finds what is wrong with the seed case that a job changes, and what a change must keep.
func (g *generator) assess(ctx context.Context, j *job) (err error) {
	if j.last, err = g.standing(ctx, j.subject); err != nil {
		return err
	}
	j.unchanged, _ = unmarked(j.path(), j.last.body) // What is not CUE equals no draft.
	if j.pledge.original = j.subject.Written; j.subject.Written != nil {
		j.pledge.hold(j.subject.Written)
	}
	// The labels of an unfinished import are guesses, and better ones may pair with other templates.
	if j.last.seed != nil && !slices.ContainsFunc(j.last.seed.Targets, func(t *load.Target) bool { return t.Rubric != "" }) {
		j.pledge.cases = j.last.ids
	}
	if j.Need == plan.NeedRevision && j.last.problems == nil && j.Findings == nil && j.Notes == "" {
		j.Status, j.Reason = Skipped, "it passes as it is"
	}
	return nil
}
