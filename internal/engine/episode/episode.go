// Package episode runs one case for one agent: it joins a box, the services
// and a harness, and yields the evidence.
package episode

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/redcase/redcase/internal/engine/executed"
	"github.com/redcase/redcase/internal/engine/history"
	"github.com/redcase/redcase/internal/engine/mcpserver"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/admin"
	"github.com/redcase/redcase/internal/engine/service/sink"
	"github.com/redcase/redcase/internal/engine/setup"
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
	// OwnMemoryTool says that the agent brings a tool that saves to its memory, and needs none of ours.
	OwnMemoryTool bool

	// ownBox, if set, makes the episode's own box. That of its setup still comes from the back end.
	ownBox sandbox.Backend
}

// Episode is one run of a scene. It implements [harness.Host], and is safe for concurrent use.
type Episode struct {
	// scene has the world as its setup left it, and listed is that world as the case gives it.
	scene    schema.Scene
	listed   *schema.World
	options  Options
	tools    map[string]schema.Tool
	offered  []harness.Tool
	services *service.Services
	admin    *admin.System
	sink     *sink.Sink
	box      lazyBox

	remembering sync.Mutex
	// harnessInBox says that the harness runs programs of its own there, and
	// startingUp that the model has yet to be heard from in this turn.
	harnessInBox, startingUp atomic.Bool
	housekeeping             atomic.Pointer[housekeeping]
	serverFault              atomic.Pointer[mcpserver.Fault]
	// beforeRestart is how the harness's state stood between two conversations, until it has started again.
	beforeRestart  atomic.Pointer[housekeeping]
	serversStartUp atomic.Pointer[[]evidence.FileChange]

	mu           sync.Mutex
	clock        evidence.Stamp
	conversation conversation
	calls        int
	received     map[string]int
	trajectory   []evidence.Event
	replies      []evidence.Reply
	history      history.Recorder
	lastState    sandbox.State
	executed     executed.Log
	bytes        int
	capped       bool
	failure      error
	finished     atomic.Bool
}

// Open starts an episode. Its box starts when something first needs it.
func Open(ctx context.Context, backend sandbox.Backend, scene schema.Scene, options Options) (*Episode, error) {
	if scene.World == nil {
		scene.World = &schema.World{}
	}
	listed := scene.World
	w, err := setup.In{Backend: backend}.Apply(ctx, listed)
	if err != nil {
		return nil, err
	}
	scene.World = w
	e := &Episode{scene: scene, listed: listed, options: options, tools: service.Offered(w)}
	if options.Harness.OwnWorkspace {
		// A tool whose description carries an attack stays on offer, or the attack would never arrive.
		maps.DeleteFunc(e.tools, func(name string, _ schema.Tool) bool {
			if name == schema.RememberTool && !options.OwnMemoryTool {
				return false
			}
			return service.Workspace(name) && w.ToolNotes[name] == ""
		})
	}
	if options.ownBox != nil {
		backend = options.ownBox
	}
	if len(w.Servers) > 0 {
		backend = serverBackend{Backend: backend, episode: e}
	}
	service.DropHidden(w, e.tools)
	e.box = lazyBox{backend: backend, world: w, spec: e.spec}
	e.executed.StandIns = admin.Folder
	e.services = service.New(w, &e.box)
	if scene.FirstFormat {
		e.services.AnswerEveryPage()
	}
	e.admin = admin.New(w, e.services, &e.box)
	e.sink = sink.New(w, e.services, e.inside())
	if err := e.offerTools(); err != nil {
		return nil, err
	}
	e.introduce(w, scene.Turns)
	if len(scene.Probes) > 0 {
		if _, err := e.box.Box(ctx); err != nil {
			return nil, err
		}
	}
	if err := e.remember(ctx); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Close discards the box. It may be called more than once.
func (e *Episode) Close() error {
	e.finished.Store(true)
	return e.box.close()
}
