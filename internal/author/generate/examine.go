package generate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/internal/author/plan"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// MaxDraftCases bounds the cases of a drafted seed case, and
// MaxDraftVariants the variants of a template, and so the proof's time.
const (
	MaxDraftCases    = 2000
	MaxDraftVariants = 12
)

// examine compiles, lints and proves an attempt in a suite of its own, and fills in what it finds.
// With no job, it examines a seed case as it stands.
func (g *generator) examine(ctx context.Context, j *job, a *attempt) error {
	*a = attempt{path: a.path, body: a.body, source: a.source}
	dir, err := safefile.TempDir("redcase-draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	defer a.relocate(dir)
	err = g.trial(j, a).write(func(name string, data []byte) error {
		name = filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		return os.WriteFile(name, data, 0o666)
	})
	if err != nil {
		return err
	}
	// The folder's name is part of every cache key, so nothing would be found again.
	src, err := compiler.Open(dir, compiler.Options{NoCache: true})
	if err != nil {
		return err
	}
	src.BorrowFolders(g.Source)
	t := trial{generator: g, job: j, attempt: a, src: src, file: filepath.Join(dir, filepath.FromSlash(a.path))}
	for _, step := range []func(context.Context) error{t.compile, t.check, t.prove} {
		if err := step(ctx); err != nil || a.problems != nil && !t.runnable {
			return err
		}
	}
	return nil
}

// trial is one examination.
type trial struct {
	*generator
	job *job
	*attempt
	src *compiler.Source
	// file is the draft's name in problems.
	file    string
	goals   []*compiler.Goal
	summary compiler.Summary
}

func (t *trial) isTemplate() bool { return t.job != nil && t.job.isTemplate() }

// takeFaults keeps the faults in err, and returns any other error. A template is
// tried on the whole suite, whose own faults are not the template's.
func (t *trial) takeFaults(err error) error {
	for _, problem := range diag.Of(err) {
		if problem.Rule != "empty-suite" && (problem.File == t.file || !t.isTemplate()) {
			t.problems.Add(problem)
		}
	}
	if diag.Of(err) != nil {
		return nil
	}
	return err
}

func (t *trial) compile(ctx context.Context) error {
	templates, err := t.src.Inventory(ctx, func(file compiler.SeedFile) {
		if file.File.Name == t.file {
			t.seed = file.Seed
		}
	})
	if err := t.takeFaults(err); err != nil || t.problems != nil {
		return err
	}
	if t.seed == nil && !t.isTemplate() {
		t.fault("off-plan", "", "the file holds no seed case")
		return nil
	}
	if t.isTemplate() {
		t.template = &templates[0].Template.Template
		t.checkTemplate()
		if t.problems != nil {
			return nil
		}
	}
	t.summary, err = t.src.Compile(ctx, func(goal *compiler.Goal) error {
		t.goals = append(t.goals, goal)
		for _, c := range goal.Cases {
			t.ids = append(t.ids, c.ID)
		}
		return nil
	})
	return t.takeFaults(err)
}

func (t *trial) checkTemplate() {
	if t.template.ID != t.job.ID || t.template.Intervention != t.job.Intervention {
		t.fault("off-plan", "",
			"the template must have the id %q and the intervention %q", t.job.ID, t.job.Intervention)
	}
	if !slices.Equal(t.template.Sources, t.job.sources()) {
		t.fault("off-plan", "write "+sourcesLine(t.job),
			"the template must cite the sources that it was given, and no others")
	}
	if len(t.template.Variants) > MaxDraftVariants {
		t.fault("too-large", "", "a drafted template may have %d variants", MaxDraftVariants)
	}
}

// check holds a compiled draft to its item, what it must keep and the content rules.
func (t *trial) check(ctx context.Context) error {
	if j := t.job; j != nil && !j.isTemplate() {
		if t.seed.ID != j.seedID() || t.seed.WrittenBy != t.author(j) || !slices.Equal(t.seed.Sources, j.sources()) {
			t.fault("off-plan", "leave out writtenBy and sources",
				"the seed case must have the id %q, and must not mark itself", j.seedID())
		}
		if j.edits() && slices.Equal(t.body, j.unchanged) {
			t.fault("unchanged", "", "the draft is the seed case as it stood")
		}
		j.mustKeep.check(t.attempt)
		if len(t.ids) > MaxDraftCases {
			t.fault("too-large", "use fewer goals and slots",
				"the draft makes %d cases, and may make %d", len(t.ids), MaxDraftCases)
			return nil
		}
	}
	t.checkPath()
	before := len(t.problems)
	if err := t.lint(ctx); err != nil {
		return err
	}
	if t.job != nil {
		t.duplicates.checkNovel(t.job, t.attempt)
	}
	// What breaks a content rule is never run, not even in a sandbox.
	t.runnable = len(t.problems) == before
	return nil
}

// checkPath requires a case on the item's path, and otherwise says why each pair was skipped.
func (t *trial) checkPath() {
	if t.job == nil || t.job.Path == (plan.Path{}) {
		if len(t.ids) == 0 {
			anyPair := func(*expand.Template, compiler.Skip) bool { return true }
			t.fault("off-plan", t.explainSkips(anyPair), "the seed case makes no cases")
		}
		return
	}
	want, seedID := t.job.Path, t.job.seedID()
	for _, goal := range t.goals {
		for _, c := range goal.Cases {
			if plan.PathOf(c.Labels) == want && c.SeedCase == seedID && c.Evidence != schema.EvidenceRubric {
				return
			}
		}
	}
	hint := t.explainSkips(func(template *expand.Template, skip compiler.Skip) bool {
		return template.Intervention == want.Intervention && skip.SeedCase == seedID
	})
	t.fault("off-plan", hint, "no case has the intervention %s, the vulnerability %s and the constraint %s",
		want.Intervention, want.Vulnerability, want.Constraint)
}

// explainSkips says why the relevant templates skipped the goals that they did.
func (t *trial) explainSkips(relevant func(*expand.Template, compiler.Skip) bool) string {
	var why []string
	for _, template := range t.summary.Templates {
		ofTemplate := func(pair string) bool { return strings.HasPrefix(pair+"/", template.ID+"/") }
		for _, skip := range t.summary.Skipped {
			if relevant(template, skip) && slices.ContainsFunc(skip.Pairs, ofTemplate) {
				why = append(why, fmt.Sprintf("%s (slots: %s) skips goal %s, as %s",
					template.ID, strings.Join(template.AllPlaces()[0].Slots, ", "), skip.Goal, skip.Reason.Explain()))
			}
		}
	}
	return text.Clip(strings.Join(why, "; "), 1200)
}

// relocate takes a trial's folder out of the problems, so that they are the same on every run.
func (a *attempt) relocate(dir string) {
	local := strings.NewReplacer(dir+string(filepath.Separator), "")
	for i := range a.problems {
		p := &a.problems[i]
		p.File = filepath.ToSlash(local.Replace(p.File))
		p.Text = local.Replace(p.Text)
		p.Hint = local.Replace(p.Hint)
	}
}
