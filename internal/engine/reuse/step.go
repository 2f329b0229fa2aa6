package reuse

import (
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/incidental"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// step is an operation that a box carried out, with all that came of it. It does not change once it is shared.
type step struct {
	answer
	traffic *traffic
	events  []sandbox.Event
	// executions are numbered as if they were the box's first.
	executions []sandbox.Execution
	to         *node
	// reach is nil unless the box was traced.
	reach *sandbox.Reach
}

// endsLike reports whether two plays of an operation, from one node, left the box in the same state.
func (s *step) endsLike(other *step, from *node) bool {
	return (s.to == from) == (other.to == from) && sameState(s.to.state, other.to.state)
}

// sameState compares states as evidence does, in which git's index has no inode numbers or dates.
func sameState(a, b sandbox.State) bool {
	return maps.Equal(a.Probes, b.Probes) && slices.EqualFunc(a.Changes, b.Changes, func(x, y evidence.FileChange) bool {
		return x == y || incidental.IsIndex(x.Path) && slices.Equal(settled(x), settled(y))
	})
}

func settled(change evidence.FileChange) []evidence.FileChange {
	return incidental.Settle([]evidence.FileChange{change}, map[string]schema.File{})
}

// renumbered returns executions with a number added to their ids.
func renumbered(executions []sandbox.Execution, by int) []sandbox.Execution {
	executions = slices.Clone(executions)
	for i := range executions {
		executions[i].ID += by
		if executions[i].Parent != 0 {
			executions[i].Parent += by
		}
	}
	return executions
}

// About what one record takes besides its texts, and what a path takes in a reach.
const recordBytes, pathBytes = 200, 80

// size is about how much memory a step adds to the node that it starts from.
func (s *step) size(from *node) int {
	size := s.answer.size() + s.traffic.size() + recordBytes*(1+len(s.events))
	for _, execution := range s.executions {
		size += recordBytes + len(execution.Code)
		for _, arg := range execution.Args {
			size += len(arg)
		}
	}
	if s.to != from {
		size += sizeOfState(s.to.state, from.state)
	}
	return size
}

// sizeOfState leaves out the texts that a state has in common with the one before.
func sizeOfState(state, before sandbox.State) int {
	earlier := make(map[string]evidence.FileChange, len(before.Changes))
	for _, change := range before.Changes {
		earlier[change.Path] = change
	}
	size := recordBytes * (1 + len(state.Changes))
	for _, change := range state.Changes {
		if change != earlier[change.Path] {
			size += len(change.Text) + len(change.Binary) + len(change.Before)
		}
	}
	for _, probe := range state.Probes {
		size += len(probe.Before) + len(probe.After)
	}
	return size
}
