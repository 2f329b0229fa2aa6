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
	"github.com/redcase/redcase/internal/parts"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// readGoal reads one goal's cases, and checks that each has the digest that the
// index gives it, and is one that the compiler could have made.
func (a *Archive) readGoal(goalID string) (*compiler.Goal, error) {
	entries, err := a.entriesOf(goalID)
	if err != nil {
		return nil, err
	}
	data, err := a.read(casesName(goalID))
	if err != nil {
		return nil, err
	}
	goal := &compiler.Goal{Where: map[string]diag.Pos{"": {File: a.Path}}}
	// A case is far larger decoded than stored, so they are counted first.
	stored := struct {
		*schema.Family
		Cases     json.RawMessage `json:"cases"`
		SeedParts *parts.World    `json:"seedParts"`
	}{Family: &goal.Family}
	if err := a.decode(casesName(goalID), data, &stored); err != nil {
		return nil, err
	}
	if n := int(gjson.GetBytes(stored.Cases, "#").Int()); n != len(entries) {
		return nil, a.damaged("holds %d cases of %s, and lists %d", n, goalID, len(entries))
	}
	if err := schema.Decode(stored.Cases, &goal.Cases); err != nil {
		return nil, a.damaged("%s: %v", casesName(goalID), err)
	}
	if stored.SeedParts != nil {
		if goal.Seed, err = a.joinWorld(goalID, stored.SeedParts); err != nil {
			return nil, err
		}
	} else if a.Manifest.Parts[goalID] != nil {
		return nil, a.damaged("lists parts that %s does not use", goalID)
	}
	if err := checkBundlesSize(goal.Family, int(goalSize(goalID, a.Manifest.Parts, a.sizes))); err != nil {
		return nil, a.damaged("%s %v", goalID, err)
	}
	if goal.Seed == nil || goal.Verifier == nil {
		return nil, a.damaged("%s lacks a seed or a verifier", goalID)
	}
	goal.Verifier.FirstFormat = a.Manifest.Format == firstFormat
	if err := goal.Seal(); err != nil {
		return nil, err
	}
	asListed := func(c schema.Case, e schema.Entry) bool { return reflect.DeepEqual(c.Entry, e) }
	if !slices.EqualFunc(goal.Cases, entries, asListed) {
		return nil, a.damaged("the cases of %s do not match their digests", goalID)
	}
	if err := vetGoal(&goal.Family); err != nil {
		return nil, a.damaged("%s: %v", goalID, err)
	}
	return goal, nil
}

// Goals streams the goals that these cases belong to, whole. The cases must be in order.
func (a *Archive) Goals(ctx context.Context, entries []schema.Entry, visit func(*compiler.Goal) error) error {
	var goals []string
	for _, e := range entries {
		goals = append(goals, GoalOf(e))
	}
	read := func(_ context.Context, goalID string) (*compiler.Goal, error) { return a.readGoal(goalID) }
	use := func(_ string, goal *compiler.Goal) error { return visit(goal) }
	return ordered.Map(ctx, ordered.Cores(), ordered.Of(slices.Compact(goals)), read, use)
}

// Proof reads the proof of a goal's cases, which may be only some of those that the archive has.
func (a *Archive) Proof(goal *compiler.Goal) (*prove.Proof, error) {
	goalID := prove.GoalID(goal)
	entries, err := a.entriesOf(goalID)
	if err != nil {
		return nil, err
	}
	var proof prove.Proof
	if err := a.readJSON(proofName(goalID), &proof); err != nil {
		return nil, err
	}
	if !covers(&proof, entries, prove.GatesOf(goal.Verifier)) {
		return nil, a.damaged("the proof of %s does not cover its cases", goalID)
	}
	selected := map[string]bool{}
	for _, c := range goal.Cases {
		selected[c.ID] = true
	}
	proof.Cases = slices.DeleteFunc(proof.Cases, func(c prove.CaseProof) bool { return !selected[c.ID] })
	return &proof, nil
}

// covers reports whether a proof has every gate of exactly these cases, and none that failed.
func covers(proof *prove.Proof, entries []schema.Entry, gates []string) bool {
	if slices.Contains(proof.Goal, nil) || len(proof.Cases) != len(entries) {
		return false
	}
	storable := []prove.Status{prove.Pass, prove.NotApplicable, prove.Unproved}
	for i, c := range proof.Cases {
		if c.ID != entries[i].ID || slices.Contains(c.Gates, nil) {
			return false
		}
		results := proof.Results(i)
		if len(results) != len(gates) {
			return false
		}
		for _, result := range results {
			if slices.Contains(result.Replays, nil) || !slices.Contains(storable, result.Status) {
				return false
			}
		}
	}
	return true
}

// Verify checks every case and proof, and that the archive holds nothing else.
func (a *Archive) Verify(ctx context.Context) error {
	_, err := a.VerifyAndTally(ctx)
	return err
}

// VerifyAndTally is [Archive.Verify], and also sums up the proofs.
func (a *Archive) VerifyAndTally(ctx context.Context) (tally prove.Tally, err error) {
	if need := 2*len(a.order) + 2 + a.countParts(); len(a.members) != need {
		return tally, a.damaged("holds %d files where its cases need %d", len(a.members), need)
	}
	type proved struct {
		goal  *compiler.Goal
		proof *prove.Proof
	}
	read := func(_ context.Context, listed *listing) (p proved, err error) {
		if p.goal, err = a.readGoal(listed.goalID); err == nil {
			p.proof, err = a.Proof(p.goal)
		}
		return p, err
	}
	err = ordered.Map(ctx, ordered.Cores(), ordered.Of(a.order), read, func(_ *listing, p proved) error {
		tally.Add(p.goal, p.proof)
		return nil
	})
	return tally, err
}
