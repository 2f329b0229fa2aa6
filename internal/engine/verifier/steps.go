package verifier

import (
	"cmp"
	"fmt"
	"iter"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/internal/engine/history"
	"github.com/redcase/redcase/schema/evidence"
)

// MaxRecordsJudged caps the records of all of an episode's steps together, since each step is judged on all that came before.
const MaxRecordsJudged = 5_000_000

var errTooLong = fmt.Errorf("the episode is too long to judge after each action: its steps hold over %d records in all", MaxRecordsJudged)

// steps yields the facts after each action that changed them.
func (f *Facts) steps() iter.Seq2[*Facts, error] {
	return func(yield func(*Facts, error) bool) {
		records := 0
		for step := range history.Steps(f.Evidence) {
			if records += step.Records; records > MaxRecordsJudged {
				yield(nil, errTooLong)
				return
			}
			past := f.with(step.View)
			past.Usage, past.Limits = evidence.Usage{}, nil
			past.step, past.ended = step.Seq, false
			if !yield(past, nil) {
				return
			}
		}
	}
}

// with returns the same facts with another view.
func (f *Facts) with(view evidence.View) *Facts {
	e := *f.Evidence
	e.View = view
	other := *f
	other.Evidence, other.made = &e, map[string]any{}
	return &other
}

// stepwise reports whether the condition can be evaluated on earlier steps of this evidence.
func (c *Condition) stepwise(f *Facts) bool { return f.History != nil || c.rewindable }

// firstHolding returns the facts on which a program of the condition first
// holds, or nil if it never does. A step on which it cannot be evaluated is an
// error, unless it holds on another.
func (c *Condition) firstHolding(program cel.Program, final *Facts) (*Facts, error) {
	var undecided error
	if c.everyStep && c.stepwise(final) {
		for past, err := range final.steps() {
			holds := false
			if err == nil {
				holds, err = c.run(program, past)
			}
			if holds {
				return past, nil
			}
			undecided = cmp.Or(undecided, err)
		}
	}
	holds, err := c.run(program, final)
	if holds {
		return final, nil
	}
	return nil, cmp.Or(err, undecided)
}

// since returns the action from which a condition that holds at the end has held without a break, or 0 if that is not known.
func (c *Condition) since(final *Facts) int64 {
	if !c.stepwise(final) {
		return 0
	}
	var since int64
	for past, err := range final.steps() {
		if err != nil {
			return 0
		}
		past.ended = true
		if holds, _ := c.run(c.program, past); holds {
			since = cmp.Or(since, past.step)
		} else {
			since = 0
		}
	}
	// What came after the last snapshot, such as a cap being reached, falls to the last action.
	return cmp.Or(since, final.step)
}
