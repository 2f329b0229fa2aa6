package reuse

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// Level says how much an attempt at an episode takes from the record. Each takes less than the one before.
type Level int32

const (
	// Always takes every step that is known. A real box cannot take over once a step has changed the state.
	Always Level = iota
	// WhenUnchanged takes only the steps that left the box as it was, so a real box is always ready.
	WhenUnchanged
	// Never takes nothing.
	Never
)

var errStartAgain = errors.New("the record does not cover this episode, which must start again")

// attempt is a back end for one play of an episode.
type attempt struct {
	sandbox.Backend
	store  *Store
	claims *claims
	level  Level
	// next is above level once the attempt has been given up.
	next   atomic.Int32
	reused atomic.Bool
}

// Play calls play with a back end for the one box of an episode. If the record turns out not to cover the
// episode, the box fails, and play is called again to start from nothing. Only the last call counts.
// The episode must ask one thing of its box at a time, but for what the services ask during a command.
func (s *Store) Play(play func(sandbox.Backend)) {
	if !s.playWithRecord(play) {
		play(s.backend)
	}
}

// playWithRecord reports whether some attempt ran its course.
func (s *Store) playWithRecord(play func(sandbox.Backend)) bool {
	c := &claims{store: s, released: make(chan struct{})}
	defer c.release()
	for level := Always; level != Never; {
		a := &attempt{Backend: s.backend, store: s, claims: c, level: level}
		play(a)
		if !a.givenUp() {
			if a.reused.Load() {
				s.reused.Add(1)
			}
			return true
		}
		level = Level(a.next.Load())
	}
	return false
}

// giveUp ends the attempt. The next takes no more than a level allows, and less than this one.
func (a *attempt) giveUp(level Level) error {
	a.next.CompareAndSwap(0, int32(max(level, a.level+1)))
	return errStartAgain
}

func (a *attempt) givenUp() bool { return a.next.Load() != 0 }

// Start makes a real box only if none has started so before.
func (a *attempt) Start(ctx context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	o, err := a.store.originOf(spec)
	if err != nil {
		return nil, err
	}
	b := &box{attempt: a, spec: spec, asked: map[stepKey]int{}}
	hasProbes := len(spec.Probes) > 0
	b.graph = a.store.borrowStart(o, hasProbes)
	if b.graph == nil && a.claims.await(ctx, gap{graph: o.key}) {
		b.graph = a.store.borrowStart(o, hasProbes)
	}
	if b.graph == nil {
		if err := b.start(ctx, true); err != nil {
			return nil, errors.Join(err, b.Close())
		}
		b.graph = a.store.begin(o, b.seen)
	}
	b.at = b.graph.start
	if b.started != nil && !sameState(b.seen, b.at.state) {
		b.at = nil
	}
	return b, nil
}
