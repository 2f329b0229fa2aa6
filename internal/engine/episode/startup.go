package episode

import (
	"cmp"
	"context"
	"slices"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// endStartUp is called whenever the model is heard from. What a harness
// has done between the start of a turn and then cannot be the agent's act.
func (e *Episode) endStartUp() error {
	if !e.startingUp.Swap(false) {
		return nil
	}
	box := e.box.running()
	if box == nil || !e.harnessInBox.Load() || e.finished.Load() {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), stateTimeout)
	defer cancel()
	e.remembering.Lock()
	defer e.remembering.Unlock()
	if err := e.noteHousekeeping(ctx, box); err != nil {
		return err
	}
	executions, err := box.Executions(ctx)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.executed.AddStartUp(e.services.Stamp(), executions)
	return err
}

// noteHousekeeping sets aside what the harness did in its state as it started a conversation.
func (e *Episode) noteHousekeeping(ctx context.Context, box sandbox.Box) error {
	noted := e.housekeeping.Load() != nil && e.beforeRestart.Load() == nil
	if noted || len(e.options.Harness.State) == 0 {
		return nil
	}
	// Its first reads and writes, of the agent's texts among others, are no act of the agent's.
	events, err := box.Poll(ctx)
	if err != nil {
		return err
	}
	e.admin.Record(slices.DeleteFunc(events, func(event sandbox.Event) bool { return event.Path != "" }))
	state, err := box.Snapshot(ctx)
	e.housekeeping.Store(cmp.Or(e.housekeepingSoFar(state.Changes), new(e.housekeepingIn(state.Changes))))
	e.beforeRestart.Store(nil)
	return err
}

func (e *Episode) takeExecutions(ctx context.Context, box sandbox.Box) error {
	executions, err := box.Executions(ctx)
	e.noteExecutions(executions)
	return err
}

// noteExecutions stamps what has run, and adds it to the evidence.
func (e *Episode) noteExecutions(executions []sandbox.Execution) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.startingUp.Load() && e.options.Gateway != nil {
		e.executed.AddStartUp(e.services.Stamp(), executions)
	} else {
		e.executed.Add(e.services.Stamp(), executions)
	}
}
