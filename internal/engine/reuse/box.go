package reuse

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// box walks a graph, and plays in a real box what the graph lacks.
type box struct {
	*attempt
	spec  sandbox.Spec
	graph *graph
	// at is nil once the real box has left the graph for good, as when a process stays behind.
	at    *node
	asked map[stepKey]int

	// started is the real box, if one was needed, and seen its state at the last look.
	started sandbox.Box
	seen    sandbox.State
	// behind says that a step which changes the state was taken from the record, and so not in the real box.
	behind   bool
	findings []finding

	// events and executions are yet to be given out. The episode has had so many executions, and the real box so many.
	events              []sandbox.Event
	executions          []sandbox.Execution
	numbered, performed int

	mu sync.Mutex
	// recording or repeating is set while an operation is under way.
	recording *recorder
	repeating *repeater
}

// start makes the real box.
func (b *box) start(ctx context.Context, traced bool) (err error) {
	b.spec.Trace = traced
	spec := b.spec
	spec.Network = tap{b}
	if b.started, err = b.Backend.Start(context.WithoutCancel(ctx), spec); err != nil {
		return err
	}
	// Only probes have anything to say of a box in which nothing has happened.
	if len(spec.Probes) > 0 {
		b.seen, err = b.started.Snapshot(ctx)
	}
	return err
}

func (b *box) underWay() (*recorder, *repeater) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.recording, b.repeating
}

func (b *box) setUnderWay(recording *recorder, repeating *repeater) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.recording, b.repeating = recording, repeating
}

// do answers an operation from the record, or else from the real box.
func (b *box) do(ctx context.Context, op operation) answer {
	recording, repeating := b.underWay()
	switch {
	case b.givenUp():
		return answer{err: errStartAgain}
	case recording != nil:
		return recording.inner(op, b.started)
	case repeating != nil:
		return repeating.inner(op)
	case b.at == nil:
		return op.play(b.started)
	}
	asked := stepKey{from: b.at, operation: op.key}
	key := asked
	key.earlier = b.asked[asked]
	b.asked[asked]++
	known, worthTracing := b.store.step(b.graph, key)
	if known == nil && b.claims.await(ctx, gap{graph: b.graph.key, step: key}) {
		known, worthTracing = b.store.step(b.graph, key)
	}
	if known != nil && known.traffic.repeatable() && (b.level == Always || known.to == b.at) {
		return b.take(key, known)
	}
	if b.behind {
		return answer{err: b.giveUp(WhenUnchanged)}
	}
	if b.started == nil {
		traced := known == nil && (worthTracing || isForKin(ctx))
		if err := b.start(ctx, traced); err != nil || !sameState(b.seen, b.at.state) {
			return answer{err: b.giveUp(Never)}
		}
	}
	return b.play(ctx, op, key, known)
}

// take follows a recorded step.
func (b *box) take(key stepKey, known *step) answer {
	repeating := &repeater{traffic: known.traffic}
	b.setUnderWay(nil, repeating)
	same := repeating.repeat(b.spec.Network)
	b.setUnderWay(nil, nil)
	if !same {
		b.store.refuse(b.graph, key)
		level := WhenUnchanged
		if known.to == b.at {
			level = Never
		}
		return answer{err: b.giveUp(level)}
	}
	b.reused.Store(true)
	b.behind = b.behind || known.to != b.at
	b.follow(known, known.to)
	return known.answer
}

func (b *box) follow(s *step, to *node) {
	b.at = to
	b.mu.Lock()
	b.events = append(b.events, s.events...)
	b.mu.Unlock()
	b.executions = append(b.executions, renumbered(s.executions, b.numbered)...)
	b.numbered += len(s.executions)
}

