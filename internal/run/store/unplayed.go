package store

import (
	"slices"

	"github.com/redcase/redcase/schema"
)

func (p Plan) episodes(cases []schema.Entry, visit func(*Record)) {
	for _, e := range cases {
		if !p.Shard.Holds(e.Digest) {
			continue
		}
		for _, config := range p.Configs {
			for repeat := range p.Repeats {
				visit(&Record{Case: e.ID, Digest: e.Digest, Labels: e.Labels, Config: config, Repeat: repeat + 1})
			}
		}
	}
}

// Unplayed passes visit each episode that was planned and has no record, with the run that planned it. The runs
// come in sets, as from [Related], and a set owes an episode once. own is false if it fell to a shard that is absent.
func Unplayed(sets [][]*Run, visit func(run *Run, record *Record, own bool)) error {
	u := unplayedSearch{lists: map[string][]schema.Entry{}, taken: map[episodeOfSuite]bool{}, visit: visit}
	var empty []*Run
	for _, related := range sets {
		played, err := u.takePlayed(related)
		if err != nil {
			return err
		}
		if len(played) == 0 {
			empty = append(empty, related...)
			continue
		}
		for _, run := range related {
			if err := u.takeOwed(run, played); err != nil {
				return err
			}
		}
	}
	// A run with no episodes cannot be told from a copy, so it owes only what no other run answers for.
	for _, run := range empty {
		if err := u.readLists(run); err != nil {
			return err
		}
		for _, p := range run.Manifest.Plans {
			u.takeRest(run, p, true)
		}
	}
	// What is still not taken of each whole plan fell to an absent shard.
	wholes := map[string][]Plan{}
	for _, run := range slices.Concat(sets...) {
		suite := run.Manifest.SuiteDigest
		for _, p := range run.Manifest.Plans {
			if whole := p.whole(); p.Shard.N > 1 && !slices.ContainsFunc(wholes[suite], whole.same) {
				wholes[suite] = append(wholes[suite], whole)
				u.takeRest(run, whole, false)
			}
		}
	}
	return nil
}

type episodeOfSuite struct{ suite, key string }

type unplayedSearch struct {
	lists map[string][]schema.Entry
	// taken holds the episodes that some run answers for.
	taken map[episodeOfSuite]bool
	visit func(run *Run, record *Record, own bool)
}

// takePlayed returns the keys of the episodes that the runs have a record of.
func (u *unplayedSearch) takePlayed(runs []*Run) (map[string]bool, error) {
	played := map[string]bool{}
	for _, run := range runs {
		_, err := run.scan(func(_ int, text []byte) error {
			key := keyOf(text)
			played[key], u.taken[episodeOfSuite{suite: run.Manifest.SuiteDigest, key: key}] = true, true
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return played, nil
}

// takeOwed visits the episodes of a run's plans that are not yet counted, and counts them.
func (u *unplayedSearch) takeOwed(run *Run, counted map[string]bool) error {
	if err := u.readLists(run); err != nil {
		return err
	}
	for _, p := range run.Manifest.Plans {
		p.episodes(u.lists[p.List], func(record *Record) {
			if key := record.Key(); !counted[key] {
				counted[key], u.taken[episodeOfSuite{suite: run.Manifest.SuiteDigest, key: key}] = true, true
				u.visit(run, record, true)
			}
		})
	}
	return nil
}

// takeRest visits the episodes of a plan that no run answers for.
func (u *unplayedSearch) takeRest(run *Run, p Plan, own bool) {
	p.episodes(u.lists[p.List], func(record *Record) {
		if episode := (episodeOfSuite{suite: run.Manifest.SuiteDigest, key: record.Key()}); !u.taken[episode] {
			u.taken[episode] = true
			u.visit(run, record, own)
		}
	})
}

func (u *unplayedSearch) readLists(run *Run) (err error) {
	for _, p := range run.Manifest.Plans {
		if u.lists[p.List] == nil {
			if u.lists[p.List], err = run.list(p); err != nil {
				return err
			}
		}
	}
	return nil
}
