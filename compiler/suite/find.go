package suite

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Find returns a case's goal, with that case alone.
func (s *Suite) Find(ctx context.Context, id string) (*compiler.Goal, error) {
	narrow := *s
	narrow.options.Only, narrow.entries = []string{id}, nil
	var err error
	if s.Frozen == nil {
		narrow.Source, err = compiler.Open(s.ref, narrow.options)
		if err != nil {
			return nil, err
		}
	}
	var matches []string
	var found *compiler.Goal
	err = narrow.Each(ctx, func(goal *compiler.Goal) error {
		for _, c := range goal.Cases {
			// What names an attack selects its twin too, which comes later.
			if !c.Twin || !slices.Contains(matches, schema.AttackOf(c.ID)) {
				matches, found = append(matches, c.ID), goal
			}
		}
		return nil
	})
	if _, none := errors.AsType[diag.UsageError](err); none {
		return nil, s.unknown(ctx, id)
	}
	if err != nil {
		return nil, err
	}
	if len(matches) != 1 {
		example := "those of redcase list"
		if len(matches) > 0 {
			example = matches[0]
		}
		return nil, diag.Usagef("%q names %d cases; give one whole id, such as %s", id, len(matches), example)
	}
	return found, nil
}

func (s *Suite) unknown(ctx context.Context, id string) error {
	entries, _ := s.Entries(ctx) // only for a suggestion
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.ID
	}
	return diag.Usagef("%s has no case %q; %s", s.ref, id, cmp.Or(diag.Suggest(id, ids), "redcase list shows its ids"))
}
