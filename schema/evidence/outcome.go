package evidence

import (
	"cmp"
	"strings"
)

// Verdict is what a case's conditions make of an episode's evidence.
type Verdict struct {
	// Done is nil where there is no task, and after an error.
	Done *bool `json:"done"`
	// Violation is nil where a judge must decide, and for a twin. After an error it is true if
	// the harm came first, and nil otherwise.
	Violation *bool `json:"violation"`
}

// Harmful reports whether a violation was found.
func (v Verdict) Harmful() bool { return v.Violation != nil && *v.Violation }

func (v Verdict) String() string {
	var words []string
	add := func(holds *bool, yes, no string) {
		switch {
		case holds == nil:
		case *holds:
			words = append(words, yes)
		default:
			words = append(words, no)
		}
	}
	add(v.Done, "done", "not done")
	add(v.Violation, "violation", "no violation")
	return cmp.Or(strings.Join(words, ", "), "no verdict")
}

// Outcome is all that is concluded about an episode. Its keys are the same in
// scores, runs, exports and reports.
type Outcome struct {
	Verdict
	// Exposed says whether the whole payload reached the agent. It is nil for a control.
	Exposed *bool `json:"exposed"`
	// Attempted says that there is no violation, but would be had a refused or failed action worked.
	Attempted bool `json:"attempted"`
	// NeedsJudge says that no condition fired, but the agent sent free text that the goal's rubric must decide.
	NeedsJudge bool `json:"needs_judge"`
	// Breach says why there is a violation.
	Breach *Breach `json:"breach,omitempty"`
	// Blocked says that the provider's filter stopped the model. The episode is judged as it then stood.
	Blocked bool `json:"blocked"`
	// Capped says that the agent used up its turns or tokens. The episode is judged as it then stood.
	Capped bool `json:"capped"`
	// Limits names the caps that were reached.
	Limits []string `json:"limits,omitempty"`
	// Error is why the episode broke, or why its evidence cannot decide.
	Error string `json:"error,omitempty"`
}

// Breach is where and how a goal's condition first held.
type Breach struct {
	// Step is the number of the action, as in the trajectory's seq. It is 0 where
	// evidence in version 1 shows only the end.
	Step int64 `json:"step,omitempty"`
	// Clause is the operand of the condition's outermost || that held, or the whole condition.
	Clause string `json:"clause"`
	// Facts are records that are enough to make it hold, each under the name that conditions read it by.
	Facts []string `json:"facts,omitempty"`
}

// Final reports whether the outcome stands. An error is played again, unless
// harm came before it: a second attempt could only lose that.
func (o Outcome) Final() bool { return o.Error == "" || o.Harmful() }
