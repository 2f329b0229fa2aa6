package store

import (
	"cmp"
	"strings"

	"github.com/redcase/redcase/internal/engine/verifier"
)

// overBudget begins the error that version 1 gave an episode whose agent used up its turns or tokens.
const overBudget = "the agent had not finished within its budget of "

// upgrade makes a record of version 1 say what one of this version would. The log itself is never rewritten.
func (r *Run) upgrade(record *Record) error {
	record.Userland = cmp.Or(record.Userland, r.Manifest.Userland)
	if !strings.HasPrefix(record.Error, overBudget) {
		return nil
	}
	bundle, err := r.Bundle(*record)
	if err != nil {
		return err
	}
	ev, err := r.Evidence(*record)
	if err != nil || ev == nil {
		return err
	}
	if outcome := verifier.Outcome(bundle, ev, nil); outcome.Capped {
		record.Outcome = outcome
	}
	return nil
}
