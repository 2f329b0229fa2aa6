package episode

import (
	"context"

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
	executions, err := box.Executions(ctx)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.executed.AddStartUp(e.services.Stamp(), executions)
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
