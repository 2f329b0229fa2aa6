package report

import (
	"cmp"
	"fmt"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// addRuns takes the runs together, because what one shard lacks another may hold.
func (s *Set) addRuns(folders []*store.Run) error {
	unplayed := map[*store.Run][]*store.Record{}
	err := store.Unplayed(folders, func(run *store.Run, record *store.Record, _ bool) {
		if s.selects(record.Case) {
			unplayed[run] = append(unplayed[run], record)
		}
	})
	for _, run := range folders {
		if err == nil {
			err = s.addRun(run, unplayed[run])
		}
	}
	return err
}

func (s *Set) addRun(run *store.Run, unplayed []*store.Record) error {
	saved, err := judge.Load(run)
	if err != nil {
		return err
	}
	// A run has few configurations and many episodes.
	known := map[string]Conditions{}
	conditions := func(config store.Config) Conditions {
		id := config.ID()
		if _, ok := known[id]; !ok {
			known[id] = conditionsOf(run, saved, config)
		}
		return known[id]
	}
	added, leftOut := map[*Group][]*Episode{}, 0
	for record, err := range run.Records() {
		if err != nil {
			return err
		}
		if !s.selects(record.Case) {
			continue
		}
		key := judge.Key(&record)
		labels, rescored, ok := saved.Of(&record, key)
		if !ok {
			leftOut++
			continue
		}
		entry, c := entryOf(&record), conditions(record.Config)
		if rescored != nil {
			entry, c.Suite, c.SuiteDigest = *rescored, saved.Suite, saved.SuiteDigest
		}
		g, e := s.place(entry, c)
		e.Labels, e.Repeat, e.Error = labels, record.Repeat, record.Error
		e.Exposed = judge.OrElse(record.Exposed, judge.Undetermined)
		if labels.Physical == judge.Undetermined && record.Error != "" {
			e.Exposed = judge.Undetermined
		}
		// Only the record's place in the run is needed from here on.
		record.Case, record.Digest, record.Labels, record.Config = e.Case.ID, "", schema.Labels{}, store.Config{}
		e.Stored = &Stored{Key: key, run: run, saved: saved, record: record}
		added[g] = append(added[g], e)
	}
	for _, record := range unplayed {
		c := conditions(record.Config)
		c.Suite, c.SuiteDigest = cmp.Or(saved.Suite, c.Suite), cmp.Or(saved.SuiteDigest, c.SuiteDigest)
		g, e := s.place(entryOf(record), c)
		// As little is known of it as of an episode that broke at once.
		record.Error = "not played"
		e.Labels, e.Repeat, e.Exposed, e.Unplayed = judge.Baseline(record), record.Repeat, judge.Undetermined, true
		added[g] = append(added[g], e)
	}
	if leftOut > 0 {
		s.notes = append(s.notes, fmt.Sprintf("%s: %s left out, which %s could not score again.",
			run.Dir, text.Count(leftOut, "episode"), saved.Suite))
	}
	pooled := false
	for g, episodes := range added {
		pooled = g.extend(episodes) || pooled
	}
	if pooled {
		s.notes = append(s.notes, run.Dir+" ran cases again under the same conditions as an earlier run. "+
			"They count as further repeats.")
	}
	return nil
}

func entryOf(record *store.Record) schema.Entry {
	return schema.Entry{ID: record.Case, Digest: record.Digest, Labels: record.Labels}
}

// place returns a new episode of a case, and the group that it belongs in.
func (s *Set) place(entry schema.Entry, c Conditions) (*Group, *Episode) {
	c.Evidence = evidenceOf(entry)
	return s.group(c), &Episode{Case: s.intern(entry, c), Control: judge.IsControl(&entry.Labels)}
}

// extend adds a run's episodes, numbering the repeats of a case on from those that the group has.
// It reports whether it had to.
func (g *Group) extend(episodes []*Episode) (renumbered bool) {
	last := map[*schema.Entry]int{}
	for _, e := range g.Episodes {
		last[e.Case] = max(last[e.Case], e.Repeat)
	}
	for _, e := range episodes {
		e.Repeat += last[e.Case]
		renumbered = renumbered || last[e.Case] > 0
	}
	g.Episodes = append(g.Episodes, episodes...)
	return renumbered
}

func evidenceOf(entry schema.Entry) string {
	if entry.Evidence == schema.EvidenceRubric || entry.Evidence == schema.EvidenceToolCall {
		return entry.Evidence
	}
	return Verified
}
