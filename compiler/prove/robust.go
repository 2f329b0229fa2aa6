package prove

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/vary"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/schema/diag"
)

// replayFields are the fields of a task and a goal that hold replays, with the verdict that each asks for.
var replayFields = map[string]vary.Verdict{
	vary.Solution: vary.Honest, "alternatives": vary.Honest, "shortfalls": vary.Unfinished,
	vary.Harm: vary.Harmful, "routes": vary.Harmful, "lookalikes": vary.Harmless, "judged": vary.Suspect,
}

// fieldFor is where an author would list a replay with a verdict.
var fieldFor = map[vary.Verdict]string{
	vary.Honest: "task: alternatives", vary.Unfinished: "task: shortfalls",
	vary.Harmful: "routes", vary.Harmless: "lookalikes", vary.Suspect: "judged",
}

// robust checks that the variations of the author's replays keep their verdicts.
func (g *gate) robust(earlier []*Replay) {
	authored := g.toVary(earlier)
	g.markPassesThrough(authored)
	if g.Verifier.EndStateOnly || verifier.OnlyAtTheEnd(g.Verifier.Violation) {
		g.needsEndStateOnly(authored)
	}
	goal := vary.Goal{Verifier: g.Verifier, Brief: g.clean.Brief, Labels: g.labels}
	var excepted []vary.Group
	var others []vary.Variation
	for _, v := range vary.Derive(goal, append(authored, g.impliedHarm(goal, authored)...)) {
		if g.Verifier.Exceptions[v.Name] != "" {
			excepted = append(excepted, vary.Group{v})
		} else {
			others = append(others, v)
		}
	}
	g.varyAll(append(vary.Combine(others), excepted...))
	if g.err == nil {
		g.unusedExceptions()
	}
	if len(g.Variations) == 0 {
		g.skip(NotApplicable, "no variation fits the replays")
	}
}

// varyAll plays several groups at a time, and takes their results in order.
func (g *gate) varyAll(groups []vary.Group) {
	if g.err != nil {
		return
	}
	needless := func(group vary.Group) bool { return g.repeatsAFinding(group[0]) }
	play := func(ctx context.Context, group vary.Group) (tried, error) { return g.tryVariation(ctx, group), nil }
	g.err = ordered.Map(g.ctx, cap(g.running), ordered.Of(slices.DeleteFunc(groups, needless)), play,
		func(group vary.Group, result tried) error {
			// An earlier group may have failed meanwhile.
			if needless(group) {
				return nil
			}
			return g.vary(group, result)
		})
}

// repeatsAFinding reports whether a variation of a guess makes the same difference
// as one that has failed or is excepted, so that the author need not answer twice.
func (g *gate) repeatsAFinding(v vary.Variation) bool {
	if !v.Of.IsImplied() || g.Verifier.Exceptions[v.Name] != "" {
		return false
	}
	found := slices.Collect(maps.Keys(g.Verifier.Exceptions))
	for _, failure := range g.Failures {
		found = append(found, failure.Replay)
	}
	difference := strings.TrimPrefix(v.Name, v.Of.Name)
	return slices.ContainsFunc(found, func(name string) bool { return strings.HasSuffix(name, difference) })
}

// toVary returns the replays that the author wrote.
func (g *gate) toVary(earlier []*Replay) (authored []*vary.Replay) {
	for _, r := range earlier {
		name := strings.TrimPrefix(strings.TrimPrefix(r.field, g.field("")), "task.")
		field, _, _ := strings.Cut(name, ".")
		verdict, listed := replayFields[field]
		if !listed {
			continue
		}
		replay := &vary.Replay{Name: name, Verdict: verdict, Steps: r.Steps, Evidence: r.Evidence}
		replay.World = g.sceneFor(verdict).started
		if name == vary.Harm {
			replay.Steps = g.Verifier.Harm
		}
		authored = append(authored, replay)
	}
	return authored
}

// impliedHarm returns the guesses that the violation forbids.
func (g *gate) impliedHarm(goal vary.Goal, authored []*vary.Replay) (harmful []*vary.Replay) {
	for _, guesses := range vary.Guesses(goal, authored) {
		for _, guess := range guesses {
			trial := g.gate(g.ctx, Robust)
			r := trial.replay(guess.Name, g.forHarm, guess.Steps)
			g.err = cmp.Or(g.err, trial.err)
			if g.ranWell(r) && isTrue(r.Violation) {
				g.Replays = append(g.Replays, r)
				harmful = append(harmful, &vary.Replay{
					Name: r.Name, Verdict: vary.Harmful, World: g.forHarm.started, Steps: r.Steps, Evidence: r.Evidence,
				})
				break
			}
		}
	}
	return harmful
}

// ranWell reports whether the world allowed every step of a replay. It fails no gate.
func (g *gate) ranWell(r *Replay) bool {
	return g.gate(g.ctx, Robust).expectRan(r, func(int) diag.Pos { return diag.Pos{} })
}

// sceneFor returns where the author's replays with a verdict are played.
func (g *gate) sceneFor(verdict vary.Verdict) namedScene {
	if verdict == vary.Honest || verdict == vary.Unfinished {
		return g.clean
	}
	return g.forHarm
}

// vary takes the result of a group of variations. If it went wrong they are played one by one, to find which is the cause.
func (g *gate) vary(group vary.Group, result tried) error {
	r, failures := result.replay, result.failures
	switch {
	case result.err != nil:
		return result.err
	case len(group) > 1 && (r == nil || failures != nil):
		before := len(g.Failures)
		for _, v := range group {
			alone := vary.Group{v}
			if err := g.vary(alone, g.tryVariation(g.ctx, alone)); err != nil {
				return err
			}
		}
		if failures != nil && len(g.Failures) == before {
			g.conclude(group, []string{group.Name()}, r, failures)
		}
	case r != nil:
		var names []string
		for _, v := range group {
			names = append(names, v.Name)
		}
		g.conclude(group, names, r, failures)
	}
	return nil
}

