// Package reuse lets the replays of a proof share what their boxes did.
//
// A [Store] holds a graph for each way in which a box can start. A node is a state of the box, and a
// step is one operation in that state, with all that came of it. An operation that left the box as it
// was leads back to its own node, so replays that differ only in what they look at share the rest.
// Boxes that differ only in files share the steps that reached none of those.
//
// The services are never skipped. What a recorded command sent them is sent again to those of the
// episode at hand, and the record counts only if they answer as they did before.
package reuse

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/memo"
)

// MaxBytes caps what a store keeps. The graphs that were used longest ago go first.
const MaxBytes = 48 << 20

// Store is what one back end's boxes have done. It is safe for concurrent use.
type Store struct {
	backend sandbox.Backend
	room    int
	reused  atomic.Int64
	layers  memo.Cache[layerKey, *inventory]

	mu sync.Mutex
	// graphs are in the order of their last use.
	graphs []*graph
	bytes  int
	// claimed has, for each gap that an episode is filling, the channel that its end closes.
	claimed map[gap]chan struct{}
}

// NewStore returns an empty store, whose real boxes come from a back end.
func NewStore(backend sandbox.Backend) *Store {
	s := &Store{backend: backend, room: MaxBytes, claimed: map[gap]chan struct{}{}}
	s.layers.Room = 16 << 20
	return s
}

// TakeCount returns how many episodes have used recorded work since it was last called.
func (s *Store) TakeCount() int64 { return s.reused.Swap(0) }

// graph holds the steps of the boxes that start alike.
type graph struct {
	origin
	start *node
	// startReach takes in what the probes reached at the start, if a traced box has told.
	startReach *sandbox.Reach
	steps      map[stepKey]*step
	// refused has the steps that are not to be borrowed.
	refused map[stepKey]bool
	bytes   int
}

// node is a state of a box in which none of the agent's processes is left.
type node struct{ state sandbox.State }

type stepKey struct {
	from      *node
	operation string
	// earlier counts the times that the episode has asked the same in this state. A command may draw a random value.
	earlier int
}

func (s *Store) touch(key digest) *graph {
	for i, g := range slices.Backward(s.graphs) {
		if g.key == key {
			s.graphs = append(slices.Delete(s.graphs, i, i+1), g)
			return g
		}
	}
	return nil
}

// begin returns the graph for a box that has really started, and makes it if there is none.
func (s *Store) begin(o origin, state sandbox.State) *graph {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.touch(o.key); g != nil {
		return g
	}
	// Steps are found by the node that they start from, so kin share their first.
	for _, other := range s.kinOf(o) {
		if sameState(other.start.state, state) {
			return s.newGraph(o, other.start)
		}
	}
	return s.newGraph(o, &node{state: state})
}

func (s *Store) newGraph(o origin, start *node) *graph {
	bytes := o.own.size() + sizeOfState(start.state, sandbox.State{})
	if !slices.ContainsFunc(s.graphs, func(g *graph) bool { return g.world == o.world }) {
		bytes += o.world.size()
	}
	g := &graph{origin: o, start: start, steps: map[stepKey]*step{}, refused: map[stepKey]bool{}}
	s.graphs = append(s.graphs, g)
	s.charge(g, bytes)
	return g
}

// finding is a step that was really played, and is yet to be shared.
type finding struct {
	key  stepKey
	step *step
}

// add shares the findings of one box, which are in the order of their playing. reach is the box's, if it was traced.
func (s *Store) add(g *graph, findings []finding, reach *sandbox.Reach) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.touch(g.key) != g {
		return
	}
	// Another box may have added the same step meanwhile. What follows it then joins that one's node.
	joined := map[*node]*node{}
	place := func(n *node) *node {
		if other, ok := joined[n]; ok {
			return other
		}
		return n
	}
	bytes := 0
	if reach != nil {
		g.startReach, bytes = reach, pathBytes*(len(reach.Named)+len(reach.Whole))
	}
	for _, f := range findings {
		f.step.reach = reach
		f.key.from, f.step.to = place(f.key.from), place(f.step.to)
		known := g.steps[f.key]
		if known == nil {
			g.steps[f.key] = f.step
			bytes += len(f.key.operation) + f.step.size(f.key.from)
			continue
		}
		if !known.endsLike(f.step, f.key.from) {
			break
		}
		joined[f.step.to] = known.to
	}
	s.charge(g, bytes)
}

// charge counts what a graph has gained, and makes room for it.
func (s *Store) charge(g *graph, bytes int) {
	g.bytes += bytes
	s.bytes += bytes
	for s.bytes > s.room {
		s.bytes -= s.graphs[0].bytes
		s.graphs = slices.Delete(s.graphs, 0, 1)
	}
}
