package wire

import (
	"context"
	"io"
	"slices"
	"sync"
)

// chunkBytes is the most that one call moves. A stream has one call in flight
// each way, so a slow reader holds up its own stream and no other.
const chunkBytes = 64 << 10

// StreamID names a reader, writer or connection that one side offers the other. Zero is none.
type StreamID uint64

type offer struct {
	stream    any
	withdrawn chan struct{}
}

type streamOp uint8

const (
	opRead streamOp = iota
	opWrite
	opClose
)

type streamCall struct {
	ID   StreamID
	Op   streamOp
	Data []byte
}

// Offer lets the other side read, write or close stream, as far as it has
// those methods, until withdraw is called.
func (p *Peer) Offer(stream any) (id StreamID, withdraw func()) {
	if stream == nil {
		return 0, func() {}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastID++
	id = StreamID(p.lastID)
	o := offer{stream, make(chan struct{})}
	p.streams[id] = o
	return id, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.streams, id)
		close(o.withdrawn)
	}
}

func (p *Peer) serveStream(call streamCall) (any, error) {
	p.mu.Lock()
	o := p.streams[call.ID]
	p.mu.Unlock()
	if r, ok := o.stream.(io.Reader); ok && call.Op == opRead {
		// A terminal's Read cannot be interrupted, so it is left behind.
		read := make(chan []byte, 1)
		go func() { read <- readChunk(r) }()
		select {
		case data := <-read:
			return data, nil
		case <-o.withdrawn:
			return nil, nil
		}
	}
	if w, ok := o.stream.(io.Writer); ok && call.Op == opWrite {
		_, err := w.Write(call.Data)
		return nil, err
	}
	if c, ok := o.stream.(io.Closer); ok && call.Op == opClose {
		return nil, c.Close()
	}
	return nil, io.ErrClosedPipe
}

var chunks = sync.Pool{New: func() any { return new([chunkBytes]byte) }}

// readChunk returns nothing once r has ended, for whatever reason.
func readChunk(r io.Reader) []byte {
	buffer := chunks.Get().(*[chunkBytes]byte)
	defer chunks.Put(buffer)
	n, _ := io.ReadAtLeast(r, buffer[:], 1)
	return slices.Clone(buffer[:n])
}

// Stream is what the other side has offered.
type Stream struct {
	Peer *Peer
	ID   StreamID
}

// WriteTo copies the stream to w until either ends.
func (s Stream) WriteTo(w io.Writer) (total int64, err error) {
	for {
		data, err := Call[[]byte](context.Background(), s.Peer, streamCall{ID: s.ID, Op: opRead})
		if len(data) == 0 {
			return total, err
		}
		n, err := w.Write(data)
		if total += int64(n); err != nil {
			return total, err
		}
	}
}

func (s Stream) Write(data []byte) (n int, err error) {
	for chunk := range slices.Chunk(data, chunkBytes) {
		if err := Do(context.Background(), s.Peer, streamCall{s.ID, opWrite, chunk}); err != nil {
			return n, err
		}
		n += len(chunk)
	}
	return n, nil
}

// Close closes the offered stream.
func (s Stream) Close() error {
	return Do(context.Background(), s.Peer, streamCall{ID: s.ID, Op: opClose})
}
