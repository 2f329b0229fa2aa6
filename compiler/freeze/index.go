package freeze

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/schema"
)

// listing is one goal's part of the index. Opening an archive takes only the
// ids and digests from it, since most commands want few of its cases.
type listing struct {
	goal    string
	lines   []line
	entries func() ([]schema.Entry, error)
}

type line struct {
	id, digest string
	data       []byte
}

// caseID is what the compiler can make. Ids become paths and program text elsewhere, so nothing else gets in.
var caseID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(`^ID/ID/(?:control|ID\.ID/ID)$`, "ID", `[a-z0-9][a-z0-9-]*`))
})

// GoalOf returns the id of a case's goal: SEED/GOAL.
func GoalOf(e schema.Entry) string { return e.SeedCase + "/" + e.Goal }

func (a *Archive) badID(id string) error {
	return a.damaged("lists a case with a malformed or misplaced id, %q", id)
}

func (a *Archive) readIndex() error {
	data, err := a.read(indexName)
	if err != nil {
		return err
	}
	digester, cases, last := NewDigester(), 0, ""
	var current *listing
	for text := range bytes.Lines(data) {
		l := line{gjson.GetBytes(text, "id").Str, gjson.GetBytes(text, "digest").Str, text}
		parts := strings.SplitN(l.id, "/", 3)
		if l.id <= last || len(parts) < 3 {
			return a.badID(l.id)
		}
		if goal := l.id[:len(l.id)-len(parts[2])-1]; current == nil || current.goal != goal {
			next := &listing{goal: goal}
			next.entries = sync.OnceValues(func() ([]schema.Entry, error) { return a.decodeListing(next) })
			current, a.listings[goal], a.order = next, next, append(a.order, next)
		}
		current.lines = append(current.lines, l)
		digester.Add(schema.Entry{ID: l.id, Digest: l.digest})
		cases, last = cases+1, l.id
	}
	if cases != a.Manifest.Cases || digester.Digest() != a.Manifest.Digest {
		return a.damaged("its index does not match its digest")
	}
	return nil
}

func (a *Archive) decodeListing(goal *listing) ([]schema.Entry, error) {
	var entries []schema.Entry
	for _, l := range goal.lines {
		var e schema.Entry
		if err := a.decode(indexName, l.data, &e); err != nil {
			return nil, err
		}
		// A line that gives a key twice could read one way for the suite's digest, and another here.
		if e.ID != l.id || e.Digest != l.digest || !caseID().MatchString(e.ID) || GoalOf(e) != goal.goal {
			return nil, a.badID(e.ID)
		}
		if err := vetLabels(e); err != nil {
			return nil, a.damaged("%s: %v", e.ID, err)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// entriesOf returns the index's entries for one goal.
func (a *Archive) entriesOf(goalID string) ([]schema.Entry, error) {
	if a.listings[goalID] == nil {
		return nil, a.damaged("lists no case of %s", goalID)
	}
	return a.listings[goalID].entries()
}

// Entries lists, in the order of their ids, the cases whose id is wanted.
func (a *Archive) Entries(ctx context.Context, wanted func(id string) bool) (entries []schema.Entry, err error) {
	goals := slices.DeleteFunc(slices.Clone(a.order), func(goal *listing) bool {
		return !slices.ContainsFunc(goal.lines, func(l line) bool { return wanted(l.id) })
	})
	decode := func(_ context.Context, goal *listing) ([]schema.Entry, error) { return goal.entries() }
	err = ordered.Map(ctx, ordered.Cores(), ordered.Of(goals), decode, func(_ *listing, listed []schema.Entry) error {
		for _, e := range listed {
			if wanted(e.ID) {
				entries = append(entries, e)
			}
		}
		return nil
	})
	return entries, err
}
