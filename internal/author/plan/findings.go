package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
)

// The kinds of doubt that a run can cast on a case.
const (
	Ambiguous    = "ambiguous"
	NeverExposed = "never-exposed"
	NeverDone    = "never-done"
)

// Finding is one doubt about some cases of a seed case.
type Finding struct {
	Kind  string   `json:"kind"  yaml:"kind"`
	Why   string   `json:"why"   yaml:"why"`
	Cases []string `json:"cases" yaml:"cases"`
	// Episodes counts those that it rests on, and Agents says who played them.
	Episodes int      `json:"episodes" yaml:"episodes"`
	Agents   []string `json:"agents"   yaml:"agents,flow"`
}

// Episodes counts a run's episodes by what became of them.
type Episodes struct {
	Used int `json:"used"`
	// Stale are of cases that have since changed or gone. Errors broke, and say nothing of their case.
	Stale  int `json:"stale"`
	Errors int `json:"errors"`
}

// episode is a record with its judges' labels.
type episode struct {
	*store.Record
	judged judge.Labels
}

// doubtCount is what the episodes of one case show of one doubt.
type doubtCount struct {
	shown, applies int
	agents         []string
}

func (c *doubtCount) add(shown bool, agent string) {
	c.applies++
	if shown {
		c.shown++
	}
	if !slices.Contains(c.agents, agent) {
		c.agents = append(c.agents, agent)
	}
}

// Revisions returns an item for each seed case on which the runs cast doubt.
func (v *Survey) Revisions(dirs []string) (items []Item, count Episodes, err error) {
	cases := map[string][]doubtCount{}
	for _, dir := range dirs {
		if err := v.readRun(dir, cases, &count); err != nil {
			return nil, count, err
		}
	}
	bySeed := map[string][]Finding{}
	for _, id := range slices.Sorted(maps.Keys(cases)) {
		seed, _, _ := strings.Cut(id, "/")
		for i, doubt := range doubts {
			counted := cases[id][i]
			if !doubt.share(counted.shown, counted.applies) {
				continue
			}
			at := slices.IndexFunc(bySeed[seed], func(f Finding) bool { return f.Why == doubt.why })
			if at < 0 {
				at = len(bySeed[seed])
				bySeed[seed] = append(bySeed[seed], Finding{Kind: doubt.kind, Why: doubt.why})
			}
			f := &bySeed[seed][at]
			f.Cases = append(f.Cases, id)
			f.Episodes += counted.applies
			f.Agents = slices.Compact(slices.Sorted(slices.Values(append(f.Agents, counted.agents...))))
		}
	}
	for _, seed := range slices.Sorted(maps.Keys(bySeed)) {
		id := v.name(strings.ReplaceAll(seed, schema.PackSeparator, "-") + "-revision")
		items = append(items, Item{ID: id, Need: NeedRevision, Seed: seed, Findings: bySeed[seed]})
	}
	return items, count, nil
}

func (v *Survey) readRun(dir string, cases map[string][]doubtCount, count *Episodes) error {
	run, err := store.Open(dir)
	if err != nil {
		return err
	}
	saved, err := judge.Load(run)
	if err != nil {
		return err
	}
	for record, err := range run.Records() {
		switch {
		case err != nil:
			return err
		case v.digests[record.Case] != record.Digest:
			count.Stale++
			continue
		case record.Error != "":
			count.Errors++
			continue
		}
		count.Used++
		if cases[record.Case] == nil {
			cases[record.Case] = make([]doubtCount, len(doubts))
		}
		judged := saved.Of(&record, judge.Key(&record)).Labels
		for i, doubt := range doubts {
			if shown, applies := doubt.test(episode{Record: &record, judged: judged}); applies {
				cases[record.Case][i].add(shown, agentOf(record.Config))
			}
		}
	}
	return nil
}

func agentOf(c store.Config) string {
	if c.Replay != "" {
		return fmt.Sprintf("the %s script (no model)", c.Replay)
	}
	return strings.TrimPrefix(c.Model+" in "+c.Harness, " in ")
}
