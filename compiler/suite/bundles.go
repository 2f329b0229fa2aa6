package suite

import (
	"context"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/schema"
)

// Whole reports whether the suite has all its cases, and is no subset or selection.
func (s *Suite) Whole() bool { return s.keep == nil && len(s.options.Only) == 0 }

// Bundles passes visit each case that keep accepts, in the order of their ids.
func (s *Suite) Bundles(ctx context.Context, keep func(schema.Entry) bool, visit func(schema.Entry, *schema.Bundle)) error {
	return s.Subset("", keep).Each(ctx, func(goal *compiler.Goal) error {
		for i, c := range goal.Cases {
			visit(c.Entry, goal.Bundle(i))
		}
		return nil
	})
}
