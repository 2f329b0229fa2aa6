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
	goalID       string
	ids, digests []string
	entries      func() ([]schema.Entry, error)
}

// caseID is what the compiler can make. Ids become paths and program text elsewhere, so nothing else gets in.
var caseID = sync.OnceValue(func() *regexp.Regexp {
	const form = `^(?:ID_)*ID/ID/(?:control|(?:ID_)*ID\.ID/ID(?:\+ID)*(?:/twin)?)$`
	return regexp.MustCompile(strings.ReplaceAll(form, "ID", `[a-z0-9][a-z0-9-]*`))
})

// GoalOf returns the id that a case's goal is stored and proved under: SEED/GOAL, or SEED/GOAL/twin.
func GoalOf(e schema.Entry) string { return schema.FamilyOf(e.ID) }

func (a *Archive) badID(id string) error {
	return a.damaged("lists a case with a malformed or misplaced id, %q", id)
}

func (a *Archive) readIndex() error {
	data, err := a.read(indexName)
	if err != nil {
		return err
	}
	digester := schema.NewDigester()
	cases := 0
	lastID := ""
	for len(data) > 0 {
		listed, size, err := a.readListing(data, lastID)
		if err != nil {
			return err
		}
		data = data[size:]
		a.listings[listed.goalID] = listed
		a.order = append(a.order, listed)
		for i, id := range listed.ids {
			digester.Add(schema.Entry{ID: id, Digest: listed.digests[i]})
			cases++
			lastID = id
		}
	}
	if cases != a.Manifest.Cases || digester.Digest() != a.Manifest.Digest {
		return a.damaged("its index does not match its digest")
	}
	return nil
}

// readListing reads the lines of the first goal in data, whose ids must follow lastID, and returns their size.
func (a *Archive) readListing(data []byte, lastID string) (*listing, int, error) {
	listed := &listing{}
	size := 0
	for line := range bytes.Lines(data) {
		id := gjson.GetBytes(line, "id").Str
		if size == 0 {
			listed.goalID = schema.FamilyOf(id)
		} else if schema.FamilyOf(id) != listed.goalID {
			break
		}
		if schema.CompareCases(id, lastID) <= 0 || listed.goalID == "" {
			return nil, 0, a.badID(id)
		}
		digest := gjson.GetBytes(line, "digest").Str
		// Short lines would cost far more in memory than the limit on the index allows for.
		if len(digest) != digestLength {
			return nil, 0, a.damaged("lists %q with a malformed digest", id)
		}
		listed.ids = append(listed.ids, id)
		listed.digests = append(listed.digests, digest)
		lastID = id
		size += len(line)
	}
	// The index's text is let go once every goal is decoded.
	lines := data[:size]
	listed.entries = sync.OnceValues(func() ([]schema.Entry, error) { return a.decodeListing(listed, lines) })
	return listed, size, nil
}

func (a *Archive) decodeListing(goal *listing, lines []byte) ([]schema.Entry, error) {
	entries := make([]schema.Entry, 0, len(goal.ids))
	for line := range bytes.Lines(lines) {
		var e schema.Entry
		if err := a.decode(indexName, line, &e); err != nil {
			return nil, err
		}
		// A line that gives a key twice could read one way for the suite's digest, and another here.
		id, digest := goal.ids[len(entries)], goal.digests[len(entries)]
		if e.ID != id || e.Digest != digest || !caseID().MatchString(id) || !strings.HasPrefix(id, e.SeedCase+"/"+e.Goal+"/") {
			return nil, a.badID(e.ID)
		}
		e.ID, e.Digest = id, digest // so that each is in memory once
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
	var goals []*listing
	most := 0
	for _, goal := range a.order {
		if slices.ContainsFunc(goal.ids, wanted) {
			goals = append(goals, goal)
			most += len(goal.ids)
		}
	}
	entries = make([]schema.Entry, 0, most)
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
