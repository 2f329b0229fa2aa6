// Package wire is the protocol between redcase and a sandbox worker: calls in
// both directions over one byte stream, which is all that a container offers.
package wire

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// cancelGrace is how long a cancelled call may take before its peer counts as hung.
const cancelGrace = 10 * time.Second

// maxIdle is how many goroutines may wait for a call to answer.
const maxIdle = 2

type kind uint8

const (
	request kind = iota
	reply
	cancel
)

type envelope struct {
	ID   uint64
	Kind kind
	Body any
	Err  string
}

// Handler answers one call. None waits for another to end.
type Handler func(ctx context.Context, body any) (any, error)

// Peer is one end of a connection.
type Peer struct {
	handle Handler
	ctx    context.Context
	fail   context.CancelCauseFunc

	// work reaches the goroutines that have answered a call and wait for another. idle counts them.
	work chan func()
	idle atomic.Int32

	sending sync.Mutex
	out     *bufio.Writer
	encoder *gob.Encoder

	mu      sync.Mutex
	lastID  uint64
	waiting map[uint64]chan envelope
	serving map[uint64]context.CancelFunc
	streams map[StreamID]offer
}

// NewPeer returns a peer that writes to w. It hears nothing until [Peer.Listen] is called.
func NewPeer(w io.Writer, handle Handler) *Peer {
	registerMessages()
	p := &Peer{
		handle:  handle,
		work:    make(chan func()),
		out:     bufio.NewWriterSize(w, chunkBytes),
		waiting: map[uint64]chan envelope{},
		serving: map[uint64]context.CancelFunc{},
		streams: map[StreamID]offer{},
	}
	p.encoder = gob.NewEncoder(p.out)
	p.ctx, p.fail = context.WithCancelCause(context.Background())
	return p
}

// Listen dispatches what arrives on r, until it ends.
func (p *Peer) Listen(r io.Reader) {
	decoder := gob.NewDecoder(bufio.NewReaderSize(r, chunkBytes))
	for {
		var e envelope
		if err := decoder.Decode(&e); err != nil {
			p.fail(fmt.Errorf("the sandbox's worker has gone: %w", err))
			return
		}
		p.dispatch(e)
	}
}

// Err says why the connection is broken, or nil if it is not.
func (p *Peer) Err() error { return context.Cause(p.ctx) }

func (p *Peer) dispatch(e envelope) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e.Kind {
	case reply:
		if waiter, ok := p.waiting[e.ID]; ok {
			delete(p.waiting, e.ID)
			waiter <- e
		}
	case cancel:
		if stop, ok := p.serving[e.ID]; ok {
			stop()
		}
	case request:
		ctx, stop := context.WithCancel(p.ctx)
		p.serving[e.ID] = stop
		answer := func() { p.serve(ctx, e) }
		select {
		case p.work <- answer:
		default:
			go p.keepServing(answer)
		}
	}
}

// keepServing stays for later calls, since a new goroutine would have to grow its stack again.
func (p *Peer) keepServing(answer func()) {
	for {
		answer()
		if p.idle.Add(1) > maxIdle {
			p.idle.Add(-1)
			return
		}
		select {
		case answer = <-p.work:
			p.idle.Add(-1)
		case <-p.ctx.Done():
			return
		}
	}
}

func (p *Peer) serve(ctx context.Context, e envelope) {
	answer := envelope{ID: e.ID, Kind: reply}
	var err error
	if call, ok := e.Body.(streamCall); ok {
		answer.Body, err = p.serveStream(call)
	} else {
		answer.Body, err = p.handle(ctx, e.Body)
	}
	if err != nil {
		answer.Body, answer.Err = nil, err.Error()
	}
	p.send(answer)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.serving[e.ID]()
	delete(p.serving, e.ID)
}

func (p *Peer) send(e envelope) {
	p.sending.Lock()
	defer p.sending.Unlock()
	if err := errors.Join(p.encoder.Encode(e), p.out.Flush()); err != nil {
		p.fail(fmt.Errorf("the sandbox's worker has gone: %w", err))
	}
}

// Call sends a request and waits for its answer. If ctx ends first, the other
// side is told to stop, and has done so by the time Call returns.
func Call[Reply any](ctx context.Context, p *Peer, body any) (Reply, error) {
	var none Reply
	if err := ctx.Err(); err != nil {
		return none, err
	}
	answered := make(chan envelope, 1)
	p.mu.Lock()
	p.lastID++
	id := p.lastID
	p.waiting[id] = answered
	p.mu.Unlock()
	p.send(envelope{ID: id, Body: body})
	select {
	case e := <-answered:
		if e.Err != "" {
			return none, errors.New(e.Err)
		}
		result, _ := e.Body.(Reply)
		return result, nil
	case <-p.ctx.Done():
		return none, p.Err()
	case <-ctx.Done():
	}
	p.send(envelope{ID: id, Kind: cancel})
	select {
	case <-answered:
	case <-p.ctx.Done():
	case <-time.After(cancelGrace):
		p.fail(errors.New("the sandbox's worker does not answer"))
	}
	return none, ctx.Err()
}

// Do is [Call] for a request that has no answer but success.
func Do(ctx context.Context, p *Peer, body any) error {
	_, err := Call[struct{}](ctx, p, body)
	return err
}
