package generate

import (
	"bytes"
	"context"
	"slices"

	"github.com/redcase/redcase/internal/author/lint"
	"github.com/redcase/redcase/schema/diag"
)

// lint applies the content rules, with none of the ways out that an author has.
func (t *trial) lint(ctx context.Context) error {
	// A trial holds too few seed cases to find duplicates among.
	_, err := lint.Suite(ctx, t.src, []string{lint.NearDuplicate})
	if err != nil && diag.Of(err) == nil {
		return err
	}
	for _, problem := range diag.Of(err) {
		if problem.File == t.file && problem.Rule != lint.PairsNothing {
			t.problems.Add(problem)
		}
	}
	if t.job == nil {
		return nil
	}
	var was []byte
	if t.job.edits() {
		was = t.job.subject.File.Data
	}
	for line := range bytes.Lines(t.body) {
		marker := bytes.Index(line, []byte(lint.IgnoreMarker))
		if marker >= 0 && !bytes.Contains(was, line[marker:]) {
			t.fault("added-waiver", "remove the comment, and keep to the rule", "a draft may not turn off a content rule")
		}
	}
	// An import's published wording is let be, but what a model adds to it is not.
	if original := t.job.mustKeep.original; t.seed != nil && t.seed.Origin != nil && original != nil {
		published := lint.Wording(original, nil)
		t.problems.Add(slices.DeleteFunc(lint.Wording(&t.seed.Seed, t.seed.Where), func(p diag.Problem) bool {
			return slices.ContainsFunc(published, func(old diag.Problem) bool { return old.Text == p.Text })
		})...)
	}
	return nil
}
