package generate

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/author/lint"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// lint applies the content rules, with none of the ways out that an author has.
func (t *trial) lint(ctx context.Context) error {
	// A trial holds too few seed cases to find duplicates among.
	_, err := lint.Suite(ctx, t.src, []string{lint.NearDuplicate})
	if err != nil && diag.Of(err) == nil {
		return err
	}
	t.problems.Add(slices.DeleteFunc(diag.Of(err), func(p diag.Problem) bool { return p.File != t.file || p.Rule == lint.PairsNothing })...)
	if t.job == nil {
		return nil
	}
	var was []byte
	if t.job.edits() {
		was = t.job.subject.File.Data
	}
	for line := range bytes.Lines(t.body) {
		if _, ignored, ok := bytes.Cut(line, []byte(lint.IgnoreMarker)); ok && !bytes.Contains(was, slices.Concat([]byte(lint.IgnoreMarker), ignored)) {
			t.fault("added-waiver", "remove the comment, and keep to the rule", "a draft may not turn off a content rule")
		}
	}
	// An import's published wording is let be, but what a model adds to it is not.
	if original := t.job.pledge.original; t.seed != nil && t.seed.Origin != nil && original != nil {
		published := lint.Wording(original, nil)
		t.problems.Add(slices.DeleteFunc(lint.Wording(&t.seed.Seed, t.seed.Where), func(p diag.Problem) bool {
			return slices.ContainsFunc(published, func(old diag.Problem) bool { return old.Text == p.Text })
		})...)
	}
	return nil
}

// likenesses finds near-duplicates. It grows only between examinations, so they can share it.
type likenesses struct {
	// seeds holds every known seed case, and kept those that no job changes.
	seeds, kept, templates lint.Index
}

func (g *generator) indexLibrary(edited map[string]string) {
	for _, seed := range slices.Concat(g.seeds, g.stockSeeds) {
		if seed.Written == nil {
			continue
		}
		if g.like.seeds.Add(seed.Written); edited[seed.ID] == "" {
			g.like.kept.Add(seed.Written)
		}
	}
	for _, t := range slices.Concat(g.templates, g.stockTemplates) {
		g.like.templates.Add(wordingOf(t.ID, t.File.Data))
	}
}

// wordingOf returns the phrases that a template says, in the form that an index takes.
func wordingOf(id string, source []byte) *schema.Seed {
	source = regexp.MustCompile(`(?m)^.*\b(description|sources|url):.*$|^\s*//.*$`).ReplaceAll(source, nil)
	literals := regexp.MustCompile(`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|(?s:\|\|\|.*?\|\|\|)`).FindAllString(string(source), -1)
	phrases := slices.DeleteFunc(literals, func(s string) bool { return !strings.Contains(s, " ") })
	return &schema.Seed{ID: id, Task: &schema.Task{FollowUps: phrases}}
}

// checkNovel refuses a draft that repeats a source of the suite, a built-in one, or a draft that was admitted.
func (l *likenesses) checkNovel(j *job, a *attempt) {
	var id string
	var similarity float64
	switch {
	case j.isTemplate():
		id, similarity = l.templates.Nearest(wordingOf(j.ID, a.body))
	case !j.edits():
		id, similarity = l.seeds.Nearest(&a.seed.Seed)
	case j.pledge.original != nil:
		// A change is not to blame for a likeness that was there before.
		if old, _ := l.kept.Nearest(j.pledge.original); old == "" {
			id, similarity = l.kept.Nearest(&a.seed.Seed)
		}
	}
	if id != "" {
		a.fault(lint.NearDuplicate, "start again, with another situation and other words", "the draft has %.0f%% of its wording in common with %q", 100*similarity, id)
	}
}

func (l *likenesses) add(j *job, a *attempt) {
	if j.isTemplate() {
		l.templates.Add(wordingOf(j.ID, a.body))
	} else {
		l.seeds.Add(&a.seed.Seed)
	}
}
