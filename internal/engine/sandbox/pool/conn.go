package pool

import (
	"net"
	"sync"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

// conn is a connection that a worker accepted. Reads come through a pipe, which
// gives them deadlines. A write has none, and ends at the latest with the box.
type conn struct {
	net.Conn
	stream        wire.Stream
	local, remote net.Addr
	closing       sync.Once
}

func newConn(peer *wire.Peer, request wire.Serve) net.Conn {
	ours, theirs := net.Pipe()
	c := &conn{
		Conn:   ours,
		stream: wire.Stream{Peer: peer, ID: request.Conn},
		local:  net.TCPAddrFromAddrPort(request.Local),
		remote: net.TCPAddrFromAddrPort(request.Remote),
	}
	go func() {
		defer theirs.Close()
		_, _ = c.stream.WriteTo(theirs)
	}()
	return c
}

func (c *conn) Write(data []byte) (int, error)   { return c.stream.Write(data) }
func (c *conn) LocalAddr() net.Addr              { return c.local }
func (c *conn) RemoteAddr() net.Addr             { return c.remote }
func (c *conn) SetWriteDeadline(time.Time) error { return nil }

func (c *conn) Close() error {
	c.closing.Do(func() {
		c.Conn.Close()
		c.stream.Close()
	})
	return nil
}
