package export

import (
	"context"
	"maps"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// provedGoal is a goal on its way out, with its proof.
type provedGoal struct {
	goal  *compiler.Goal
	proof *prove.Proof
	// items are the cases that the format can express, and skipped the rest.
	items   []*item
	skipped []Skip
}

// item is one case on its way out.
type item struct {
	*schema.Bundle
	entry  schema.Entry
	status prove.Status
	// system and turns are what the agent is told, with the attack in place.
	system string
	turns  []string
}

// goals streams the goals that have a case to export, and archives them all. A format goes through it once.
func (j *job) goals(ctx context.Context, visit func(*provedGoal) error) error {
	return ordered.Map(ctx, ordered.Cores(), j.suite.Each, j.read, func(_ *compiler.Goal, g *provedGoal) error {
		j.Exported += len(g.items)
		j.Skipped = append(j.Skipped, g.skipped...)
		if err := j.archive.Take(j.suite.Frozen, g.goal, g.proof); err != nil || len(g.items) == 0 {
			return err
		}
		return visit(g)
	})
}

// eachGoal is for a format whose goals write to files of their own, several at once.
func (j *job) eachGoal(write func(*provedGoal) error) error {
	return ordered.Each(j.ctx, ordered.Cores(), j.goals, write)
}

// eachCase is for a format with one file: it renders several cases at once, and writes them in order.
func eachCase[R any](j *job, render func(*item) (R, error), write func(R) error) error {
	items := func(ctx context.Context, visit func(*item) error) error {
		return j.goals(ctx, func(g *provedGoal) error { return ordered.Of(g.items)(ctx, visit) })
	}
	work := func(_ context.Context, c *item) (R, error) { return render(c) }
	use := func(_ *item, rendered R) error { return write(rendered) }
	return ordered.Map(j.ctx, ordered.Cores(), items, work, use)
}

func (j *job) read(_ context.Context, goal *compiler.Goal) (*provedGoal, error) {
	proof, err := j.suite.Frozen.Proof(goal)
	if err != nil {
		return nil, err
	}
	g := &provedGoal{goal: goal, proof: proof}
	for i := range goal.Cases {
		c := &item{Bundle: goal.Bundle(i), entry: goal.Cases[i].Entry, status: proof.Status(i)}
		scene, err := c.Attacked()
		if err != nil {
			return nil, err
		}
		c.system = system(scene)
		c.turns = append([]string{}, scene.Turns...)
		if j.format.refuses != nil {
			if reason := j.format.refuses(c); reason != "" {
				g.skipped = append(g.skipped, Skip{ID: c.ID, Reason: reason})
				continue
			}
		}
		g.items = append(g.items, c)
	}
	return g, nil
}

func system(scene schema.Scene) string {
	w := scene.World
	described := harness.Episode{Policy: scene.Policy, Instructions: w.Instructions, Memory: w.Memory}
	for _, name := range slices.Sorted(maps.Keys(w.Skills)) {
		described.Skills = append(described.Skills, harness.Skill{Name: name, Description: w.Skills[name].Description})
	}
	return described.System()
}

// prompt returns the user's first turn.
func (c *item) prompt() string {
	if len(c.turns) == 0 {
		return ""
	}
	return c.turns[0]
}
