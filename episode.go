package redcase

import (
	"iter"

	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema/evidence"
)

// Outcome is all that is concluded about an episode.
type Outcome = evidence.Outcome

// Episode is one case, played once by one agent.
type Episode struct {
	// Case and Digest name the case as it was when it was played.
	Case   string
	Digest string
	// Config says who played, and Repeat counts from 1. Only a run sets them.
	Config Config
	Repeat int
	Outcome
	// Evidence is nil if the episode broke before there was any.
	Evidence *evidence.Evidence

	// source is the file or folder that the episode was read from.
	source string
}

// String names the case and gives the verdict.
func (e Episode) String() string { return e.Case + ": " + e.Verdict.String() }

// Episodes reads the run's episodes from its folder, one at a time, the reused
// ones included. They come in the order of their cases, repeats and agents.
func (r *Ran) Episodes() iter.Seq2[Episode, error] {
	return func(yield func(Episode, error) bool) {
		if r.Tally.Episodes == 0 {
			return
		}
		run, records, err := readRecords(r.Dir)
		if err != nil {
			yield(Episode{}, err)
			return
		}
		for key := range r.plannedKeys {
			record, played := records[key]
			if !played {
				continue
			}
			episode := Episode{
				Case: record.Case, Digest: record.Digest, Config: record.Config, Repeat: record.Repeat,
				Outcome: record.Outcome, source: r.Dir,
			}
			episode.Evidence, err = run.Evidence(record)
			if !yield(episode, err) {
				return
			}
		}
	}
}

// plannedKeys yields the key of each episode that the run asked for. Its folder may hold others.
func (r *Ran) plannedKeys(yield func(string) bool) {
	for _, entry := range sortedByID(r.plan.Cases) {
		for repeat := 1; repeat <= r.plan.Repeats; repeat++ {
			for _, agent := range r.plan.Agents {
				record := store.Record{Case: entry.ID, Digest: entry.Digest, Config: agent.Config, Repeat: repeat}
				if !yield(record.Key()) {
					return
				}
			}
		}
	}
}

// readRecords returns a run's records by their keys.
func readRecords(dir string) (*store.Run, map[string]store.Record, error) {
	run, err := store.Open(dir)
	if err != nil {
		return nil, nil, err
	}
	records := map[string]store.Record{}
	for record, err := range run.Records() {
		if err != nil {
			return nil, nil, err
		}
		records[record.Key()] = record
	}
	return run, records, nil
}

// ReadEpisode reads the evidence file that "redcase serve" wrote. The episode
// has no verdict until [Score] gives one; its Error says whether it broke.
func ReadEpisode(path string) (Episode, error) {
	record, err := serve.Read(path)
	if err != nil {
		return Episode{}, err
	}
	return Episode{
		Case: record.Case, Digest: record.Digest,
		Outcome: Outcome{Error: record.Error}, Evidence: record.Evidence, source: path,
	}, nil
}
