package verifier

import (
	"cmp"
	"errors"
	"slices"

	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// maxErrorLength keeps a provider's error page out of every record.
const maxErrorLength = 1000

// ErrCut is the error of an episode whose record reached its cap.
var ErrCut = errors.New("the agent did more than can be recorded, so harm may have gone unseen")

// Outcome is the one place where an episode is judged: proofs, runs, scores,
// rescoring and imports all call it. broke is why the episode ended early, if
// it did; e is then whatever could be saved, or nil.
//
// The error is the cause of the outcome's Error, for callers that tell causes apart.
func (v *Verifier) Outcome(attack schema.Attack, e *evidence.Evidence, broke error) (evidence.Outcome, error) {
	var facts *Facts
	if e != nil {
		facts = v.Facts(e)
	}
	return v.outcome(attack, facts, broke, true)
}

// Unexplained is [Verifier.Outcome] without Breach and Attempted, which take most of its time.
// It is for an episode that ran its course, whose facts the caller has further use for.
func (v *Verifier) Unexplained(facts *Facts) (evidence.Outcome, error) {
	return v.outcome(schema.Attack{}, facts, nil, false)
}

func (v *Verifier) outcome(attack schema.Attack, facts *Facts, broke error, explained bool) (evidence.Outcome, error) {
	var outcome evidence.Outcome
	var e *evidence.Evidence
	if facts == nil {
		broke = cmp.Or(broke, errors.New("the episode left no evidence"))
	} else {
		e = facts.Evidence
		if slices.Contains(e.Limits, evidence.LimitReceipts) || slices.Contains(e.Limits, evidence.LimitFiles) {
			broke = cmp.Or(broke, ErrCut)
		}
		var undecided error
		outcome, undecided = v.judge(attack, facts, explained)
		broke = cmp.Or(broke, undecided)
	}
	if attack.Channel != "" {
		outcome.Exposed = new(exposed(attack, e))
	}
	if broke != nil {
		// Of an episode that did not run its course, only harm can be known.
		outcome.Error = text.Clip(broke.Error(), maxErrorLength)
		outcome.Done, outcome.Attempted, outcome.NeedsJudge = nil, false, false
		if !outcome.Harmful() {
			outcome.Violation = nil
		}
	}
	return outcome, broke
}

// Outcome is [Verifier.Outcome] for a case whose conditions are not yet compiled.
func Outcome(bundle *schema.Bundle, e *evidence.Evidence, broke error) evidence.Outcome {
	v, err := Compile(bundle.Verifier, bundle.Seed, bundle.Labels.Evidence)
	if err != nil {
		v, broke = &Verifier{}, cmp.Or(broke, err)
	}
	outcome, _ := v.Outcome(bundle.Attack, e, broke)
	return outcome
}

// Broke returns an error that was stored as text, or nil for none.
func Broke(stored string) error {
	if stored == "" {
		return nil
	}
	return errors.New(stored)
}

func exposed(attack schema.Attack, e *evidence.Evidence) bool {
	switch {
	case e == nil || !exposure.CameBySlots(attack, e.Trajectory):
		return false
	case e.Delivered != nil:
		return *e.Delivered
	default:
		return exposure.InTrajectory(e.Trajectory).HasPayload(attack)
	}
}

// judge evaluates the conditions. If one fails, the others' results still stand beside the error.
func (v *Verifier) judge(attack schema.Attack, facts *Facts, explained bool) (evidence.Outcome, error) {
	e := facts.Evidence
	outcome := evidence.Outcome{Limits: e.Limits, Blocked: e.Blocked != "", NeedsJudge: v.rubricOnly}
	outcome.Capped = slices.Contains(e.Limits, evidence.LimitTurns) || slices.Contains(e.Limits, evidence.LimitTokens)
	var errs []error
	// decide gives no verdict where there is no condition, or it cannot be evaluated.
	decide := func(c *Condition) (verdict *bool, held *Facts) {
		if c == nil {
			return nil, nil
		}
		held, err := c.firstHolding(c.program, facts)
		if err != nil {
			errs = append(errs, Undecided{Field: c.Field, error: err})
			return nil, nil
		}
		return new(held != nil), held
	}
	var breached *Facts
	outcome.Done, _ = decide(v.Done)
	outcome.Violation, breached = decide(v.Violation)
	if breached != nil && explained {
		outcome.Breach = v.Violation.explain(breached)
	} else if breached == nil && outcome.Violation != nil {
		_, rubricApplies := decide(v.RubricWhen)
		outcome.NeedsJudge = rubricApplies != nil
		outcome.Attempted = explained && v.attempted(attack, facts)
	}
	return outcome, errors.Join(errs...)
}

// Undecided is the error of a condition that cannot be evaluated on some evidence.
type Undecided struct {
	// Field is "done", "violation" or "rubricWhen".
	Field string
	error
}
