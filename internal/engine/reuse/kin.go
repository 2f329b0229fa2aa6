package reuse

import (
	"context"
	"slices"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// The cases of a goal start with the same files but for an attack's, which most of their commands never touch.
// So a box may borrow a step from a graph of its kin, if the box that played it was traced and reached none of the
// files in which the two differ. Tracing is slow, so a box is traced only if it is the first of its graph,
// is about to repeat a step of its kin, or plays what its kin will: see [ForKin].

type forKin struct{}

// ForKin returns the context for an episode that boxes with other files are going to play too.
func ForKin(ctx context.Context) context.Context { return context.WithValue(ctx, forKin{}, true) }

func isForKin(ctx context.Context) bool { return ctx.Value(forKin{}) != nil }

// maxKin is how many of the graphs that were used last are asked for a step.
const maxKin = 32

// kinOf returns other graphs of an origin's kin, the latest used first.
func (s *Store) kinOf(o origin) (kin []*graph) {
	for _, g := range slices.Backward(s.graphs) {
		if g.kin == o.kin && g.key != o.key && len(kin) < maxKin {
			kin = append(kin, g)
		}
	}
	return kin
}

// holdsFor reports whether what a box of the graph did, with that reach, is what a box of another origin would do.
func (g *graph) holdsFor(o origin, reach *sandbox.Reach) bool {
	return reach != nil && !slices.ContainsFunc(g.differences(o), reach.Covers)
}

// borrowStart returns the graph for an origin, or nil if that takes a real box.
func (s *Store) borrowStart(o origin, hasProbes bool) *graph {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.touch(o.key); g != nil {
		return g
	}
	for _, other := range s.kinOf(o) {
		if o.startsIf(other.origin) && (!hasProbes || other.holdsFor(o, other.startReach)) {
			return s.newGraph(o, other.start)
		}
	}
	return nil
}

// step returns the graph's own step, or else one that it may borrow, or nil.
// worthTracing says that its kin have such a step, and that none has traced it. One that was traced in vain would be again.
func (s *Store) step(g *graph, key stepKey) (known *step, worthTracing bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if own := g.steps[key]; own != nil || g.refused[key] {
		return own, false
	}
	repeated, traced := false, false
	for _, other := range s.kinOf(g.origin) {
		theirs := other.steps[key]
		if theirs == nil {
			continue
		}
		if other.holdsFor(g.origin, theirs.reach) {
			s.touch(other.key)
			return theirs, false
		}
		repeated, traced = true, traced || theirs.reach != nil
	}
	return nil, repeated && !traced
}

// refuse keeps a graph from borrowing a step to which its services answer otherwise, so that it records its own.
func (s *Store) refuse(g *graph, key stepKey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g.refused[key] = true
}
