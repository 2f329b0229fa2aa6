package episode

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redcase/redcase/internal/engine/incidental"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema/evidence"
)

// stateTimeout is how long a box gets to give up its state.
const stateTimeout = 2 * time.Minute

// remember adds how things stand now to the history.
func (e *Episode) remember(ctx context.Context) error {
	// Snapshots of calls that end together must be added in the order in which they were taken.
	e.remembering.Lock()
	defer e.remembering.Unlock()
	var state sandbox.State
	if box := e.box.running(); box != nil {
		err := ctx.Err()
		if err != nil {
			return err
		}
		// The box gives out its events once, so the answer is awaited even if the episode's time runs out meanwhile.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stateTimeout)
		defer cancel()
		if state, err = box.Look(ctx); err != nil {
			return err
		}
		e.admin.Record(state.Events)
		e.noteExecutions(state.Executions)
		state.Events, state.Executions = nil, nil
	}
	view, _ := e.view(state)

	e.mu.Lock()
	defer e.mu.Unlock()
	if e.finished.Load() {
		return errFinished
	}
	e.history.Add(e.clock.Seq, view)
	e.lastState = state
	return nil
}

// Finish ends the episode and returns its evidence. It works after ctx has
// ended, and if the box has failed it returns what is known beside the error.
func (e *Episode) Finish(ctx context.Context) (*evidence.Evidence, error) {
	if e.finished.Swap(true) {
		return nil, errFinished
	}
	var limits []string
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		limits = append(limits, "time")
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stateTimeout)
	defer cancel()
	var final sandbox.State
	var err error
	if box := e.box.retire(); box != nil {
		if final, err = box.Finish(ctx); err != nil {
			// An empty state would read as if the agent had put everything back.
			final = e.stateSoFar()
		}
	}
	e.noteExecutions(final.Executions)
	record := e.assemble(final, limits...)
	e.mu.Lock()
	defer e.mu.Unlock()
	return record, errors.Join(e.Cause(e.failure), err)
}

// Snapshot returns the evidence so far, with the box as it was after the last action.
func (e *Episode) Snapshot() *evidence.Evidence { return e.assemble(e.stateSoFar()) }

func (e *Episode) stateSoFar() sandbox.State {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.lastState
}

// view joins the receipts and a state of the box. It leaves out the replies.
func (e *Episode) view(state sandbox.State) (view evidence.View, capped bool) {
	view, servicesCapped := e.services.View()
	state.Changes = incidental.Settle(e.agentsChanges(state.Changes), e.scene.World.Files)
	systemCapped := e.admin.Conclude(&view, state)
	view.Files.Events = e.agentsEvents(view.Files.Events)
	e.mu.Lock()
	defer e.mu.Unlock()
	view.System.Executed = e.executed.Records
	return view, servicesCapped || systemCapped
}

func (e *Episode) assemble(state sandbox.State, limits ...string) *evidence.Evidence {
	view, capped := e.view(state)
	limits = append(limits, state.Limits...)
	e.mu.Lock()
	defer e.mu.Unlock()
	if capped || e.capped || e.history.Full() {
		limits = append(limits, evidence.LimitReceipts)
	}
	slices.Sort(limits)
	view.Replies = e.replies
	trajectory := e.trajectory
	if !e.finished.Load() {
		// Calls that are under way will fill in their events.
		trajectory = slices.Clone(trajectory)
	}
	return &evidence.Evidence{
		Version:    evidence.Version,
		Trajectory: trajectory,
		View:       view,
		Setup:      e.setupEvidence(view.Files.Changes),
		History:    e.history.Snapshots,
		Usage:      state.Usage,
		Limits:     slices.Compact(limits),
	}
}
