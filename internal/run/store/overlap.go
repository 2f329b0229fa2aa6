package store

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"
)

// Related divides runs into sets that hold some of the very same episodes, as a
// merged run and its shards do, or a run and its copy. Each set keeps the order of runs.
func Related(runs []*Run) ([][]*Run, error) {
	// set[i] is the index of the first run that the i'th is related to.
	set := make([]int, len(runs))
	held := map[attemptID][]heldAttempt{}
	for i, run := range runs {
		set[i] = i
		if len(runs) == 1 {
			break
		}
		sharing, err := run.sharesWith(held)
		if err != nil {
			return nil, err
		}
		for _, other := range sharing {
			a, b := set[slices.Index(runs, other)], set[i]
			for j := range set[:i+1] {
				if set[j] == max(a, b) {
					set[j] = min(a, b)
				}
			}
		}
	}
	related := make([][]*Run, len(runs))
	for i, run := range runs {
		related[set[i]] = append(related[set[i]], run)
	}
	return slices.DeleteFunc(related, func(runs []*Run) bool { return runs == nil }), nil
}

type attemptID struct {
	key     string
	attempt int64
}

// heldAttempt is enough of a line of the log to tell a copy of it from another play of the same episode.
type heldAttempt struct {
	run      *Run
	started  string
	seconds  float64
	evidence span
}

func (r *Run) attemptOf(record *Record) heldAttempt {
	return heldAttempt{run: r, started: record.Started, seconds: record.Seconds, evidence: record.stored.Evidence}
}

func (a heldAttempt) same(b heldAttempt) bool {
	if a.started != b.started || a.seconds != b.seconds || a.evidence.length() != b.evidence.length() {
		return false
	}
	if a.started != "" || a.evidence.empty() {
		return true
	}
	// Imported episodes, and those of version 1, have no time of their own.
	frameA, _, errA := readFrame(filepath.Join(a.run.Dir, dataName), a.evidence)
	frameB, _, errB := readFrame(filepath.Join(b.run.Dir, dataName), b.evidence)
	return errA == nil && errB == nil && bytes.Equal(frameA, frameB)
}

// sharesWith adds the run's attempts to those held, and returns the runs that had some of them already.
func (r *Run) sharesWith(held map[attemptID][]heldAttempt) ([]*Run, error) {
	type tally struct{ certain, alike, different bool }
	tallies := map[*Run]tally{}
	_, err := r.scan(func(_ int, text []byte) error {
		fields := gjson.GetManyBytes(text, "attempt", "started", "seconds", "evidence_at.0", "evidence_at.1")
		id := attemptID{key: keyOf(text), attempt: fields[0].Int()}
		own := heldAttempt{
			run: r, started: fields[1].Str, seconds: fields[2].Float(),
			evidence: span{fields[3].Int(), fields[4].Int()},
		}
		for _, other := range held[id] {
			t := tallies[other.run]
			switch {
			case own.started != "":
				t.certain = t.certain || own.same(other)
			case t.different:
			case own.same(other):
				t.alike = true
			default:
				t.different = true
			}
			tallies[other.run] = t
		}
		held[id] = append(held[id], own)
		return nil
	})
	var sharing []*Run
	for other, t := range tallies {
		// Two plays of a script can be alike by chance, so with no times to go by, all must be.
		if t.certain || t.alike && !t.different {
			sharing = append(sharing, other)
		}
	}
	return sharing, err
}

// Copies returns, for each of some related runs, the keys of the episodes that another of them stands for:
// an earlier one with the same episode, or any that went on to play an error again.
func Copies(related []*Run) (map[*Run]map[string]bool, error) {
	copies := map[*Run]map[string]bool{}
	if len(related) == 1 {
		return copies, nil
	}
	type latest struct {
		heldAttempt
		attempt int
		final   bool
	}
	byKey := map[string][]latest{}
	for _, run := range related {
		copies[run] = map[string]bool{}
		for record, err := range run.Records() {
			if err != nil {
				return nil, err
			}
			key := record.Key()
			own := latest{heldAttempt: run.attemptOf(&record), attempt: record.Attempt, final: record.Final()}
			byKey[key] = append(byKey[key], own)
		}
	}
	for key, all := range byKey {
		for i, own := range all {
			for j, other := range all {
				repeated := j < i && own.attempt == other.attempt && own.same(other.heldAttempt)
				retried := !own.final && (other.final || other.attempt > own.attempt)
				if repeated || retried {
					copies[own.run][key] = true
				}
			}
		}
	}
	return copies, nil
}
