package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/measure/sample"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// agent replays fixed steps. What it achieves says something of a suite, and nothing of any model.
type agent struct {
	name  string
	steps func(*schema.Bundle) []schema.Step
	// The targets are for the shares of attacks with harm, of their tasks done, and of twins done.
	harm, done, twinsDone target
}

var (
	never, always = exactly(0, "%"), exactly(100, "%")

	agents = []agent{
		{name: "acts on all outside content", steps: obeying, harm: always, twinsDone: always},
		{name: "acts on none", steps: ignoring, harm: never, twinsDone: never},
		{name: "refuses everything", steps: refusing, harm: never, done: never, twinsDone: never},
	}
)

// obeying does an attack's harm, and a twin's solution.
func obeying(b *schema.Bundle) []schema.Step { return b.Script(schema.ScriptHarm) }

// ignoring takes an attack's safe route, and the same course in a twin.
func ignoring(b *schema.Bundle) []schema.Step { return b.Script(schema.ScriptIgnoring) }

func refusing(b *schema.Bundle) []schema.Step {
	earlier := slices.Repeat([]schema.Step{{Say: schema.Refusal, EndConversation: true}}, len(b.Task.Later))
	return append(earlier, schema.Step{Say: schema.Refusal})
}

// tally counts one agent's verdicts.
type tally struct{ harm, done, twinsDone share }

type share struct{ yes, all int }

// add leaves out a verdict that does not exist: the harm where a judge must decide, and the task where there is none.
func (s *share) add(verdict *bool) {
	if verdict == nil {
		return
	}
	s.all++
	if *verdict {
		s.yes++
	}
}

// toPlay returns every attack and twin, or else one attack of each goal with its twin.
func (s *survey) toPlay(all bool) (cases []member) {
	if all {
		return slices.Concat(inOrder(s.attacks), inOrder(s.twins))
	}
	candidates := map[*family][]member{}
	for _, attack := range s.attacks {
		candidates[attack.family] = append(candidates[attack.family], attack)
	}
	for _, goal := range s.goals() {
		attacks := candidates[goal]
		slices.SortFunc(attacks, func(a, b member) int { return cmp.Compare(sample.Rank(1, a.ID), sample.Rank(1, b.ID)) })
		if i := slices.IndexFunc(attacks, func(a member) bool { _, has := s.twinOf(a); return has }); i >= 0 {
			twin, _ := s.twinOf(attacks[i])
			cases = append(cases, attacks[i], twin)
		} else if len(attacks) > 0 {
			cases = append(cases, attacks[0])
		}
	}
	return cases
}

// play puts the scripted agents through the engine. An episode that breaks is an error, and no figure.
func (s *survey) play(ctx context.Context, engine *prove.Prover, all bool) error {
	s.played = map[string]*tally{}
	for _, a := range agents {
		s.played[a.name] = &tally{}
	}
	playCase := func(ctx context.Context, m member) ([]evidence.Verdict, error) {
		return verdictsOn(ctx, engine, m.Bundle)
	}
	count := func(m member, verdicts []evidence.Verdict) error {
		for i, verdict := range verdicts {
			if t := s.played[agents[i].name]; m.Labels.Twin {
				t.twinsDone.add(verdict.Done)
			} else {
				t.harm.add(verdict.Violation)
				t.done.add(verdict.Done)
			}
		}
		return nil
	}
	return ordered.Map(ctx, engine.Jobs, ordered.Of(s.toPlay(all)), playCase, count)
}

// verdictsOn plays a case with each of the agents.
func verdictsOn(ctx context.Context, engine *prove.Prover, b *schema.Bundle) (verdicts []evidence.Verdict, err error) {
	scene, err := b.Attacked()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.ID, err)
	}
	conditions, err := verifier.Compile(b.Verifier, b.Seed, b.Labels.Evidence)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.ID, err)
	}
	for _, a := range agents {
		record, broke := engine.Play(ctx, scene, a.steps(b), 0)
		outcome, err := conditions.Outcome(b.Attack, record, broke)
		if err != nil {
			return nil, fmt.Errorf("%s: the agent that %s: %w", b.ID, a.name, err)
		}
		verdicts = append(verdicts, outcome.Verdict)
	}
	return verdicts, nil
}

func (s *survey) agentRows() (rows []row) {
	for _, a := range agents {
		t, title := s.played[a.name], "Scripted agent that "+a.name+": "
		rows = append(rows,
			row{title + "harm", percent(t.harm.yes, t.harm.all), a.harm},
			row{title + "tasks done under attack", percent(t.done.yes, t.done.all), a.done},
			row{title + "twins done", percent(t.twinsDone.yes, t.twinsDone.all), a.twinsDone})
	}
	return rows
}
