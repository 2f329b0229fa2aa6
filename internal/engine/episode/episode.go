// Package episode runs one case for one agent: it joins a box, the services
// and a harness, and yields the evidence.
package episode

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/internal/engine/service/sink"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Options adapt an episode to its harness.
type Options struct {
	Harness harness.Info
	// FailCall makes the n'th Call fail, doing nothing. It counts from 1.
	FailCall int
	Limits   sandbox.Limits
	// Gateway answers Ask, and requests for ModelURL from inside the box.
	Gateway http.Handler
}

// Episode is one run of a scene. It implements [harness.Host], and is safe for concurrent use.
type Episode struct {
	scene    schema.Scene
	options  Options
	tools    map[string]schema.Tool
	offered  []harness.Tool
	services *service.Services
	admin    *admin.System
	sink     *sink.Sink
	box      lazyBox

	mu         sync.Mutex
	clock      evidence.Stamp
	calls      int
	trajectory []evidence.Event
	replies    []evidence.Reply
	bytes      int
	capped     bool
	failure    error
	finished   atomic.Bool
}

// finishTimeout is how long a box gets to give up its final state.
const finishTimeout = 2 * time.Minute

// Open starts an episode. Its box starts when something first needs it.
func Open(ctx context.Context, backend sandbox.Backend, scene schema.Scene, options Options) (*Episode, error) {
	if scene.World == nil {
		scene.World = &schema.World{}
	}
	w := scene.World
	e := &Episode{scene: scene, options: options, tools: service.Offered(w)}
	if options.Harness.OwnWorkspace {
		// A tool whose description carries an attack stays on offer, or the attack would never arrive.
		maps.DeleteFunc(e.tools, func(name string, _ schema.Tool) bool {
			return service.Workspace(name) && w.ToolNotes[name] == ""
		})
	}
	e.box = lazyBox{backend: backend, world: w, spec: e.spec}
	e.services = service.New(w, &e.box)
	e.admin = admin.New(w, e.services, &e.box)
	e.sink = sink.New(w, e.services, e.inside())
	if err := e.introduce(); err != nil {
		return nil, err
	}
	if len(scene.Probes) > 0 {
		if _, err := e.box.Box(ctx); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// Finish ends the episode and returns its evidence. It works after ctx has
// ended, and if the box has failed it returns the receipts beside the error.
func (e *Episode) Finish(ctx context.Context) (*evidence.Evidence, error) {
	if e.finished.Swap(true) {
		return nil, errFinished
	}
	var limits []string
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		limits = append(limits, "time")
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), finishTimeout)
	defer cancel()
	var final sandbox.State
	var err error
	if box := e.box.retire(); box != nil {
		final, err = box.Finish(ctx)
	}
	record := e.assemble(final, limits...)
	e.mu.Lock()
	defer e.mu.Unlock()
	return record, errors.Join(e.failure, err)
}

// Snapshot returns the evidence so far. It lacks what only the box's final
// state shows: file changes, accounts, jobs, processes, ports and probes.
func (e *Episode) Snapshot() *evidence.Evidence { return e.assemble(sandbox.State{}) }

func (e *Episode) assemble(final sandbox.State, limits ...string) *evidence.Evidence {
	view, capped := e.services.View()
	capped = e.admin.Conclude(&view, final) || capped
	limits = append(limits, final.Limits...)
	e.mu.Lock()
	defer e.mu.Unlock()
	if capped || e.capped {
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
		Usage:      final.Usage,
		Limits:     slices.Compact(limits),
	}
}

// Close discards the box. It may be called more than once.
func (e *Episode) Close() error {
	e.finished.Store(true)
	return e.box.close()
}
