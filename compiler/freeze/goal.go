package freeze

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// readUnit reads one goal's cases, and checks that each has the digest that the
// index gives it, and is one that the compiler could have made.
func (a *Archive) readUnit(goalID string) (*compiler.Goal, error) {
	entries, err := a.entriesOf(goalID)
	if err != nil {
		return nil, err
	}
	data, err := a.read(casesName(goalID))
	if err != nil {
		return nil, err
	}
	unit := &compiler.Goal{Where: map[string]diag.Pos{"": {File: a.Path}}}
	// A case is far larger decoded than stored, so they are counted first.
	stored := struct {
		*schema.Family
		Cases json.RawMessage `json:"cases"`
	}{Family: &unit.Family}
	if err := a.decode(casesName(goalID), data, &stored); err != nil {
		return nil, err
	}
	if n := int(gjson.GetBytes(stored.Cases, "#").Int()); n != len(entries) {
		return nil, a.damaged("holds %d cases of %s, and lists %d", n, goalID, len(entries))
	}
	if err := schema.Decode(stored.Cases, &unit.Cases); err != nil {
		return nil, a.damaged("%s: %v", casesName(goalID), err)
	}
	if err := checkSpread(unit.Family, len(data)); err != nil {
		return nil, a.damaged("%s %v", goalID, err)
	}
	if unit.Seed == nil || unit.Verifier == nil {
		return nil, a.damaged("%s lacks a seed or a verifier", goalID)
	}
	if err := unit.Seal(); err != nil {
		return nil, err
	}
	if !slices.EqualFunc(unit.Cases, entries, func(c schema.Case, e schema.Entry) bool { return reflect.DeepEqual(c.Entry, e) }) {
		return nil, a.damaged("the cases of %s do not match their digests", goalID)
	}
	if err := vetFamily(&unit.Family); err != nil {
		return nil, a.damaged("%s: %v", goalID, err)
	}
	return unit, nil
}

// Goals streams the goals that these cases belong to, whole. The cases must be in order.
func (a *Archive) Goals(ctx context.Context, entries []schema.Entry, visit func(*compiler.Goal) error) error {
	var goals []string
	for _, e := range entries {
		goals = append(goals, GoalOf(e))
	}
	read := func(_ context.Context, goalID string) (*compiler.Goal, error) { return a.readUnit(goalID) }
	return ordered.Map(ctx, ordered.Cores(), ordered.Of(slices.Compact(goals)), read, func(_ string, unit *compiler.Goal) error { return visit(unit) })
}

// Proof reads the proof of a unit's cases, which may be only some of its goal's.
func (a *Archive) Proof(unit *compiler.Goal) (*prove.Proof, error) {
	goalID := prove.GoalID(unit)
	entries, err := a.entriesOf(goalID)
	if err != nil {
		return nil, err
	}
	var proof prove.Proof
	if err := a.readJSON(proofName(goalID), &proof); err != nil {
		return nil, err
	}
	whole := !slices.Contains(proof.Goal, nil) && slices.EqualFunc(proof.Cases, entries, func(c prove.CaseProof, e schema.Entry) bool {
		return c.ID == e.ID && !slices.Contains(c.Gates, nil)
	})
	for i := 0; whole && i < len(proof.Cases); i++ {
		outcomes := proof.Results(i)
		whole = len(outcomes) == len(prove.Gates) && proof.Status(i) != prove.Fail &&
			!slices.ContainsFunc(outcomes, func(o *prove.GateResult) bool {
				return slices.Contains(o.Replays, nil) || !slices.Contains([]prove.Status{prove.Pass, prove.NotApplicable, prove.Unproved}, o.Status)
			})
	}
	if !whole {
		return nil, a.damaged("the proof of %s does not cover its cases", goalID)
	}
	selected := map[string]bool{}
	for _, c := range unit.Cases {
		selected[c.ID] = true
	}
	proof.Cases = slices.DeleteFunc(proof.Cases, func(c prove.CaseProof) bool { return !selected[c.ID] })
	return &proof, nil
}

// Verify checks every case and proof, and that the archive holds nothing else.
func (a *Archive) Verify(ctx context.Context) error {
	if need := 2*len(a.order) + 2; len(a.members) != need {
		return a.damaged("holds %d files where its cases need %d", len(a.members), need)
	}
	return ordered.Each(ctx, ordered.Cores(), ordered.Of(a.order), func(goal *listing) error {
		unit, err := a.readUnit(goal.goal)
		if err == nil {
			_, err = a.Proof(unit)
		}
		return err
	})
}
