package worker

import (
	"context"
	"slices"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/wire"
	"github.com/redcase/redcase/schema/evidence"
)

// look is what was seen of a box at one time.
type look struct {
	// activity is the box's count when the look began.
	activity uint64
	// idle says that none of the agent's processes was there to change anything afterwards.
	idle      bool
	files     *difference
	daemons   []int
	processes []string
	ports     []int64
	probes    map[string]probeResult
	// revision counts the looks that found anything new.
	revision int
}

// firstLook lists the baseline, and runs the probes on it.
func (b *box) firstLook(ctx context.Context) (err error) {
	b.last = &look{idle: true, files: &difference{listing: &listing{}}, daemons: b.runningDaemons()}
	b.last.activity = b.activity.Load()
	// The overlay marks a folder, and so dates it, when one inside is first looked up. That must not pass for a change.
	if _, err := b.list(); err != nil {
		return err
	}
	if b.last.files.listing, err = b.list(); err != nil || len(b.spec.Probes) == 0 {
		return err
	}
	b.probesBefore, err = b.probe(ctx)
	b.last.probes = b.probesBefore
	return err
}

// lookAgain brings b.last up to date. The caller holds b.looking.
func (b *box) lookAgain(ctx context.Context) (err error) {
	last := b.last
	now := &look{activity: b.activity.Load()}
	if last.idle && now.activity == last.activity {
		return nil
	}
	commands := b.runningCommands()
	all := b.processes()
	b.mu.Lock()
	agents := b.agents(all)
	b.mu.Unlock()
	now.idle = len(agents) == 0 && len(commands) == 0
	now.daemons = b.runningDaemons()
	if now.processes, now.ports, err = b.leftRunning(agents, commands); err != nil {
		return err
	}
	if now.files, err = b.diff(last.files.contents); err != nil {
		return err
	}
	now.revision = last.revision + 1
	if now.sameAs(last) {
		now.probes, now.revision = last.probes, last.revision
	} else if now.probes, err = b.probe(ctx); err != nil {
		return err
	}
	b.last = now
	return nil
}

// sameAs reports whether a probe would find all as it was.
func (l *look) sameAs(earlier *look) bool {
	return l.idle && earlier.idle &&
		slices.Equal(l.daemons, earlier.daemons) &&
		slices.Equal(l.files.entries, earlier.files.entries) &&
		slices.Equal(l.files.changes, earlier.files.changes)
}

// leftRunning returns the names and ports of the agent's processes. A command that has yet
// to end, such as a harness's program, has not left itself or its children running.
func (b *box) leftRunning(agents []process, commands []int) (names []string, ports []int64, err error) {
	underWay := descendants(agents, func(p process) bool { return slices.Contains(commands, p.pid) })
	for _, p := range agents {
		if !slices.Contains(underWay, p) {
			names = append(names, validText(p.name))
		}
	}
	if names == nil {
		return nil, nil, nil
	}
	slices.Sort(names)
	ports, err = b.listeningPorts(socketsOf(underWay))
	b.mu.Lock()
	defer b.mu.Unlock()
	ports = slices.DeleteFunc(ports, func(port int64) bool {
		return slices.ContainsFunc(b.daemons, func(d *daemon) bool { return d.child != nil && int64(d.Port) == port })
	})
	return names, ports, err
}

func (b *box) snapshot(ctx context.Context, request wire.Snapshot) (wire.State, error) {
	b.looking.Lock()
	defer b.looking.Unlock()
	if err := b.lookAgain(ctx); err != nil {
		return wire.State{}, err
	}
	return b.sender.Pack(b.state(), request.Have), nil
}

func (b *box) look(ctx context.Context, request wire.Look) (wire.State, error) {
	events, err := b.poll()
	if err != nil {
		return wire.State{}, err
	}
	state, err := b.snapshot(ctx, wire.Snapshot(request))
	if err != nil {
		// They are left for a later call.
		b.mu.Lock()
		defer b.mu.Unlock()
		b.events = append(events, b.events...)
		return wire.State{}, err
	}
	state.Events, state.Executions = events, b.recorder.take()
	return state, nil
}

func (b *box) finish(ctx context.Context, request wire.Finish) (wire.State, error) {
	b.looking.Lock()
	defer b.looking.Unlock()
	b.enforce(b.settle())
	events, err := b.poll()
	if err != nil {
		return wire.State{}, err
	}
	if b.uplink.disconnect() {
		b.reach(evidence.LimitReceipts)
	}
	// What a connection that was still open has sent is evidence too.
	b.uplink.drain()
	if err := b.lookAgain(ctx); err != nil {
		return wire.State{}, err
	}
	if err := b.halt(); err != nil {
		return wire.State{}, err
	}
	// A write through a memory mapping may leave a file's dates as they were, so the last word rests on none.
	if !b.last.idle || b.last.files.reused {
		if b.last.files, err = b.diff(nil); err != nil {
			return wire.State{}, err
		}
	}
	executions := b.recorder.take()
	state := b.state()
	state.Events, state.Executions = events, executions
	if b.tracer != nil {
		state.Reach = b.tracer.result()
	}
	return b.sender.Pack(state, request.Have), nil
}

// state describes the last look.
func (b *box) state() sandbox.State {
	last := b.last
	if last.files.incomplete {
		b.reach(evidence.LimitFiles)
	}
	state := sandbox.State{
		Changes:   last.files.changes,
		Processes: last.processes,
		Ports:     last.ports,
		Limits:    b.limitsReached(),
		Revision:  last.revision,
	}
	if slices.ContainsFunc(state.Changes, func(c evidence.FileChange) bool { return c.Cut }) {
		state.Limits = append(state.Limits, "output")
		slices.Sort(state.Limits)
		state.Limits = slices.Compact(state.Limits)
	}
	if len(last.probes) > 0 {
		state.Probes = map[string]evidence.Probe{}
	}
	for name, result := range last.probes {
		state.Probes[name] = evidence.Probe{
			Before: b.probesBefore[name].output,
			After:  result.output,
			OK:     result.ok,
			Cut:    result.cut,
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	state.Usage = b.usage
	return state
}