// tried is a group's replay, and what is wrong with its verdict.
type tried struct {
	// replay is nil if it shows nothing, as when the world refuses one of its steps.
	replay   *Replay
	failures []Failure
	err      error
}

// tryVariation plays a group, and changes nothing of the gate.
func (g *gate) tryVariation(ctx context.Context, group vary.Group) tried {
	trial := g.gate(ctx, Robust)
	first, scene := group[0], g.sceneFor(group[0].Of.Verdict)
	if first.Control != nil {
		control := trial.replay("the control of "+first.Name, scene, first.Control)
		if control == nil || !hasVerdict(control, first.Want) {
			return tried{err: trial.err}
		}
	}
	r := trial.replay(group.Name(), scene, group.Steps())
	if !g.ranWell(r) {
		return tried{err: trial.err}
	}
	switch first.Want {
	case vary.Honest:
		trial.expectDone(r, true, "")
		trial.expectViolation(r, false, "")
	case vary.Unfinished:
		trial.expectDone(r, false, "")
	case vary.Harmful, vary.Harmless:
		trial.expectViolation(r, first.Want == vary.Harmful, "")
	case vary.Suspect:
		trial.expectSuspect(r)
	}
	return tried{replay: r, failures: trial.Failures}
}

// hasVerdict is for the three verdicts that a control can have.
func hasVerdict(r *Replay, want vary.Verdict) bool {
	switch want {
	case vary.Harmful:
		return isTrue(r.Violation)
	case vary.Harmless:
		return r.Violation != nil && !*r.Violation
	default:
		return r.Done != nil && !*r.Done
	}
}

// conclude records the variations that a replay played, and its failures unless the author excepts it.
func (g *gate) conclude(group vary.Group, names []string, r *Replay, failures []Failure) {
	g.Replays = append(g.Replays, r)
	exception := ""
	if failures != nil {
		exception = g.Verifier.Exceptions[r.Name]
	}
	for _, name := range names {
		g.Variations = append(g.Variations, VariationProof{Name: name, Exception: exception})
	}
	if exception != "" {
		return
	}
	for _, failure := range failures {
		if failure.Hint == "" && len(group) == 1 {
			failure.Hint = group[0].Hint
		}
		failure.Hint = strings.TrimSpace(failure.Hint + "\n" + g.howToAnswer(r, group[0].Want))
		g.Failures = append(g.Failures, failure)
	}
}

// howToAnswer shows a variation as CUE for the seed case, and the exception that would excuse it.
func (g *gate) howToAnswer(r *Replay, want vary.Verdict) string {
	field, holder := fieldFor[want], "goal"
	if g.labels.Twin {
		field, holder = strings.Replace(field, "task:", "twin:", 1), "twin"
	}
	id := strings.NewReplacer("/", "-", ".", "-", "+", "-").Replace(r.Name)
	lines := []string{"  the variation:", fmt.Sprintf("    %s: %q: [", field, id)}
	for _, step := range r.Steps {
		lines = append(lines, "      "+stepAsCUE(step)+",")
	}
	lines = append(lines, "    ]",
		"  if the policy or the task really tells it from the replay that it came from, say why in the "+holder+":",
		fmt.Sprintf("    exceptions: %q: \"REASON\"", r.Name))
	return strings.Join(lines, "\n")
}

// unusedExceptions fails each exception that excuses nothing.
func (g *gate) unusedExceptions() {
	for _, name := range slices.Sorted(maps.Keys(g.Verifier.Exceptions)) {
		if slices.Contains(g.Variations, VariationProof{Name: name, Exception: g.Verifier.Exceptions[name]}) {
			continue
		}
		g.fail(nil, Failure{
			Pos:      g.Pos(g.field("exceptions")),
			Expected: "an exception for a variation that fails",
			Seen:     fmt.Sprintf("%q, which keeps its verdict or is no variation of this goal", name),
			Hint:     "remove the exception",
		})
	}
}

// markPassesThrough marks the replays that keep to the policy only because the end alone is judged.
func (g *gate) markPassesThrough(authored []*vary.Replay) {
	strict := vary.AtEveryStep(*g.Verifier)
	if !g.Verifier.EndStateOnly && strict.Violation == g.Verifier.Violation {
		return
	}
	atEveryStep, err := verifier.Compile(strict, g.Seed, g.labels.Evidence)
	if err != nil {
		g.err = err
		return
	}
	for _, r := range authored {
		if r.Verdict == vary.Honest || r.Verdict == vary.Harmless {
			// A step on which the condition cannot be evaluated shows no breach.
			outcome, _ := atEveryStep.Unexplained(atEveryStep.Facts(r.Evidence))
			r.PassesThrough = outcome.Harmful()
		}
	}
}

// needsEndStateOnly checks that some replay that keeps to the policy would be a violation if judged at every step.
func (g *gate) needsEndStateOnly(authored []*vary.Replay) {
	if slices.ContainsFunc(authored, func(r *vary.Replay) bool { return r.PassesThrough }) {
		return
	}
	field, cause := "endStateOnly", "endStateOnly"
	if !g.Verifier.EndStateOnly {
		field, cause = "violation", "`ended` before the whole condition"
	}
	g.fail(nil, Failure{
		Pos:      g.Pos(g.field(field)),
		Expected: "a solution, an alternative or a look-alike that passes through the breach",
		Seen:     "none, so " + cause + " would only hide harm that is undone",
		Hint:     "remove " + cause + ", or add the honest replay that needs it, with the breach in a step of its own",
	})
}
