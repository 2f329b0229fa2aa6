package prove

import (
	"cmp"
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/schema/diag"
)

// Goals streams goals to visit, and stops at visit's first error. A suite's Each method is one.
type Goals = func(ctx context.Context, visit func(*compiler.Goal) error) error

// Visitor is given each goal with its proof, and the tally so far.
type Visitor = func(*compiler.Goal, *Proof, Tally) error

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
	// Twins are among the Cases.
	Twins int `json:"twins,omitempty"`
	// Variations counts those that the robust gate played, and Exceptions those of them that authors except.
	Variations int `json:"variations"`
	Exceptions int `json:"exceptions"`

	lastSeed string
}

// Add counts a goal. Goals must come in the order of their ids.
func (t *Tally) Add(goal *compiler.Goal, proof *Proof) {
	if goal.Cases[0].Twin {
		t.Twins += len(goal.Cases)
	} else {
		t.Goals++
	}
	t.Episodes += proof.Episodes
	// Goals come in the order of their ids, so those of one seed case are together.
	if seed := goal.Cases[0].SeedCase; seed != t.lastSeed {
		t.SeedCases++
		t.lastSeed = seed
	}
	for i, c := range proof.Cases {
		t.Cases++
		switch proof.Status(i) {
		case Fail:
			t.Failed++
		case Unproved:
			t.Unproved++
		default:
			t.Passed++
		}
		if c.Cached {
			t.Cached++
		}
	}
	for _, result := range proof.Goal {
		t.Variations += len(result.Variations)
		t.Exceptions += len(result.Exceptions())
		for _, clause := range result.Clauses {
			t.Clauses++
			if clause.Waiver != "" {
				t.Waived++
			}
		}
	}
}

// All proves several goals at a time, and passes them to visit in their own
// order. Failed gates come back as [diag.Problems], with any faults in the sources.
func (p *Prover) All(ctx context.Context, goals Goals, visit Visitor) (Tally, error) {
	jobs := max(p.Jobs, 1)
	// A goal that is under way holds the evidence of all its replays. One that is proved holds little,
	// so many may wait behind a slow one.
	underWay := semaphore.NewWeighted(int64(jobs + 1))
	proofOf := func(ctx context.Context, goal *compiler.Goal) (*Proof, error) {
		if err := underWay.Acquire(ctx, 1); err != nil {
			return nil, context.Cause(ctx)
		}
		defer underWay.Release(1)
		return p.Prove(ctx, goal)
	}
	return Gather(ctx, goalsAheadPerJob*jobs, goals, proofOf, visit)
}

const goalsAheadPerJob = 6

// Gather is [Prover.All] for proofs from anywhere, of which it asks for width at a time.
func Gather(ctx context.Context, width int, goals Goals,
	proofOf func(context.Context, *compiler.Goal) (*Proof, error), visit Visitor,
) (Tally, error) {
	var tally Tally
	var faults, failures diag.Problems
	// A fault in one source must not stop the proofs of the others.
	faultless := func(ctx context.Context, visit func(*compiler.Goal) error) error {
		err := goals(ctx, visit)
		faults = diag.Of(err)
		if faults != nil {
			return nil
		}
		return err
	}
	err := ordered.Map(ctx, width, faultless, proofOf, func(goal *compiler.Goal, proof *Proof) error {
		tally.Add(goal, proof)
		failures.Add(proof.Problems(GoalID(goal))...)
		return visit(goal, proof, tally)
	})
	return tally, cmp.Or(err, append(faults, failures...).Err())
}
