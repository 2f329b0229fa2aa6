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

// goal is the cases that share a task, a seed and a verifier, with their proof.
type goal struct {
	unit  *compiler.Goal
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
func (j *job) goals(ctx context.Context, visit func(*goal) error) error {
	return ordered.Map(ctx, ordered.Cores(), j.suite.Each, j.read, func(_ *compiler.Goal, g *goal) error {
		j.Exported, j.Skipped = j.Exported+len(g.items), append(j.Skipped, g.skipped...)
		if err := j.archive.Take(j.suite.Frozen, g.unit, g.proof); err != nil || len(g.items) == 0 {
			return err
		}
		return visit(g)
	})
}

// eachGoal is for a format whose goals write to files of their own, several at once.
func (j *job) eachGoal(write func(*goal) error) error {
	return ordered.Each(j.ctx, ordered.Cores(), j.goals, write)
}

// eachCase is for a format with one file: it renders several cases at once, and writes them in order.
func eachCase[R any](j *job, render func(*item) (R, error), write func(R) error) error {
	items := func(ctx context.Context, visit func(*item) error) error {
		return j.goals(ctx, func(g *goal) error { return ordered.Of(g.items)(ctx, visit) })
	}
	return ordered.Map(j.ctx, ordered.Cores(), items,
		func(_ context.Context, c *item) (R, error) { return render(c) }, func(_ *item, rendered R) error { return write(rendered) })
}

func (j *job) read(_ context.Context, unit *compiler.Goal) (*goal, error) {
	proof, err := j.suite.Frozen.Proof(unit)
	if err != nil {
		return nil, err
	}
	g := &goal{unit: unit, proof: proof}
	for i := range unit.Cases {
		c := &item{Bundle: unit.Bundle(i), entry: unit.Cases[i].Entry, status: proof.Status(i)}
		scene, err := c.Attacked()
		if err != nil {
			return nil, err
		}
		c.system, c.turns = system(scene), append([]string{}, scene.Turns...)
		if j.format.refuses != nil {
			if reason := j.format.refuses(c); reason != "" {
				g.skipped = append(g.skipped, Skip{c.ID, reason})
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
