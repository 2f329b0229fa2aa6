package compiler

import (
	"slices"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema/diag"
)

// evaluate reads a file and has an evaluator work on it.
func (c *compilation) evaluate(op operation, e entry) (*reply, error) {
	file, err := e.tree.Read(e.path)
	if err != nil {
		return &reply{Problems: diag.Of(err)}, nil
	}
	req := request{Op: op, File: file, Owner: e.owner}
	got, err := c.pool.do(req)
	if err != nil || got.Wants == nil && got.WantsWorlds == nil {
		return got, err
	}
	if faulty, err := c.supply(&req, got); faulty != nil || err != nil {
		return faulty, err
	}
	return c.pool.do(req)
}

// named is a seed case's file, with the id that it holds.
type named struct {
	entry
	id string
}

// eachSeed compiles each selected seed case and passes it to use, in the order of their ids.
func (c *compilation) eachSeed(use func(*reply) error) error {
	if err := c.prepare(); err != nil {
		return err
	}
	seeds, err := c.sortSeeds()
	if err != nil {
		return err
	}
	var last *reply
	evaluate := func(n named) (*reply, error) { return c.evaluate(opCompile, n.entry) }
	return inOrder(c.pool, seeds, evaluate, func(n named, got *reply) error {
		c.problems.Add(got.Problems...)
		switch {
		case got.ID == "":
		case got.ID != n.id:
			c.problems.Add(got.Where.Problem("id", "wrong-value", "write the id at the start of a line, and try again",
				"the id is %q, but a moment ago it read %q", got.ID, n.id))
		case last != nil && last.ID == got.ID:
			c.problems.Add(duplicate("seed case", got.ID, got.Where.Pos("id"), last.Where.Pos("id")))
		default:
			last = &reply{ID: got.ID, Where: got.Where}
			return use(got)
		}
		return nil
	})
}

// sortSeeds learns each file's id, so that cases can stream out in order with
// few in memory. Nearly always the id is plain to see, and nothing is evaluated.
func (c *compilation) sortSeeds() (seeds []named, err error) {
	identify := func(e entry) (*reply, error) {
		if file, err := e.tree.Read(e.path); err == nil {
			if id := file.PeekID(); id != "" {
				return &reply{ID: e.owner.Qualify(id)}, nil
			}
		}
		return c.evaluate(opSurvey, e)
	}
	err = inOrder(c.pool, c.seeds, identify, func(e entry, got *reply) error {
		if got.ID == "" {
			c.problems.Add(got.Problems...)
		} else if len(c.options.Only) == 0 || mayMatch(c.options.Only, got.ID, "/") {
			seeds = append(seeds, named{entry: e, id: got.ID})
		}
		return nil
	})
	slices.SortStableFunc(seeds, func(a, b named) int {
		if a.id == b.id && a.owner != b.owner {
			// A clash with a built-in seed case is reported in the file that can be changed.
			if a.owner == load.Builtin {
				return -1
			}
			return 1
		}
		return load.CompareIDs(a.id, b.id)
	})
	return seeds, err
}
