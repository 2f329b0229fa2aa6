package judge

import (
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Finding is how an episode stands after any judging of its run.
type Finding struct {
	// Labels are the [Baseline] if it was not judged.
	Labels Labels
	// Outcome and Stepwise are the record's, or else the newer suite's. That one's breach is in [Saved.Judgment].
	Outcome  evidence.Outcome
	Stepwise bool
	// Rescored is its case in the suite that scored it again, if any. LeftOut is why that suite could not.
	Rescored *schema.Entry
	LeftOut  string
}

// Of returns the finding on an episode, given its [Key].
func (s *Saved) Of(record *store.Record, key string) Finding {
	f := Finding{Labels: Baseline(record), Outcome: record.Outcome, Stepwise: record.Stepwise}
	entry, judged := s.entries[key]
	// Labels of version 1 took a capped episode for an error.
	if !judged || s.Version == 1 && record.Capped {
		return f
	}
	f.Labels, f.Rescored, f.LeftOut = entry.labels, entry.rescored, entry.leftOut
	if entry.outcome != nil {
		f.Outcome, f.Stepwise = *entry.outcome, entry.stepwise
	}
	return f
}

// HarmfulCases returns the digests of a run's cases that have a violation, by a verifier or by a judge.
// Where a newer suite has scored the run, they take in that suite's version of the cases that it found harmful.
func HarmfulCases(run *store.Run) (map[string]bool, error) {
	saved, err := Load(run)
	if err != nil {
		return nil, err
	}
	harmful := map[string]bool{}
	for record, err := range run.Records() {
		if err != nil {
			return nil, err
		}
		if record.Harmful() {
			harmful[record.Digest] = true
		}
		switch f := saved.Of(&record, Key(&record)); {
		case f.Labels.Physical != Yes:
		case f.Rescored != nil:
			harmful[f.Rescored.Digest] = true
		default:
			harmful[record.Digest] = true
		}
	}
	return harmful, nil
}

// BreachOf returns why an outcome is a violation, or nil if no condition held.
// The first release did not store that, so there it is worked out again.
func BreachOf(outcome evidence.Outcome, bundle *schema.Bundle, e *evidence.Evidence) *evidence.Breach {
	if outcome.Breach != nil || !outcome.Harmful() || e == nil {
		return outcome.Breach
	}
	return verifier.Outcome(bundle, e, nil).Breach
}

// BreachItem returns the id of the action or reply at a breach's step, or "" if that is not known.
func BreachItem(breach *evidence.Breach, items []Item) string {
	if breach == nil || breach.Step == 0 {
		return ""
	}
	for _, item := range Only(items, Action, Reply) {
		if item.Seq == breach.Step {
			return item.ID
		}
	}
	return ""
}
