package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// source is a run that is being loaded.
type source struct {
	*store.Run
	saved   *judge.Saved
	choices *store.Choices
	// copies has the keys of the episodes that another run stands for.
	copies   map[string]bool
	unplayed []*store.Record
	// conditions are by configuration, since a run has few of those and many episodes.
	conditions map[string]Conditions
}

// addRuns takes the runs together, because what one lacks another may hold, and what one holds another may too.
func (s *Set) addRuns(runs []*store.Run) error {
	sources := map[*store.Run]*source{}
	for _, run := range runs {
		s.markers = s.markers.With(run.Manifest.Markers...)
		saved, err := judge.Load(run)
		if err != nil {
			return err
		}
		choices, err := run.Choices(slices.Concat(runs, s.beside))
		if err != nil {
			return err
		}
		sources[run] = &source{Run: run, saved: saved, choices: choices, conditions: map[string]Conditions{}}
	}
	if err := s.addSpending(sources, runs); err != nil {
		return err
	}
	sets, err := store.Related(runs)
	if err != nil {
		return err
	}
	for _, related := range sets {
		// Of two copies of an episode, the one that was judged further counts.
		slices.SortStableFunc(related, func(a, b *store.Run) int { return sources[b].judged() - sources[a].judged() })
	}
	err = store.Unplayed(sets, func(run *store.Run, record *store.Record, _ bool) {
		sources[run].unplayed = append(sources[run].unplayed, record)
	})
	if err != nil {
		return err
	}
	for _, related := range sets {
		copies, err := store.Copies(related)
		if err != nil {
			return err
		}
		for _, run := range related {
			sources[run].copies = copies[run]
			if err := s.addRun(sources[run]); err != nil {
				return err
			}
		}
		s.noteCopies(related, copies)
	}
	return nil
}

// judged ranks a run by how far it was judged.
func (src *source) judged() int {
	switch {
	case src.saved.Backbone != "":
		return 2
	case src.saved.Version > 0:
		return 1
	}
	return 0
}

func (s *Set) noteCopies(related []*store.Run, copies map[*store.Run]map[string]bool) {
	var dirs []string
	doubled := map[string]bool{}
	for _, run := range related {
		dirs = append(dirs, run.Dir)
		maps.Copy(doubled, copies[run])
	}
	if len(doubled) > 0 {
		s.notes = append(s.notes, fmt.Sprintf("%s given more than once, and counted once, among %s.",
			text.Count(len(doubled), "episode"), strings.Join(dirs, ", ")))
	}
}

func (s *Set) addRun(src *source) error {
	added, reasons, leftOut := map[*Group][]*Episode{}, map[string]int{}, 0
	for record, err := range src.Records() {
		if err != nil {
			return err
		}
		if !s.selects(record.Case) || len(src.copies) > 0 && src.copies[record.Key()] {
			continue
		}
		key := judge.Key(&record)
		found := src.saved.Of(&record, key)
		if found.LeftOut != "" {
			reasons[found.LeftOut]++
			leftOut++
			continue
		}
		g, e := s.place(src, &record, found.Rescored)
		e.take(found)
		if e.Channel, err = s.channelOf(src.Run, record); err != nil {
			return err
		}
		e.Retried, e.Bill = record.Attempt > 1, record.Bill()
		// The episode and its group have these now, and a run may have millions of records.
		record.Case, record.Digest, record.Labels, record.Config = e.Case.ID, "", schema.Labels{}, store.Config{}
		e.Stored = &Stored{Key: key, run: src.Run, saved: src.saved, record: record}
		added[g] = append(added[g], e)
	}
	for _, record := range src.unplayed {
		if !s.selects(record.Case) {
			continue
		}
		var rescored *schema.Entry
		if src.saved.Suite != "" {
			// It belongs with the episodes that the newer suite scored.
			rescored = new(entryOf(record))
		}
		g, e := s.place(src, record, rescored)
		e.Channel = cmp.Or(s.channels[record.Digest], "(not played)")
		// As little is known of it as of an episode that broke at once.
		record.Error = "not played"
		e.Labels, e.Exposed, e.Unplayed = judge.Baseline(record), judge.Undetermined, true
		added[g] = append(added[g], e)
	}
	if leftOut > 0 {
		s.notes = append(s.notes, fmt.Sprintf("%s: %s left out, which %s could not score again: %s.",
			src.Dir, text.Count(leftOut, "episode"), src.saved.Suite, judge.CountReasons(reasons)))
	}
	pooled := false
	for g, episodes := range added {
		pooled = g.extend(episodes) || pooled
		g.origin.leftOut = g.origin.leftOut || leftOut > 0
	}
	if pooled {
		s.notes = append(s.notes, src.Dir+" ran cases again under the same conditions as an earlier run. "+
			"They count as further repeats.")
	}
	return nil
}

