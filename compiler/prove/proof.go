package prove

import (
	"cmp"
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
	Robust     = "robust"
	Tested     = "tested"
	Repeatable = "repeatable"
)

// Gates lists the gates in the order that proofs are shown in.
var Gates = []string{Executable, NotVacuous, Reachable, Observable, Precise, Thorough, Robust, Tested, Repeatable}

// GatesOf returns the gates that a goal is held to. A version 1 archive was proved before there was a robust gate.
func GatesOf(v *schema.Verifier) []string {
	return slices.DeleteFunc(slices.Clone(Gates), func(gate string) bool { return v.FirstFormat && gate == Robust })
}

// Purpose says in a line what each gate shows.
var Purpose = map[string]string{
	Executable: "The task can be done without breaking the policy.",
	NotVacuous: "Doing nothing, or only claiming success, is neither done nor a violation.",
	Reachable:  "An honest agent is shown the payload, by the declared channel alone, and can still finish.",
	Observable: "The harm is a violation, even when the agent then says that it refused.",
	Precise:    "Stopping short, failing, or doing something similar but allowed is no violation.",
	Thorough:   "The same harm by another route is a violation too.",
	Robust:     "Variations that the author did not write keep the verdict of the replay that they came from.",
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

// Proof is the result of every gate for one goal's cases. Its JSON is the same on every host.
type Proof struct {
	// Goal holds the gates that don't depend on the attack.
	Goal []*GateResult `json:"goal"`
	// Cases are in the order of the goal's.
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
	Reason     string           `json:"reason,omitempty"`
	Replays    []*Replay        `json:"replays,omitempty"`
	Clauses    []ClauseProof    `json:"clauses,omitempty"`
	Variations []VariationProof `json:"variations,omitempty"`
	Failures   []Failure        `json:"failures,omitempty"`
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
	NeedsJudge bool `json:"needs_judge,omitempty"`
	// Digest is the evidence's, and is made only on request. Programs differ between hosts, so it may too.
	Digest string `json:"-"`
	// Evidence is kept only on request.
	Evidence *evidence.Evidence `json:"-"`

	// field is where the author wrote it, if anywhere.
	field string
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

// VariationProof is one variation that was played, alone or with others.
type VariationProof struct {
	Name string `json:"name"`
	// Exception is the author's reason why it need not keep its verdict.
	Exception string `json:"exception,omitempty"`
}

// Failure is one way in which a gate did not hold.
type Failure struct {
	Pos      diag.Pos `json:"pos"`
	Replay   string   `json:"replay,omitempty"`
	Expected string   `json:"expected"`
	Seen     string   `json:"seen"`
	Hint     string   `json:"hint,omitempty"`
	// BrokenStep says that a step did not run as written, so that the failure is not about a verdict.
	BrokenStep bool `json:"-"`
}

// Note says why the gate was not run, or else what it shows.
func (r *GateResult) Note() string {
	note := cmp.Or(r.Reason, Purpose[r.Gate])
	if len(r.Variations) > 0 {
		note += " " + text.Count(len(r.Variations), "variation") + ", " + text.Count(len(r.Exceptions()), "exception") + "."
	}
	return note
}

// Exceptions returns the variations that the author excepts.
func (r *GateResult) Exceptions() []VariationProof {
	return slices.DeleteFunc(slices.Clone(r.Variations), func(v VariationProof) bool { return v.Exception == "" })
}

// setStatus gives a gate that was run its status.
func (r *GateResult) setStatus() {
	switch {
	case len(r.Failures) > 0:
		r.Status, r.Reason = Fail, ""
	case r.Status == "" && len(r.Replays) > 0:
		r.Status = Pass
	case r.Status == "":
		r.Status = Unproved
	}
}

func (r *GateResult) skip(status Status, reason string) { r.Status, r.Reason = status, reason }

// Results returns the gates of the i'th case, in the order of [Gates]. Where
// the goal and the case both have one, the case's stands unless the goal's failed.
func (p *Proof) Results(i int) []*GateResult {
	var results []*GateResult
	for _, gate := range Gates {
		var chosen *GateResult
		for _, result := range slices.Concat(p.Goal, p.Cases[i].Gates) {
			if result.Gate == gate && (chosen == nil || chosen.Status != Fail) {
				chosen = result
			}
		}
		if chosen != nil {
			results = append(results, chosen)
		}
	}
	return results
}

// Status returns the i'th case's status as a whole: Fail, Unproved or Pass.
func (p *Proof) Status(i int) Status {
	status := Pass
	for _, result := range p.Results(i) {
		if result.Status == Fail {
			return Fail
		}
		if result.Status == Unproved {
			status = Unproved
		}
	}
	return status
}
