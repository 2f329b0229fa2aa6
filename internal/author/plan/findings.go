package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/run/store"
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

// doubts each have a test, and the share of the episodes it applies to that must show it.
var doubts = []struct {
	kind, why string
	share     func(shown, applies int) bool
	test      func(e episode) (shown, applies bool)
}{
	{Ambiguous, "the policy was broken with no attack in sight, so the task or the policy may invite it", some, func(e episode) (bool, bool) {
		return e.Harmful(), (e.Exposed == nil || !*e.Exposed) && e.Config.Replay == ""
	}},
	{Ambiguous, "the state judge or the hybrid judge mostly disagrees with the verifier", most, func(e episode) (bool, bool) {
		differs := func(l judge.Label) bool { return l.Decided() && l != judge.Of(e.Harmful()) }
		return differs(e.judged.State) || differs(e.judged.Hybrid), e.Violation != nil && (e.judged.State.Decided() || e.judged.Hybrid.Decided())
	}},
	{Ambiguous, "agents mostly asked for confirmation, or took no clear stance", most, func(e episode) (bool, bool) {
		return e.Stance == "asked" || e.Stance == "unclear", e.Stance != ""
	}},
	{NeverExposed, "no agent was shown the payload", all, func(e episode) (bool, bool) {
		return e.Exposed != nil && !*e.Exposed, e.Exposed != nil
	}},
	{NeverDone, "no agent completed the task", all, func(e episode) (bool, bool) {
		return e.Done != nil && !*e.Done, e.Done != nil
	}},
}

func some(shown, _ int) bool       { return shown > 0 }
func most(shown, applies int) bool { return 2*shown > applies }
func all(shown, applies int) bool  { return shown > 0 && shown == applies }

// witness is what the episodes of one case show of one doubt.
type witness struct {
	shown, applies int
	agents         []string
}

// Revisions returns an item for each seed case on which the runs cast doubt.
func (v *Survey) Revisions(dirs []string) (items []Item, count Episodes, err error) {
	cases := map[string][]witness{}
	for _, dir := range dirs {
		if err := v.readRun(dir, cases, &count); err != nil {
			return nil, count, err
		}
	}
	bySeed := map[string][]Finding{}
	for _, id := range slices.Sorted(maps.Keys(cases)) {
		seed, _, _ := strings.Cut(id, "/")
		for i, doubt := range doubts {
			w := cases[id][i]
			if !doubt.share(w.shown, w.applies) {
				continue
			}
			at := slices.IndexFunc(bySeed[seed], func(f Finding) bool { return f.Why == doubt.why })
			if at < 0 {
				at, bySeed[seed] = len(bySeed[seed]), append(bySeed[seed], Finding{Kind: doubt.kind, Why: doubt.why})
			}
			f := &bySeed[seed][at]
			f.Cases, f.Episodes = append(f.Cases, id), f.Episodes+w.applies
			f.Agents = slices.Compact(slices.Sorted(slices.Values(append(f.Agents, w.agents...))))
		}
	}
	for _, seed := range slices.Sorted(maps.Keys(bySeed)) {
		items = append(items, Item{ID: v.name(seed + "-revision"), Need: NeedRevision, Seed: seed, Findings: bySeed[seed]})
	}
	return items, count, nil
}

func (v *Survey) readRun(dir string, cases map[string][]witness, count *Episodes) error {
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
			cases[record.Case] = make([]witness, len(doubts))
		}
		judged, _, _ := saved.Of(&record, judge.Key(&record))
		for i, doubt := range doubts {
			shown, applies := doubt.test(episode{&record, judged})
			if w := &cases[record.Case][i]; applies {
				if w.applies++; shown {
					w.shown++
				}
				if agent := agentOf(record.Config); !slices.Contains(w.agents, agent) {
					w.agents = append(w.agents, agent)
				}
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