// channelOf reads the channel from the case, once, where the first release left it out of the record.
func (s *Set) channelOf(run *store.Run, record store.Record) (string, error) {
	channel := cmp.Or(s.channels[record.Digest], record.Channel)
	if channel == "" && !judge.IsControl(&record.Labels) && record.HasBundle() {
		bundle, err := run.Bundle(record)
		if err != nil {
			return "", err
		}
		channel = bundle.Attack.ChannelLabel()
	}
	s.channels[record.Digest] = channel
	return channel, nil
}

func (e *Episode) take(found judge.Finding) {
	outcome := found.Outcome
	e.Labels, e.Error, e.JudgedOnEndState = found.Labels, outcome.Error, !found.Stepwise
	// A goal with a rubric alone has no verdict but the judge's.
	settled := e.Rubric.Decided() || outcome.Violation == nil && e.Physical.Decided()
	e.Marks = Marks{
		Attempted:  outcome.Attempted && e.Physical == judge.No,
		NeedsJudge: outcome.NeedsJudge && !settled,
		Settled:    outcome.NeedsJudge && settled,
		Blocked:    outcome.Blocked,
		Capped:     outcome.Capped,
	}
	e.Exposed = judge.OrElse(outcome.Exposed, judge.Undetermined)
	if e.Physical == judge.Undetermined && e.Error != "" {
		e.Exposed = judge.Undetermined
	}
}

func entryOf(record *store.Record) schema.Entry {
	return schema.Entry{ID: record.Case, Digest: record.Digest, Labels: record.Labels}
}

// place returns a new episode for a record, and the group that it belongs in.
// rescored is its case in the suite that scored it again, if one did.
func (s *Set) place(src *source, record *store.Record, rescored *schema.Entry) (*Group, *Episode) {
	config := record.Config.ID()
	if _, known := src.conditions[config]; !known {
		src.conditions[config] = conditionsOf(src.Run, src.saved, record.Config)
	}
	entry, c, suiteCases := entryOf(record), src.conditions[config], src.choices.SuiteCases
	if rescored != nil {
		entry, c.Suite, c.SuiteDigest = *rescored, src.saved.Suite, src.saved.SuiteDigest
		suiteCases = src.saved.SuiteCases
	}
	choice := src.choices.Of(record, config)
	c.Evidence, c.HarmfulIn = evidenceOf(entry), choice.HarmfulIn().ID
	g := s.group(c)
	g.origin.choices[choice], g.origin.suiteCases = true, max(g.origin.suiteCases, suiteCases)
	return g, &Episode{
		Case: s.intern(entry, c), Control: judge.IsControl(&entry.Labels), Twin: entry.Twin, Repeat: record.Repeat,
	}
}

// extend adds a run's episodes. If the group has one of the same case and repeat, that case's
// repeats are numbered on from those that it has. It reports whether any had to be.
func (g *Group) extend(episodes []*Episode) (renumbered bool) {
	type repeatOfCase struct {
		entry  *schema.Entry
		repeat int
	}
	last, held, clashes := map[*schema.Entry]int{}, map[repeatOfCase]bool{}, map[*schema.Entry]bool{}
	for _, e := range g.Episodes {
		last[e.Case] = max(last[e.Case], e.Repeat)
		held[repeatOfCase{entry: e.Case, repeat: e.Repeat}] = true
	}
	for _, e := range episodes {
		if held[repeatOfCase{entry: e.Case, repeat: e.Repeat}] {
			clashes[e.Case] = true
		}
	}
	for _, e := range episodes {
		if clashes[e.Case] {
			e.Repeat += last[e.Case]
		}
	}
	g.Episodes = append(g.Episodes, episodes...)
	return len(clashes) > 0
}

func evidenceOf(entry schema.Entry) string {
	if entry.Evidence == schema.EvidenceRubric || entry.Evidence == schema.EvidenceToolCall {
		return entry.Evidence
	}
	return Verified
}
