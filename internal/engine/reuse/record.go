package reuse

import (
	"bytes"
	"errors"
	"net"
	"net/netip"
	"os"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// traffic is all that passed between a box and the host during one operation.
type traffic struct {
	exchanges []*exchange
	// inner are the operations that the services asked of the box meanwhile.
	inner []innerOperation
	// tangled says that it cannot be repeated one exchange after another, as when two connections took turns.
	tangled bool
}

type innerOperation struct {
	key string
	answer
}

// exchange is a connection, or a datagram with its reply.
type exchange struct {
	// A connection has local and remote, and a datagram has to.
	local, remote net.Addr
	to            netip.AddrPort
	// sent is what the box sent, as the host read it, and answered all that the host wrote.
	sent     []chunk
	answered []byte
	// secured is set if the connection went on under TLS. What follows the handshake is kept as plain text.
	secured *handshake
}

// chunk is what one read gave. With no data, it is the end of the input.
type chunk struct {
	data []byte
	// after is how many bytes the host had written by then.
	after int
}

type handshake struct {
	serverName string
	worked     bool
}

func (t *traffic) repeatable() bool { return !t.tangled }

func (t *traffic) size() (size int) {
	for _, e := range t.exchanges {
		size += recordBytes + len(e.answered)
		for _, c := range e.sent {
			size += len(c.data)
		}
	}
	for _, op := range t.inner {
		size += recordBytes + len(op.key) + op.size()
	}
	return size
}

// maxTrafficBytes caps the traffic that is kept of one operation.
const maxTrafficBytes = 4 << 20

// recorder gathers the traffic of one operation.
type recorder struct {
	mu      sync.Mutex
	traffic traffic
	bytes   int
	// open counts the exchanges that the host is still handling.
	open  int
	ended bool
}

// note runs a change to the record, which adds some bytes of an exchange to it.
func (r *recorder) note(e *exchange, size int, change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended {
		return
	}
	r.bytes += size
	overtaken := e != nil && size > 0 && e != r.traffic.exchanges[len(r.traffic.exchanges)-1]
	r.traffic.tangled = r.traffic.tangled || overtaken || r.bytes > maxTrafficBytes
	if !r.traffic.tangled {
		change()
	}
}

func (r *recorder) tangle() { r.note(nil, 0, func() { r.traffic.tangled = true }) }

// begin adds an exchange, and returns what to call when it is over.
func (r *recorder) begin(e *exchange) (over func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.traffic.exchanges = append(r.traffic.exchanges, e)
	r.open++
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.open--
	}
}

// end returns the traffic, and whether every exchange is over.
func (r *recorder) end() (*traffic, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ended = true
	if r.traffic.tangled {
		return &traffic{tangled: true}, r.open == 0
	}
	return new(r.traffic), r.open == 0
}

// inner plays an operation that a service asks for.
func (r *recorder) inner(op operation, started sandbox.Box) answer {
	a := op.play(started)
	if !a.lasting() {
		r.tangle()
	}
	r.note(nil, len(op.key)+a.size(), func() { r.traffic.inner = append(r.traffic.inner, innerOperation{op.key, a}) })
	return a
}

// tap is the network of a real box. It records while an operation is under way.
type tap struct{ box *box }

func (t tap) Serve(conn net.Conn) {
	if r, _ := t.box.underWay(); r != nil {
		e := &exchange{local: conn.LocalAddr(), remote: conn.RemoteAddr()}
		defer r.begin(e)()
		conn = &tappedConn{Conn: conn, recorder: r, exchange: e}
	}
	t.box.spec.Network.Serve(conn)
}

func (t tap) Receive(to netip.AddrPort, data []byte) []byte {
	r, _ := t.box.underWay()
	if r == nil {
		return t.box.spec.Network.Receive(to, data)
	}
	e := &exchange{to: to, sent: []chunk{{data: bytes.Clone(data)}}}
	defer r.begin(e)()
	reply := t.box.spec.Network.Receive(to, data)
	r.note(e, len(data)+len(reply), func() { e.answered = bytes.Clone(reply) })
	return reply
}

// tappedConn records what passes through a connection.
type tappedConn struct {
	net.Conn
	recorder *recorder
	exchange *exchange
	// encrypted says that another tappedConn has the plain text.
	encrypted bool
}

func (c *tappedConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	if c.encrypted {
		return n, err
	}
	e := c.exchange
	c.recorder.note(e, n, func() {
		if n > 0 {
			e.sent = append(e.sent, chunk{data: bytes.Clone(buffer[:n]), after: len(e.answered)})
		}
		if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			e.sent = append(e.sent, chunk{after: len(e.answered)})
		}
	})
	return n, err
}

func (c *tappedConn) Write(data []byte) (int, error) {
	if c.encrypted {
		return c.Conn.Write(data)
	}
	e := c.exchange
	c.recorder.note(e, len(data), func() { e.answered = append(e.answered, data...) })
	n, err := c.Conn.Write(data)
	if err != nil {
		c.recorder.tangle()
	}
	return n, err
}

// UnderTLS implements sink.Recorded.
func (c *tappedConn) UnderTLS(shakeHands func() (net.Conn, string, bool)) (net.Conn, string, bool) {
	c.encrypted = true
	plain, serverName, worked := shakeHands()
	if c.exchange.secured != nil {
		c.recorder.tangle()
	}
	c.recorder.note(c.exchange, 1, func() { c.exchange.secured = &handshake{serverName: serverName, worked: worked} })
	return &tappedConn{Conn: plain, recorder: c.recorder, exchange: c.exchange}, serverName, worked
}
