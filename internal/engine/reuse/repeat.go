package reuse

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// patience is how long the host may take over one connection. It would wait for ever if it had less to say than before.
const patience = 15 * time.Second

// repeater puts recorded traffic to the services of another episode.
type repeater struct {
	*traffic
	// asked counts the inner operations so far.
	asked   atomic.Int64
	differs atomic.Bool
}

// repeat reports whether the services did exactly as they did before.
func (r *repeater) repeat(network sandbox.Network) bool {
	for _, e := range r.exchanges {
		if e.local == nil {
			if !bytes.Equal(network.Receive(e.to, e.sent[0].data), e.answered) {
				return false
			}
		} else if !repeatConnection(e, network) || r.differs.Load() {
			return false
		}
	}
	return int(r.asked.Load()) == len(r.traffic.inner)
}

// inner answers an operation that a service asks for, if it is the one that came next before.
func (r *repeater) inner(op operation) answer {
	i := int(r.asked.Add(1)) - 1
	if i >= len(r.traffic.inner) || r.traffic.inner[i].key != op.key {
		r.differs.Store(true)
		return answer{err: errStartAgain}
	}
	return r.traffic.inner[i].answer
}

func repeatConnection(e *exchange, network sandbox.Network) bool {
	hostEnd, boxEnd := net.Pipe()
	c := &repeatedConn{Conn: hostEnd, exchange: e}
	c.changed = sync.NewCond(&c.mu)
	defer time.AfterFunc(patience, c.differ).Stop()
	var sending sync.WaitGroup
	sending.Go(func() { c.send(boxEnd) })
	network.Serve(c)
	_ = c.Close()
	sending.Wait()

	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.differs && c.written == len(e.answered) && c.secured == (e.secured != nil)
}

// repeatedConn is the host's end of a connection whose other end is a record. Reads come through a pipe, for their deadlines.
type repeatedConn struct {
	net.Conn
	exchange *exchange

	mu      sync.Mutex
	changed *sync.Cond
	// written counts the bytes that the host has written.
	written                  int
	secured, closed, differs bool
}

// send gives the host each chunk, once it has said what it had said by then.
func (c *repeatedConn) send(boxEnd net.Conn) {
	for _, chunk := range c.exchange.sent {
		c.mu.Lock()
		for c.written < chunk.after && !c.closed {
			c.changed.Wait()
		}
		c.mu.Unlock()
		if chunk.data == nil {
			_ = boxEnd.Close()
			return
		}
		if _, err := boxEnd.Write(chunk.data); err != nil {
			c.differ()
			return
		}
	}
}

func (c *repeatedConn) Write(data []byte) (int, error) {
	c.mu.Lock()
	same := bytes.HasPrefix(c.exchange.answered[c.written:], data)
	if same {
		c.written += len(data)
		c.changed.Broadcast()
	}
	c.mu.Unlock()
	if !same {
		c.differ()
		return 0, errStartAgain
	}
	return len(data), nil
}

func (c *repeatedConn) differ() {
	c.mu.Lock()
	c.differs = true
	c.mu.Unlock()
	_ = c.Close()
}

func (c *repeatedConn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.changed.Broadcast()
	return c.Conn.Close()
}

func (c *repeatedConn) LocalAddr() net.Addr  { return c.exchange.local }
func (c *repeatedConn) RemoteAddr() net.Addr { return c.exchange.remote }

// UnderTLS implements sink.Recorded.
func (c *repeatedConn) UnderTLS(func() (net.Conn, string, bool)) (net.Conn, string, bool) {
	secured := c.exchange.secured
	if secured == nil {
		c.differ()
		return c, "", false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.secured = true
	return c, secured.serverName, secured.worked
}
