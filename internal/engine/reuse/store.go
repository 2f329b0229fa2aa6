// Package reuse lets the replays of a proof share what their boxes did.
//
// A [Store] holds a graph for each way in which a box can start. A node is a state of the box, and a
// step is one operation in that state, with all that came of it. An operation that left the box as it
// was leads back to its own node, so replays that differ only in what they look at share the rest.
//
// The services are never skipped. What a recorded command sent them is sent again to those of the
// episode at hand, and the record counts only if they answer as they did before.
package reuse

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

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
	layers  memo.Cache[weak.Pointer[sandbox.Layer], digest]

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
	s.layers.Room = 1 << 20
	return s
}

// TakeCount returns how many episodes have used recorded work since it was last called.
func (s *Store) TakeCount() int64 { return s.reused.Swap(0) }

// graph holds the steps of the boxes that start alike.
type graph struct {
	key   startKey
	start *node
	steps map[stepKey]*step
	bytes int
}

// node is a state of a box in which none of the agent's processes is left.
type node struct{ state sandbox.State }

type stepKey struct {
	from      *node
	operation string
	// earlier counts the times that the episode has asked the same in this state. A command may draw a random value.
	earlier int
}

type (
	digest   = [sha256.Size]byte
	startKey digest
)

// keyOf is the same for boxes that start alike. It takes in every field but the network, whose answers are compared.
func (s *Store) keyOf(spec sandbox.Spec) (startKey, error) {
	files := []digest{s.digestOfLayer(spec.Base), s.digestOfLayer(spec.World), digestOf(spec.Files)}
	spec.Base, spec.World, spec.Files, spec.Network = nil, nil, nil, nil
	data, err := json.Marshal([]any{files, spec})
	return sha256.Sum256(data), err
}

func (s *Store) digestOfLayer(layer *sandbox.Layer) digest {
	if layer == nil {
		return digest{}
	}
	return s.layers.Get(weak.Make(layer), func() (digest, int) {
		return sha256.Sum256(fmt.Appendf(nil, "%x %q", digestOf(layer.Files), layer.Commands)), recordBytes
	})
}

func digestOf(files []sandbox.File) digest {
	hash := sha256.New()
	for _, file := range files {
		fmt.Fprintf(hash, "%q %o %d\n", file.Path, file.Mode, len(file.Data))
		hash.Write(file.Data)
	}
	return digest(hash.Sum(nil))
}

// graph returns the graph for a key, or nil.
func (s *Store) graph(key startKey) *graph {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.touch(key)
}

func (s *Store) touch(key startKey) *graph {
	i := slices.IndexFunc(s.graphs, func(g *graph) bool { return g.key == key })
	if i < 0 {
		return nil
	}
	g := s.graphs[i]
	s.graphs = append(slices.Delete(s.graphs, i, i+1), g)
	return g
}

// begin returns the graph for a key, and makes it if no box has started so before.
func (s *Store) begin(key startKey, state sandbox.State) *graph {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.touch(key); g != nil {
		return g
	}
	g := &graph{key: key, start: &node{state: state}, steps: map[stepKey]*step{}}
	s.graphs = append(s.graphs, g)
	s.charge(g, sizeOfState(state, sandbox.State{}))
	return g
}

func (s *Store) step(g *graph, key stepKey) *step {
	s.mu.Lock()
	defer s.mu.Unlock()
	return g.steps[key]
}

// finding is a step that was really played, and is yet to be shared.
type finding struct {
	key  stepKey
	step *step
}

// add shares the findings of one box, which are in the order of their playing.
func (s *Store) add(g *graph, findings []finding) {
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
	for _, f := range findings {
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
