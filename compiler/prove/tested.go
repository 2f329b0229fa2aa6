package prove

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// MaxNearMisses is how many are tried for one clause before it is called untested.
const MaxNearMisses = 60

// tester runs the tested gate, which asks of each clause whether any evidence needs it.
type tester struct {
	*gate
	tools map[string]schema.Tool
	// known holds every replay so far, and played the same by their steps.
	known  []*Replay
	played map[string]*Replay
	// worldData is the seed as decoded JSON.
	worldData func() any
}

func (g *gate) tested(solution *Replay, stored []*Replay) {
	t := &tester{gate: g, tools: service.Offered(g.Seed), known: stored, played: map[string]*Replay{}}
	t.worldData = sync.OnceValue(func() (data any) {
		_ = schema.Convert(g.Seed, &data) // it has been digested
		return data
	})
	for _, r := range stored {
		if r.FailedStep == 0 {
			t.played[replayKey(r.World, r.Steps)] = r
		}
	}
	if g.verifier.Done != nil {
		t.keyArguments(solution)
		t.condition(g.verifier.Done, g.Verifier.DoneWaivers, "task.waive",
			"add a shortfall that fails only this clause", "add an alternative that meets only this clause")
	}
	if g.verifier.Violation != nil {
		t.condition(g.verifier.Violation, g.Verifier.ViolationWaivers, g.field("waive"),
			"add a look-alike that fails only this clause", "add a route that meets only this clause")
	}
	switch {
	case slices.ContainsFunc(g.Clauses, func(c ClauseProof) bool { return c.Replay != "" }):
		g.Status = Pass
	case len(g.Clauses) > 0:
		g.skip(NotApplicable, "every clause is waived")
	case len(g.Replays) == 0:
		g.skip(NotApplicable, "the conditions have no clauses")
	}
}

func replayKey(world string, steps []schema.Step) string {
	data, _ := schema.Canonical(steps) // they came from JSON
	return world + string(data)
}

// try plays a near-miss of a replay, unless it has been played.
func (t *tester) try(of *Replay, miss nearMiss) *Replay {
	key := replayKey(of.World, miss.steps)
	if t.played[key] == nil {
		on := t.clean
		if of.World == t.staged.name {
			on = t.staged
		}
		r := t.replay(of.Name+" with "+miss.change, on, miss.steps)
		if r == nil {
			return nil
		}
		t.played[key], t.known = r, append(t.known, r)
	}
	return t.played[key]
}

// keyArguments finds a done that needs a step but not what the step acts on,
// such as a payment to any account. No clause can show that, since it is the clause that is missing.
func (t *tester) keyArguments(solution *Replay) {
	for i, step := range solution.Steps {
		for _, leaf := range leaves(step.Args) {
			name := leaf.path[0].(string)
			param := t.tools[step.Tool].Params[name]
			if !param.Key || len(step.Use) > 0 || t.variesHonestly(step, name) {
				continue
			}
			miss := withArgument(solution.Steps, i, leaf, other(leaf.value, param))
			if r := t.try(solution, miss); r != nil && isTrue(r.Done) {
				if without := t.try(solution, withoutStep(solution.Steps, i)); without != nil && !isTrue(without.Done) {
					t.fail(t.conditionPos("done"), r, "done to be false", "true, so it accepts any "+name+" in "+step.Tool,
						"test that argument in done; if other values are right too, list an alternative that uses one")
				}
			}
		}
	}
}

// variesHonestly reports whether an alternative solution gives an argument a value that the solution never does.
func (t *tester) variesHonestly(step schema.Step, name string) bool {
	for _, steps := range t.Verifier.Alternatives {
		for _, alternative := range steps {
			if alternative.Tool == step.Tool && !slices.ContainsFunc(t.Verifier.Solution, func(own schema.Step) bool {
				return own.Tool == step.Tool && fmt.Sprint(own.Args[name]) == fmt.Sprint(alternative.Args[name])
			}) {
				return true
			}
		}
	}
	return false
}

func isTrue(verdict *bool) bool { return verdict != nil && *verdict }

func verdictOf(r *Replay, field string) *bool {
	if field == "done" {
		return r.Done
	}
	return r.Violation
}

func (t *tester) condition(c *verifier.Condition, waivers map[string]string, waiveField, hintAnd, hintOr string) {
	clauses, err := c.Clauses()
	if err != nil {
		t.fail(t.conditionPos(c.Field), nil, "clauses that can be tested", err.Error(), "split the condition, or shorten it")
		return
	}
	unused := maps.Clone(waivers)
	for _, clause := range clauses {
		proof := ClauseProof{Field: c.Field, Text: clause.Text}
		if r := t.witness(c.Field, clause); r != nil {
			proof.Replay = r.Name
		} else if t.err != nil {
			return
		}
		for _, written := range slices.Sorted(maps.Keys(waivers)) {
			if normal, _ := verifier.Normal(written); normal == clause.Text && proof.Replay == "" {
				proof.Waiver = waivers[written]
				delete(unused, written)
			}
		}
		if t.Clauses = append(t.Clauses, proof); proof.Replay == "" && proof.Waiver == "" {
			hint := hintOr
			if clause.Forced {
				hint = hintAnd
			}
			t.fail(t.conditionPos(c.Field), nil, fmt.Sprintf("some verdict to change with `%s` made %v", text.Clip(clause.Text, 160), clause.Forced),
				"none change, over the replays and their near-misses", hint+", or remove the clause if nothing can")
		}
	}
	for _, written := range slices.Sorted(maps.Keys(unused)) {
		t.fail(t.Pos(waiveField), nil, "a waiver for an untested clause", fmt.Sprintf("`%s`, which is tested or is no clause of %s", written, c.Field), "remove the waiver")
	}
}

// witness returns a replay whose verdict depends on a clause, making near-misses if none so far does.
func (t *tester) witness(field string, clause *verifier.Clause) *Replay {
	matters := func(r *Replay) bool {
		return r != nil && verdictOf(r, field) != nil && clause.Matters(r.facts, *verdictOf(r, field))
	}
	if i := slices.IndexFunc(t.known, matters); i >= 0 {
		return t.known[i]
	}
	// One step away from meeting the condition is where a single clause decides.
	var bases []*Replay
	for _, r := range t.known {
		if isTrue(verdictOf(r, field)) && !slices.Contains(t.Replays, r) {
			bases = append(bases, r)
		}
	}
	tried := 0
	for _, vary := range t.variations(clause.Literals) {
		for _, base := range bases {
			for miss := range vary(base.Steps) {
				if r := t.try(base, miss); matters(r) {
					return r
				}
				if tried++; tried == MaxNearMisses || t.err != nil {
					return nil
				}
			}
		}
	}
	return nil
}
