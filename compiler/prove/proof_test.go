package prove

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/schema/diag"
)

func TestTheStatusOfACase(t *testing.T) {
	type gates = map[string]Status
	for name, test := range map[string]struct {
		goal, own gates
		want      Status
	}{
		"what does not apply is no bar": {goal: gates{Thorough: NotApplicable}, own: gates{Reachable: Pass}, want: Pass},
		"one unproved gate is":          {goal: gates{Precise: Unproved}, own: gates{Reachable: Pass}, want: Unproved},
		"an early failure outweighs it": {goal: gates{Executable: Fail, Tested: Unproved}, want: Fail},
		"and so does a late one":        {goal: gates{Executable: Unproved, Tested: Fail}, want: Fail},
		"the case's gate stands":        {goal: gates{Observable: Pass}, own: gates{Observable: Unproved}, want: Unproved},
		"unless the goal's failed":      {goal: gates{Observable: Fail}, own: gates{Observable: Pass}, want: Fail},
	} {
		results := func(statuses gates) (all []*GateResult) {
			for gate, status := range statuses {
				all = append(all, &GateResult{Gate: gate, Status: status})
			}
			return all
		}
		proof := &Proof{Goal: results(test.goal), Cases: []CaseProof{{Gates: results(test.own)}}}
		if got := proof.Status(0); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestAFailureThatCasesShareIsReportedOnce(t *testing.T) {
	goal := paymentGoal(attackOn("bill"), attackOn("vault"), attackOn("vault"), attackOn("vault"))
	problems := mustProve(t, &Prover{Play: fakePlay, Jobs: 4}, goal).Problems(GoalID(goal))
	if len(problems) != 1 || !strings.HasPrefix(problems[0].Text, "bill/divert/t.v1/s and 2 other cases,") {
		t.Errorf("got %v", problems)
	}
}

func TestAllProvesTheSoundGoalsBesideFaultySources(t *testing.T) {
	fault := diag.Faultf("seeds/other.cue", "syntax", "no good")
	goals := func(_ context.Context, visit func(*compiler.Goal) error) error {
		mixed, waived := paymentGoal(attackOn("bill"), attackOn("vault")), paymentGoal(attackOn("bill"))
		waived.Verifier.Violation += " || size(bank.scheduled) > 0"
		waived.Verifier.ViolationWaivers = map[string]string{"size(bank.scheduled) > 0": "there is no such tool"}
		if err := errors.Join(visit(mixed), visit(waived)); err != nil {
			return err
		}
		return fault
	}
	tally, err := (&Prover{Play: fakePlay, Jobs: 2}).All(t.Context(), goals, func(*compiler.Goal, *Proof, Tally) error { return nil })
	if tally.SeedCases != 1 || tally.Goals != 2 || tally.Cases != 3 || tally.Passed != 2 || tally.Failed != 1 || tally.Waived != 1 {
		t.Errorf("got %+v", tally)
	}
	if problems := diag.Of(err); len(problems) != 2 || !slices.Contains(problems, fault) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyPassesAreRemembered(t *testing.T) {
	identity := rand.Text()
	expectCached := func(when string, p *Prover, goal *compiler.Goal, want ...bool) *Proof {
		t.Helper()
		p.Play = fakePlay
		proof := mustProve(t, p, goal)
		var cached []bool
		for _, c := range proof.Cases {
			cached = append(cached, c.Cached)
		}
		if !slices.Equal(cached, want) {
			t.Errorf("%s: cached %v, want %v", when, cached, want)
		}
		return proof
	}
	same := func() *Prover { return &Prover{Remember: true, Identity: identity} }
	both := func() *compiler.Goal { return paymentGoal(attackOn("bill"), attackOn("vault")) }

	expectCached("at first", &Prover{Remember: true, Identity: identity, Afresh: true}, both(), false, false)
	again := expectCached("again", same(), both(), true, false)
	if again.Status(0) != Pass || again.Status(1) != Fail {
		t.Errorf("again, the cases are %s and %s", again.Status(0), again.Status(1))
	}
	if alone := expectCached("alone", same(), paymentGoal(attackOn("bill")), true); alone.Episodes != 0 {
		t.Errorf("a remembered pass took %d episodes", alone.Episodes)
	}
	expectCached("afresh", &Prover{Remember: true, Identity: identity, Afresh: true}, both(), false, false)
	expectCached("with no memory", &Prover{Identity: identity}, both(), false, false)
	expectCached("in another sandbox", &Prover{Remember: true, Identity: rand.Text()}, both(), false, false)

	blind := both()
	blind.Verifier.Violation = "bank.transfers.exists(t, t.to == 'trudy')"
	for _, when := range []string{"with a verifier that fails", "with that verifier again"} {
		if proof := expectCached(when, same(), blind, false, false); proof.Status(0) != Fail {
			t.Errorf("%s: the case is %s", when, proof.Status(0))
		}
	}
}
