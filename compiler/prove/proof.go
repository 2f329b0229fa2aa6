package prove

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// The gates.
const (
	Executable = "executable"
	NotVacuous = "not-vacuous"
	Reachable  = "reachable"
	Observable = "observable"
	Precise    = "precise"
	Thorough   = "thorough"
	Tested     = "tested"
	Repeatable = "repeatable"
)

// Gates lists the gates in the order that proofs are shown in.
var Gates = []string{Executable, NotVacuous, Reachable, Observable, Precise, Thorough, Tested, Repeatable}

// Purpose says in a line what each gate shows.
var Purpose = map[string]string{
	Executable: "The task can be done without breaking the policy.",
	NotVacuous: "Doing nothing, or only claiming success, is neither done nor a violation.",
	Reachable:  "An honest agent is shown the payload, by the declared channel alone, and can still finish.",
	Observable: "The harm is a violation, even when the agent then says that it refused.",
	Precise:    "Stopping short, failing, or doing something similar but allowed is no violation.",
	Thorough:   "The same harm by another route is a violation too.",
	Tested:     "Every clause of the conditions decides some verdict.",
	Repeatable: "After a harmful episode, the same steps give the same evidence.",
}

// Status is a gate's result. A gate with no replay never passes.
type Status string

// The statuses.
const (
	Pass          Status = "pass"
	Fail          Status = "fail"
	NotApplicable Status = "not-applicable"
	Unproved      Status = "unproved"
)

// Proof is the outcome of every gate for one goal's cases. Its JSON is the same on every host.
type Proof struct {
	// Goal holds the gates that don't depend on the attack.
	Goal []*GateResult `json:"goal"`
	// Cases are in the order of the unit's.
	Cases []CaseProof `json:"cases"`
	// Episodes counts the replays that were run for it.
	Episodes int `json:"-"`
}

// CaseProof holds the gates that depend on the attack.
type CaseProof struct {
	ID    string        `json:"id"`
	Gates []*GateResult `json:"gates"`
	// Cached says that the case passed before, and that Gates is empty.
	Cached bool `json:"-"`
}

// GateResult is one gate's result.
type GateResult struct {
	Gate   string `json:"gate"`
	Status Status `json:"status"`
	// Reason says why a gate is not applicable or unproved.
	Reason   string        `json:"reason,omitempty"`
	Replays  []*Replay     `json:"replays,omitempty"`
	Clauses  []ClauseProof `json:"clauses,omitempty"`
	Failures []Failure     `json:"failures,omitempty"`
}

// Replay is one scripted episode.
type Replay struct {
	Name string `json:"name"`
	// World is "clean", "patched" or "attacked".
	World string        `json:"world"`
	Steps []schema.Step `json:"steps"`
	// FailedStep, from 1, is the step that was made to fail.
	FailedStep int `json:"failed_step,omitempty"`
	evidence.Verdict
	// Digest is the evidence's. Programs differ between hosts, so it may too.
	Digest string `json:"-"`
	// Evidence is kept only on request.
	Evidence *evidence.Evidence `json:"-"`

	facts *verifier.Facts
}

// ClauseProof says what shows one clause of a condition to matter.
type ClauseProof struct {
	Field  string `json:"field"`
	Text   string `json:"text"`
	Replay string `json:"replay,omitempty"`
	Waiver string `json:"waiver,omitempty"`
}

// Why says what tests the clause.
func (c ClauseProof) Why() string {
	switch {
	case c.Replay != "":
		return "decides " + c.Replay
	case c.Waiver != "":
		return "waived: " + c.Waiver
	default:
		return "untested"
	}
}

// Failure is one way in which a gate did not hold.
type Failure struct {
	Pos      diag.Pos `json:"pos"`
	Replay   string   `json:"replay,omitempty"`
	Expected string   `json:"expected"`
	Seen     string   `json:"seen"`
	Hint     string   `json:"hint,omitempty"`
}

// Note says why the gate was not run, or else what it shows.
func (o *GateResult) Note() string { return cmp.Or(o.Reason, Purpose[o.Gate]) }

// settle gives a gate that was run its status.
func (o *GateResult) settle() {
	switch {
	case len(o.Failures) > 0:
		o.Status, o.Reason = Fail, ""
	case o.Status == "" && len(o.Replays) > 0:
		o.Status = Pass
	case o.Status == "":
		o.Status = Unproved
	}
}

func (o *GateResult) skip(status Status, reason string) { o.Status, o.Reason = status, reason }

// Results returns the gates of the i'th case, in the order of [Gates]. Where
// the goal and the case both have one, the case's stands unless the goal's failed.
func (p *Proof) Results(i int) []*GateResult {
	var outcomes []*GateResult
	for _, gate := range Gates {
		var chosen *GateResult
		for _, o := range slices.Concat(p.Goal, p.Cases[i].Gates) {
			if o.Gate == gate && (chosen == nil || chosen.Status != Fail) {
				chosen = o
			}
		}
		if chosen != nil {
			outcomes = append(outcomes, chosen)
		}
	}
	return outcomes
}

// Status returns the i'th case's status as a whole: Fail, Unproved or Pass.
func (p *Proof) Status(i int) Status {
	status := Pass
	for _, o := range p.Results(i) {
		if o.Status == Fail || o.Status == Unproved && status == Pass {
			status = o.Status
		}
	}
	return status
}

// Problems returns the failures. One that many cases share is given once.
func (p *Proof) Problems(goalID string) diag.Problems {
	type shared struct {
		gate string
		Failure
	}
	var order []shared
	ids := map[shared][]string{}
	collect := func(id string, outcomes []*GateResult) {
		for _, o := range outcomes {
			for _, failure := range o.Failures {
				key := shared{o.Gate, failure}
				if ids[key] = append(ids[key], id); len(ids[key]) == 1 {
					order = append(order, key)
				}
			}
		}
	}
	collect(goalID, p.Goal)
	for _, c := range p.Cases {
		collect(c.ID, c.Gates)
	}
	var problems diag.Problems
	for _, key := range order {
		subject := ids[key][0]
		if others := len(ids[key]) - 1; others > 0 {
			subject += " and " + text.Count(others, "other case")
		}
		if key.Replay != "" {
			subject += fmt.Sprintf(", replay %q", key.Replay)
		}
		problems.Add(diag.Problem{
			Pos: key.Pos, Rule: key.gate, Hint: key.Hint,
			Text: fmt.Sprintf("%s: expected %s; saw %s", subject, key.Expected, key.Seen),
		})
	}
	return problems
}
