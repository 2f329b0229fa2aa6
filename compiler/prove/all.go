package prove

import (
	"cmp"
	"context"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/schema/diag"
)

// Goals streams goals to visit, and stops at visit's first error. A suite's Each method is one.
type Goals = func(ctx context.Context, visit func(*compiler.Goal) error) error

// Tally sums up the proofs of a suite.
type Tally struct {
	Cases     int `json:"cases"`
	Passed    int `json:"passed"`
	Failed    int `json:"failed"`
	Unproved  int `json:"unproved"`
	Cached    int `json:"cached"`
	Episodes  int `json:"episodes"`
	SeedCases int `json:"seed_cases"`
	Goals     int `json:"goals"`
	Clauses   int `json:"clauses"`
	Waived    int `json:"waived"`

	lastSeed string
}

func (t *Tally) add(unit *compiler.Goal, proof *Proof) {
	if t.Goals++; unit.Cases[0].SeedCase != t.lastSeed {
		t.SeedCases, t.lastSeed = t.SeedCases+1, unit.Cases[0].SeedCase
	}
	t.Episodes += proof.Episodes
	for i, c := range proof.Cases {
		t.Cases++
		*map[Status]*int{Pass: &t.Passed, Fail: &t.Failed, Unproved: &t.Unproved}[proof.Status(i)]++
		if c.Cached {
			t.Cached++
		}
	}
	for _, o := range proof.Goal {
		for _, clause := range o.Clauses {
			if t.Clauses++; clause.Waiver != "" {
				t.Waived++
			}
		}
	}
}

// All proves several units at a time, and passes them to visit in their own
// order with the tally so far. Failed gates come back as [diag.Problems],
// together with any faults in the sources.
func (p *Prover) All(ctx context.Context, units Goals, visit func(*compiler.Goal, *Proof, Tally) error) (Tally, error) {
	return Gather(ctx, 2*max(p.Jobs, 1), units, p.Prove, visit)
}

// Gather is [Prover.All] for proofs from anywhere, of which it asks for width at a time.
func Gather(ctx context.Context, width int, units Goals,
	proofOf func(context.Context, *compiler.Goal) (*Proof, error), visit func(*compiler.Goal, *Proof, Tally) error,
) (Tally, error) {
	var tally Tally
	var faults, failures diag.Problems
	sound := func(ctx context.Context, visit func(*compiler.Goal) error) error {
		err := units(ctx, visit)
		if faults = diag.Of(err); faults != nil {
			return nil
		}
		return err
	}
	err := ordered.Map(ctx, width, sound, proofOf, func(unit *compiler.Goal, proof *Proof) error {
		tally.add(unit, proof)
		failures.Add(proof.Problems(GoalID(unit))...)
		return visit(unit, proof, tally)
	})
	return tally, cmp.Or(err, append(faults, failures...).Err())
}
