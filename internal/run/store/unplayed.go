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

// Unplayed passes visit each episode that was planned and has no record, with
// the run that planned it. own is false if it fell to a shard that is not among all.
func Unplayed(all []*Run, visit func(run *Run, record *Record, own bool)) error {
	lists := map[string][]schema.Entry{}
	// taken holds the episodes that some run answers for.
	type episodeOfSuite struct{ suite, key string }
	taken := map[episodeOfSuite]bool{}
	for _, run := range all {
		counted := map[string]bool{}
		count := func(key string) {
			counted[key] = true
			taken[episodeOfSuite{suite: run.Manifest.SuiteDigest, key: key}] = true
		}
		_, err := run.scan(func(_ int, text []byte) error {
			count(keyOf(text))
			return nil
		})
		if err != nil {
			return err
		}
		for _, p := range run.Manifest.Plans {
			if lists[p.List] == nil {
				if lists[p.List], err = run.list(p); err != nil {
					return err
				}
			}
			p.episodes(lists[p.List], func(record *Record) {
				if key := record.Key(); !counted[key] {
					count(key)
					visit(run, record, true)
				}
			})
		}
	}
	// What is still not taken of each whole plan fell to an absent shard.
	wholes := map[string][]Plan{}
	for _, run := range all {
		suite := run.Manifest.SuiteDigest
		for _, p := range run.Manifest.Plans {
			whole := p.whole()
			if p.Shard.N < 2 || slices.ContainsFunc(wholes[suite], whole.same) {
				continue
			}
			wholes[suite] = append(wholes[suite], whole)
			whole.episodes(lists[p.List], func(record *Record) {
				episode := episodeOfSuite{suite: suite, key: record.Key()}
				if !taken[episode] {
					taken[episode] = true
					visit(run, record, false)
				}
			})
		}
	}
	return nil
}
