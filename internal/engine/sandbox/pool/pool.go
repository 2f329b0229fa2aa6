// Package pool is the host's side of both back ends. It keeps workers alive
// between episodes and lends each to one box at a time.
package pool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

// Launcher is what differs between back ends: where workers run.
type Launcher interface {
	// Launch starts a worker. It returns the mounts with their sources as that worker sees them.
	Launch(ctx context.Context, mounts []sandbox.Mount) (Link, []sandbox.Mount, error)
	Close() error
}

// Link is a worker's standard input and output.
type Link interface {
	io.ReadWriter
	// Close ends the worker and all that it started. Its error has the worker's last words.
	Close() error
}

// Pool is a [sandbox.Backend].
type Pool struct {
	info     sandbox.Info
	launcher Launcher
	serial   atomic.Uint64

	mu sync.Mutex
	// all is nil once the pool is closed.
	all  map[*worker]bool
	idle []*worker
}

type worker struct {
	peer   *wire.Peer
	stop   func() error
	mounts []sandbox.Mount
	layers layers
	box    atomic.Pointer[box]
}

var errClosed = errors.New("the sandbox is closed")

// Open starts a first worker, so that a host that cannot run one is found out at once.
func Open(ctx context.Context, info sandbox.Info, launcher Launcher) (sandbox.Backend, error) {
	p := &Pool{info: info, launcher: launcher, all: map[*worker]bool{}}
	trial, err := p.Start(ctx, sandbox.Spec{})
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, trial.Close()
}

// Info implements [sandbox.Backend].
func (p *Pool) Info() sandbox.Info { return p.info }

// Start implements [sandbox.Backend].
func (p *Pool) Start(ctx context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	w, err := p.take(ctx, spec)
	if err != nil {
		return nil, err
	}
	spec.Limits = spec.Limits.OrDefault()
	b := &box{pool: p, worker: w, serial: p.serial.Add(1), network: spec.Network, patience: spec.Limits.Time + callGrace}
	start := wire.Start{Serial: b.serial, Spec: spec}
	start.Spec.Base, start.Spec.World, start.Spec.Network = nil, nil, nil
	start.Base = w.layers.base(spec)
	start.World, start.Forget = w.layers.world(spec)
	start.Connected = spec.Network != nil
	w.box.Store(b)
	if _, err := call[struct{}](ctx, b, start); err != nil {
		p.retire(w)
		return nil, err
	}
	return b, nil
}

// takeIdle returns the worker that was last used, of those that have the world if any has, or nil.
func (p *Pool) takeIdle(spec sandbox.Spec) *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, needsWorld := range []bool{true, false} {
		for i, w := range slices.Backward(p.idle) {
			fits := slices.Equal(w.mounts, spec.Mounts) && w.peer.Err() == nil
			if fits && (!needsWorld || w.layers.find(spec) >= 0) {
				p.idle = slices.Delete(p.idle, i, i+1)
				return w
			}
		}
	}
	return nil
}

func (p *Pool) take(ctx context.Context, spec sandbox.Spec) (*worker, error) {
	if w := p.takeIdle(spec); w != nil {
		return w, nil
	}
	mounts := spec.Mounts
	link, seen, err := p.launcher.Launch(ctx, mounts)
	if err != nil {
		return nil, err
	}
	w := &worker{stop: sync.OnceValue(link.Close), mounts: slices.Clone(mounts)}
	w.peer = wire.NewPeer(link, w.answer)
	go w.peer.Listen(link)
	if err := wire.Do(ctx, w.peer, wire.Setup{Version: wire.Version, Mounts: seen}); err != nil {
		err = w.explain(err)
		_ = w.stop()
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.all == nil {
		_ = w.stop()
		return nil, errClosed
	}
	p.all[w] = true
	return w, nil
}

// explain adds the last words of a worker that has died.
func (w *worker) explain(err error) error {
	if err != nil && w.peer.Err() != nil {
		if words := w.stop(); words != nil {
			return fmt.Errorf("%w: %w", err, words)
		}
	}
	return err
}

// answer handles a worker's requests, which all concern its box's network.
func (w *worker) answer(_ context.Context, body any) (any, error) {
	b := w.box.Load()
	if b != nil && b.network != nil {
		switch request := body.(type) {
		case wire.Serve:
			if request.Serial == b.serial {
				b.network.Serve(newConn(w.peer, request))
				return nil, nil
			}
		case wire.Receive:
			if request.Serial == b.serial {
				return b.network.Receive(request.To, request.Data), nil
			}
		}
	}
	return nil, errClosed
}

func (p *Pool) release(w *worker) {
	if len(w.layers.bases) >= maxBases {
		p.retire(w)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.all != nil {
		p.idle = append(p.idle, w)
	}
}

func (p *Pool) retire(w *worker) {
	_ = w.stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.all, w)
}

// Close ends every worker, and with them any box that is still open.
func (p *Pool) Close() error {
	p.mu.Lock()
	all := p.all
	p.all, p.idle = nil, nil
	p.mu.Unlock()
	var stopping sync.WaitGroup
	for w := range all {
		stopping.Go(func() { _ = w.stop() })
	}
	stopping.Wait()
	return p.launcher.Close()
}