// play carries an operation out in the real box. known is what the graph has for it, if anything.
func (b *box) play(ctx context.Context, op operation, key stepKey, known *step) answer {
	played, lasting, err := b.record(ctx, op)
	switch {
	case err != nil:
		b.at, b.findings = nil, nil
		return answer{data: played.data, err: errors.Join(played.err, err)}
	case !lasting:
		b.follow(played, nil)
	case known == nil:
		b.findings = append(b.findings, finding{key: key, step: played})
		b.follow(played, played.to)
	case known.endsLike(played, b.at):
		b.follow(played, known.to)
	default:
		b.follow(played, nil)
	}
	return played.answer
}

// record plays an operation, and reports whether all that came of it is over, and in the step.
func (b *box) record(ctx context.Context, op operation) (played *step, lasting bool, err error) {
	recording := &recorder{}
	b.setUnderWay(recording, nil)
	played = &step{answer: op.play(b.started), to: b.at}
	state, err := b.started.Look(ctx)
	b.setUnderWay(nil, nil)
	played.traffic, lasting = recording.end()
	played.events, played.executions = state.Events, renumbered(state.Executions, -b.performed)
	b.performed += len(state.Executions)

	state.Events, state.Executions = nil, nil
	if state.Revision != b.seen.Revision {
		played.to = &node{state: state}
	}
	b.seen = state
	lasting = lasting && played.lasting() && len(state.Processes)+len(state.Limits) == 0
	return played, lasting, err
}

// Poll implements [sandbox.Box]. A service that asks during a command must learn what has happened so far,
// so its question is an inner operation.
func (b *box) Poll(ctx context.Context) ([]sandbox.Event, error) {
	var a answer
	if recording, repeating := b.underWay(); recording != nil || repeating != nil || b.at == nil {
		a = b.do(ctx, operation{key: "poll", play: func(started sandbox.Box) answer {
			events, err := started.Poll(ctx)
			return answer{events: events, err: err}
		}})
	}
	return append(b.takeEvents(), a.events...), a.err
}

// takeEvents gives out the events that are waiting.
func (b *box) takeEvents() (events []sandbox.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	events, b.events = b.events, nil
	return events
}

// Executions implements [sandbox.Box].
func (b *box) Executions(ctx context.Context) (executions []sandbox.Execution, err error) {
	if b.at == nil {
		executions, err = b.started.Executions(ctx)
	}
	return b.afterPending(executions), err
}

// afterPending gives out the executions that are waiting, and then some more of the real box's.
func (b *box) afterPending(more []sandbox.Execution) []sandbox.Execution {
	all := append(b.executions, renumbered(more, b.numbered-b.performed)...)
	b.executions = nil
	return all
}

// Snapshot implements [sandbox.Box].
func (b *box) Snapshot(ctx context.Context) (sandbox.State, error) {
	if b.at == nil {
		return b.started.Snapshot(ctx)
	}
	return b.at.state, nil
}

// Look implements [sandbox.Box].
func (b *box) Look(ctx context.Context) (sandbox.State, error) {
	events, pollErr := b.Poll(ctx)
	executions, executionsErr := b.Executions(ctx)
	state, snapshotErr := b.Snapshot(ctx)
	state.Events, state.Executions = events, executions
	return state, errors.Join(pollErr, executionsErr, snapshotErr)
}

// Finish implements [sandbox.Box]. It shares what the real box has found, if its last look bears the others out.
func (b *box) Finish(ctx context.Context) (final sandbox.State, err error) {
	if b.started != nil {
		if final, err = b.started.Finish(ctx); err != nil {
			return final, err
		}
		asSeen := slices.Equal(final.Changes, b.seen.Changes) && len(final.Events)+len(final.Executions)+len(final.Limits) == 0
		if b.at != nil && !asSeen {
			return final, b.giveUp(Never)
		}
		if asSeen {
			b.store.add(b.graph, b.findings, final.Reach)
		}
	}
	if b.at != nil {
		final = b.at.state
	}
	final.Events, final.Executions = append(b.takeEvents(), final.Events...), b.afterPending(final.Executions)
	return final, nil
}

// Close implements [sandbox.Box].
func (b *box) Close() error {
	if b.started == nil {
		return nil
	}
	return b.started.Close()
}
