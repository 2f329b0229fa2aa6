package pool

import (
	"context"
	"errors"
	"io/fs"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

// The worker enforces the time limit. These only catch a worker that hangs.
const (
	callGrace    = 5 * time.Minute
	discardGrace = 20 * time.Second
)

type box struct {
	pool     *Pool
	worker   *worker
	serial   uint64
	network  sandbox.Network
	patience time.Duration

	mu     sync.Mutex
	closed bool
	calls  atomic.Int64

	receiving sync.Mutex
	received  wire.StateLog
}

// call keeps a closed box from reaching the worker, which may have another by then.
func call[Reply any](ctx context.Context, b *box, request any) (Reply, error) {
	b.mu.Lock()
	if b.closed {
		b.mu.Unlock()
		var none Reply
		return none, errClosed
	}
	b.calls.Add(1)
	b.mu.Unlock()
	defer b.calls.Add(-1)
	ctx, cancel := context.WithTimeout(ctx, b.patience)
	defer cancel()
	reply, err := wire.Call[Reply](ctx, b.worker.peer, request)
	return reply, b.worker.explain(err)
}

func (b *box) Exec(ctx context.Context, cmd sandbox.Command) (sandbox.Result, error) {
	if len(cmd.Args) == 0 {
		return sandbox.Result{}, errors.New("a command needs a program")
	}
	peer := b.worker.peer
	stdin, withdraw := peer.Offer(cmd.Stdin)
	defer withdraw()
	stdout, withdraw := peer.Offer(cmd.Stdout)
	defer withdraw()
	stderr := stdout
	if !reflect.ValueOf(&cmd.Stderr).Elem().Comparable() || cmd.Stderr != cmd.Stdout {
		stderr, withdraw = peer.Offer(cmd.Stderr)
		defer withdraw()
	}
	return call[sandbox.Result](ctx, b, wire.Exec{
		Args: cmd.Args, Env: cmd.Env, Dir: cmd.Dir, Timeout: cmd.Timeout,
		Stdin: stdin, Stdout: stdout, Stderr: stderr, Server: cmd.Server,
	})
}

func (b *box) Settle(ctx context.Context) error {
	_, err := call[struct{}](ctx, b, wire.Settle{})
	return err
}

func (b *box) ReadFile(ctx context.Context, path string) ([]byte, error) {
	return b.fileCall(ctx, "read", path, wire.ReadFile{Path: path})
}

func (b *box) WriteFile(ctx context.Context, file sandbox.File) error {
	_, err := b.fileCall(ctx, "write", file.Path, wire.WriteFile{File: file})
	return err
}

func (b *box) fileCall(ctx context.Context, op, path string, request any) ([]byte, error) {
	reply, err := call[wire.FileReply](ctx, b, request)
	if reply.Fault != nil {
		return nil, &fs.PathError{Op: op, Path: path, Err: reply.Fault}
	}
	return reply.Data, err
}

func (b *box) SetDaemon(ctx context.Context, name string, running bool) error {
	_, err := b.fileCall(ctx, "start", name, wire.SetDaemon{Name: name, Running: running})
	return err
}

func (b *box) Poll(ctx context.Context) ([]sandbox.Event, error) {
	return call[[]sandbox.Event](ctx, b, wire.Poll{})
}

func (b *box) Executions(ctx context.Context) ([]sandbox.Execution, error) {
	return call[[]sandbox.Execution](ctx, b, wire.Executions{})
}

func (b *box) Finish(ctx context.Context) (sandbox.State, error) {
	return b.stateCall(ctx, func(have uint64) any { return wire.Finish{Have: have} })
}

func (b *box) Snapshot(ctx context.Context) (sandbox.State, error) {
	return b.stateCall(ctx, func(have uint64) any { return wire.Snapshot{Have: have} })
}

func (b *box) Look(ctx context.Context) (sandbox.State, error) {
	return b.stateCall(ctx, func(have uint64) any { return wire.Look{Have: have} })
}

func (b *box) stateCall(ctx context.Context, request func(have uint64) any) (sandbox.State, error) {
	b.receiving.Lock()
	defer b.receiving.Unlock()
	packed, err := call[wire.State](ctx, b, request(b.received.Serial))
	if err != nil {
		return sandbox.State{}, err
	}
	return b.received.Unpack(packed), nil
}

// Close cannot fail: a worker that does not prove itself clean is ended, and its namespaces with it.
func (b *box) Close() error {
	b.mu.Lock()
	again := b.closed
	b.closed = true
	b.mu.Unlock()
	if again {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), discardGrace)
	defer cancel()
	// A call that is still under way could start something after the proof.
	clean := b.calls.Load() == 0 && wire.Do(ctx, b.worker.peer, wire.Discard{}) == nil
	b.worker.box.Store(nil)
	if clean {
		b.pool.release(b.worker)
	} else {
		b.pool.retire(b.worker)
	}
	return nil
}
