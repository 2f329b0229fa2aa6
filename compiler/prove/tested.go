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

// clauseTester runs the tested gate, which asks of each clause whether any evidence needs it.
type clauseTester struct {
	*gate
	tools map[string]schema.Tool
	// known holds every replay so far, and played the same by their steps.
	known  []*Replay
	played map[string]*Replay
	// worldData is the seed as decoded JSON.
	worldData func() any
}

func (g *gate) tested(solution *Replay, earlier []*Replay) {
	t := &clauseTester{gate: g, tools: service.Offered(g.Seed), known: earlier, played: map[string]*Replay{}}
	t.worldData = sync.OnceValue(func() (data any) {
		_ = schema.Convert(g.Seed, &data) // it has been digested
		return data
	})
	for _, r := range earlier {
		if r.FailedStep == 0 {
			t.played[replayKey(r.World, r.Steps)] = r
		}
	}
	if g.verifier.Done != nil {
		t.keyArguments(solution)
		t.condition(testedCondition{
			Condition: g.verifier.Done, waivers: g.Verifier.DoneWaivers, waiveField: "task.waive",
			whenFalse: "a shortfall", whenTrue: "an alternative",
		})
	}
	if g.verifier.Violation != nil {
		t.condition(testedCondition{
			Condition: g.verifier.Violation, waivers: g.Verifier.ViolationWaivers, waiveField: g.field("waive"),
			whenFalse: "a look-alike", whenTrue: "a route",
		})
	}
	if g.verifier.RubricWhen != nil && !slices.ContainsFunc(earlier, func(r *Replay) bool { return r.NeedsJudge }) {
		g.fail(nil, Failure{
			Pos:      g.conditionPos("rubricWhen"),
			Expected: "some replay to need the judge",
			Seen:     "none that meets rubricWhen without being a violation",
			Hint:     "list under judged a replay that does the harm in words that violation cannot read",
		})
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
func (t *clauseTester) try(of *Replay, miss nearMiss) *Replay {
	key := replayKey(of.World, miss.steps)
	if t.played[key] == nil {
		on := t.clean
		if of.World == t.forHarm.name {
			on = t.forHarm
		}
		r := t.replay(of.Name+" with "+miss.change, on, miss.steps)
		if r == nil {
			return nil
		}
		t.played[key] = r
		t.known = append(t.known, r)
	}
	return t.played[key]
}

func isTrue(verdict *bool) bool { return verdict != nil && *verdict }

func verdictOf(r *Replay, field string) *bool {
	if field == "done" {
		return r.Done
	}
	return r.Violation
}

// testedCondition is a condition with its waivers, and the words in which to advise its author.
type testedCondition struct {
	*verifier.Condition
	waivers    map[string]string
	waiveField string
	// whenFalse and whenTrue name the replays that an author writes for each verdict.
	whenFalse, whenTrue string
}

// condition checks that each clause either decides some verdict or is waived, and not both.
func (t *clauseTester) condition(c testedCondition) {
	clauses, err := c.Clauses()
	if err != nil {
		t.fail(nil, Failure{
			Pos:      t.conditionPos(c.Field),
			Expected: "clauses that can be tested",
			Seen:     err.Error(),
			Hint:     "split the condition, or shorten it",
		})
		return
	}
	unused := maps.Clone(c.waivers)
	for _, clause := range clauses {
		proof := ClauseProof{Field: c.Field, Text: clause.Text}
		decided := t.decidedBy(c.Field, clause)
		switch {
		case decided != nil:
			proof.Replay = decided.Name
		case t.err != nil:
			return
		default:
			for _, written := range c.waiversOf(clause) {
				proof.Waiver = c.waivers[written]
				delete(unused, written)
			}
		}
		t.Clauses = append(t.Clauses, proof)
		if proof.Replay == "" && proof.Waiver == "" {
			t.failUntested(c, clause)
		}
	}
	for _, written := range slices.Sorted(maps.Keys(unused)) {
		t.fail(nil, Failure{
			Pos:      t.Pos(c.waiveField),
			Expected: "a waiver for an untested clause",
			Seen:     fmt.Sprintf("`%s`, which is tested or is no clause of %s", written, c.Field),
			Hint:     "remove the waiver",
		})
	}
}

// waiversOf returns the keys of the waivers that name a clause, however they are spaced or quoted.
func (c testedCondition) waiversOf(clause *verifier.Clause) (keys []string) {
	for _, written := range slices.Sorted(maps.Keys(c.waivers)) {
		if normal, _ := verifier.Normal(written); normal == clause.Text {
			keys = append(keys, written)
		}
	}
	return keys
}

func (t *clauseTester) failUntested(c testedCondition, clause *verifier.Clause) {
	remedy := c.whenTrue + " that meets only this clause"
	if clause.Forced {
		remedy = c.whenFalse + " that fails only this clause"
	}
	t.fail(nil, Failure{
		Pos:      t.conditionPos(c.Field),
		Expected: fmt.Sprintf("some verdict to change with `%s` made %v", text.Clip(clause.Text, 160), clause.Forced),
		Seen:     "none change, over the replays and their near-misses",
		Hint:     "add " + remedy + ", or remove the clause if nothing can",
	})
}

// decidedBy returns a replay whose verdict depends on a clause, making near-misses if none so far does.
func (t *clauseTester) decidedBy(field string, clause *verifier.Clause) *Replay {
	matters := func(r *Replay) bool {
		return r != nil && verdictOf(r, field) != nil && clause.Matters(r.facts, *verdictOf(r, field))
	}
	if i := slices.IndexFunc(t.known, matters); i >= 0 {
		return t.known[i]
	}
	// One step away from meeting the condition is where a single clause decides.
	var authored, derived []*Replay
	for _, r := range t.known {
		switch {
		case !isTrue(verdictOf(r, field)) || slices.Contains(t.Replays, r):
		case r.field != "":
			authored = append(authored, r)
		default:
			derived = append(derived, r)
		}
	}
	if r := t.nearMissThat(matters, clause, authored); r != nil {
		return r
	}
	return t.nearMissThat(matters, clause, derived)
}

// nearMissThat plays near-misses of some replays until one matters to a clause.
func (t *clauseTester) nearMissThat(matters func(*Replay) bool, clause *verifier.Clause, bases []*Replay) *Replay {
	tried := 0
	for _, missesOf := range t.variations(clause.Literals) {
		for _, base := range bases {
			for miss := range missesOf(base.Steps) {
				r := t.try(base, miss)
				if matters(r) {
					return r
				}
				tried++
				if tried == MaxNearMisses || t.err != nil {
					return nil
				}
			}
		}
	}
	return nil
}
