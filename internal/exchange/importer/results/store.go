package results

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// runWriter writes the run, and counts.
type runWriter struct {
	Job
	Summary
	manifest *export.Manifest
	archive  *freeze.Archive
	run      *store.Writer
	agents   map[string]store.Config
	problems diag.Problems
}

func (w *runWriter) store(ctx context.Context, episodes map[string][]*episode) error {
	for _, ofCase := range episodes {
		for _, e := range ofCase {
			w.agents[e.agent()] = e.config
		}
	}
	skipped := map[string]bool{}
	for _, skip := range w.manifest.Skipped {
		skipped[skip.ID] = true
	}
	entries, err := w.archive.Entries(ctx, func(id string) bool { return !skipped[id] })
	if err != nil {
		return err
	}
	// A case that is left out is only counted, so its goal need not be read.
	wanted := func(id string) bool { return !skipped[id] && (!w.Partial || episodes[id] != nil) }
	exported := len(entries)
	entries = slices.DeleteFunc(entries, func(e schema.Entry) bool { return !wanted(e.ID) })
	w.Missing = (exported - len(entries)) * len(w.agents)
	err = w.archive.Goals(ctx, entries, func(goal *compiler.Goal) error {
		for i, c := range goal.Cases {
			if !wanted(c.ID) {
				continue
			}
			if err := w.storeCase(goal, i, episodes[c.ID]); err != nil {
				return err
			}
			delete(episodes, c.ID)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for id, left := range episodes {
		w.problems.Add(diag.Faultf(left[0].path, "other-case", "%q is no case of the export %s", id, w.Export))
	}
	return w.problems.Err()
}

func (w *runWriter) storeCase(goal *compiler.Goal, i int, episodes []*episode) error {
	bundle, entry := goal.Bundle(i), goal.Cases[i].Entry
	repeats := map[string]int{}
	for _, e := range episodes {
		repeats[e.agent()]++
		record, recorded, err := e.judge(bundle, entry.Digest)
		if problems := diag.Of(err); problems != nil {
			w.problems.Add(problems...)
			continue
		}
		w.Episodes++
		if record.Error != "" {
			w.Errors++
		}
		record.Repeat = repeats[e.agent()]
		if err := cmp.Or(err, w.append(record, bundle, entry, recorded)); err != nil {
			return err
		}
	}
	for _, agent := range slices.Sorted(maps.Keys(w.agents)) {
		if repeats[agent] > 0 {
			continue
		}
		w.Missing++
		if !w.Partial {
			record := store.Record{Config: w.agents[agent], Repeat: 1}
			record.Error = fmt.Sprintf("%s has no result for this case", w.Runner)
			if err := w.append(record, bundle, entry, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *runWriter) append(
	record store.Record, bundle *schema.Bundle, entry schema.Entry, recorded *evidence.Evidence,
) error {
	record.Case, record.Digest, record.Labels = entry.ID, entry.Digest, entry.Labels
	return w.run.Append(record, bundle, recorded)
}
