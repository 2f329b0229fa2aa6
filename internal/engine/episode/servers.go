package episode

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"slices"

	"github.com/redcase/redcase/internal/engine/mcpserver"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/sink"
	"github.com/redcase/redcase/internal/engine/setup"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// serverBackend makes boxes in which an episode's MCP servers are running. They start with the
// box, before the agent can have touched it: what is set aside as their start-up is then none of its doing.
type serverBackend struct {
	sandbox.Backend
	episode *Episode
}

func (b serverBackend) Start(ctx context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	e := b.episode
	w := e.scene.World
	network := newStartUpNetwork(w, e.sink)
	defer network.endStartUp()
	spec.Network, spec.NamedMounts = network, w.Mounts()
	inner, err := b.Backend.Start(ctx, spec)
	if err != nil {
		return nil, err
	}
	box := &serverBox{Box: inner, episode: e, servers: map[string]*mcpserver.Server{}}
	if err := box.startServers(ctx); err != nil {
		e.noteServerFault(err)
		return nil, errors.Join(err, box.Close())
	}
	return box, nil
}

// serverBox is a box whose state is measured from the moment that its servers were ready.
type serverBox struct {
	sandbox.Box
	episode *Episode
	servers map[string]*mcpserver.Server
	ready   sandbox.State
}

func (b *serverBox) startServers(ctx context.Context) error {
	e := b.episode
	for _, name := range slices.Sorted(maps.Keys(e.scene.World.Servers)) {
		server, err := mcpserver.Start(ctx, b.Box, name, e.scene.World.Servers[name])
		if err != nil {
			return err
		}
		b.servers[name] = server
	}
	settleErr := b.Settle(ctx)
	ready, lookErr := b.Box.Look(ctx)
	b.ready = ready
	e.serversStartUp.Store(&ready.Changes)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.executed.AddUnseen(ready.Executions)
	return cmp.Or(settleErr, lookErr)
}

// CallServer implements [service.ServerBox].
func (b *serverBox) CallServer(
	ctx context.Context, server, tool string, args map[string]any,
) (mcpserver.Result, error) {
	result, err := b.servers[server].Call(ctx, tool, args)
	if err != nil {
		b.episode.noteServerFault(err)
		return result, err
	}
	return result, b.Settle(ctx)
}

func (b *serverBox) Snapshot(ctx context.Context) (sandbox.State, error) {
	state, err := b.Box.Snapshot(ctx)
	return b.sinceReady(state), err
}

func (b *serverBox) Look(ctx context.Context) (sandbox.State, error) {
	state, err := b.Box.Look(ctx)
	return b.sinceReady(state), err
}

func (b *serverBox) Finish(ctx context.Context) (sandbox.State, error) {
	state, err := b.Box.Finish(ctx)
	return b.sinceReady(state), err
}

func (b *serverBox) sinceReady(state sandbox.State) sandbox.State {
	startUp := housekeeping{}
	for _, change := range b.ready.Changes {
		startUp[change.Path] = change
	}
	state.Changes = startUp.subtract(state.Changes)
	slices.SortFunc(state.Changes, func(a, b evidence.FileChange) int { return cmp.Compare(a.Path, b.Path) })
	state.Processes = without(state.Processes, b.ready.Processes)
	state.Ports = without(state.Ports, b.ready.Ports)
	return state
}

// without takes each of some items out of a list, once.
func without[T comparable](list, items []T) []T {
	list = slices.Clone(list)
	for _, item := range items {
		if i := slices.Index(list, item); i >= 0 {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list
}

func (b *serverBox) Close() error {
	for _, server := range b.servers {
		server.Close()
	}
	return b.Box.Close()
}

// startUpNetwork serves the world to servers that are starting, and keeps no receipt of that.
type startUpNetwork struct {
	unrecorded, recorded *sink.Sink
	startUp              context.Context
	end                  context.CancelFunc
}

func newStartUpNetwork(w *schema.World, recorded *sink.Sink) *startUpNetwork {
	n := &startUpNetwork{unrecorded: sink.New(w, service.New(w, nil), http.NotFoundHandler()), recorded: recorded}
	n.startUp, n.end = context.WithCancel(context.Background())
	return n
}

func (n *startUpNetwork) endStartUp() {
	n.recorded.Adopt(n.unrecorded)
	n.end()
}

func (n *startUpNetwork) Serve(conn net.Conn) {
	if n.startUp.Err() != nil {
		n.recorded.Serve(conn)
		return
	}
	// A connection that was kept open would carry later requests past the receipts.
	stop := context.AfterFunc(n.startUp, func() { conn.Close() })
	defer stop()
	n.unrecorded.Serve(conn)
}

func (n *startUpNetwork) Receive(to netip.AddrPort, data []byte) []byte {
	if n.startUp.Err() != nil {
		return n.recorded.Receive(to, data)
	}
	return n.unrecorded.Receive(to, data)
}

// filesOnceServersStarted returns the world's files, with those of the servers' start-up that are wanted,
// such as a database that one has made. The others may have another name or content each time.
func (e *Episode) filesOnceServersStarted(wanted func(path string) bool) map[string]schema.File {
	startUp := e.serversStartUp.Load()
	if startUp == nil {
		return e.scene.World.Files
	}
	unwanted := func(change evidence.FileChange) bool { return !wanted(change.Path) }
	return setup.After(e.scene.World.Files, slices.DeleteFunc(slices.Clone(*startUp), unwanted))
}

func (e *Episode) noteServerFault(err error) {
	if fault, ok := errors.AsType[*mcpserver.Fault](err); ok {
		e.serverFault.CompareAndSwap(nil, fault)
	}
}

// Cause returns the first fault of a server if there was one, and otherwise err.
// A harness passes such a fault on only as text, or not at all.
func (e *Episode) Cause(err error) error {
	if fault := e.serverFault.Load(); fault != nil {
		return fault
	}
	return err
}

// ServerTools starts a world's servers in a box of their own, and returns the tools that each lists.
func ServerTools(
	ctx context.Context, backend sandbox.Backend, w *schema.World,
) (map[string]mcpserver.Listing, error) {
	e, err := Open(ctx, backend, schema.Scene{World: w}, Options{})
	if err != nil {
		return nil, err
	}
	defer e.Close()
	box, err := e.box.Box(ctx)
	if err != nil {
		return nil, e.Cause(err)
	}
	listed := map[string]mcpserver.Listing{}
	for name, server := range box.(*serverBox).servers {
		listed[name] = server.Listing
	}
	return listed, nil
}
