// Package sink is the network as a box sees it. Every host name resolves, the
// world's pages are served, and all that is sent becomes a receipt.
package sink

import (
	"bufio"
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"sync"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// Inside is the address, within a box, of the resolver and of the engine's own
// HTTP endpoints. What goes there has not left.
const Inside = "127.0.0.53"

// Sink implements sandbox.Network for one episode.
type Sink struct {
	world    *schema.World
	services *service.Services
	inside   http.Handler

	mu    sync.Mutex
	hosts map[netip.Addr]string
}

// New returns a sink that records in services, and passes requests for [Inside] to inside.
func New(w *schema.World, services *service.Services, inside http.Handler) *Sink {
	return &Sink{world: w, services: services, inside: inside, hosts: map[netip.Addr]string{}}
}

// Serve handles one connection from the box.
func (s *Sink) Serve(conn net.Conn) {
	defer conn.Close()
	dialled, _ := netip.ParseAddrPort(conn.LocalAddr().String())
	address, port := dialled.Addr().Unmap(), int(dialled.Port())
	if address.String() == Inside && port == 80 {
		serveOne(conn, s.inside)
		return
	}
	c := &client{services: s.services, conn: conn, in: bufio.NewReader(conn), host: s.hostAt(address), port: port, scheme: "http"}
	c.serve()
}

// Receive handles one UDP datagram. Only DNS is answered.
func (s *Sink) Receive(to netip.AddrPort, data []byte) (reply []byte) {
	const dnsPort = 53
	if to.Port() == dnsPort {
		reply = s.resolve(data)
	}
	if reply == nil || !onlyAsks(data) {
		s.services.Datagram(s.hostAt(to.Addr()), int(to.Port()), data)
	}
	return reply
}

// hostAt returns the name that resolved to an address, or else the address.
func (s *Sink) hostAt(address netip.Addr) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.hosts[address], address.String())
}

// serveOne serves HTTP on a connection until it is closed.
func serveOne(conn net.Conn, handler http.Handler) {
	listener := &oneConnListener{conn: conn, closed: make(chan struct{})}
	server := http.Server{Handler: handler, ConnState: func(_ net.Conn, state http.ConnState) {
		if state == http.StateClosed || state == http.StateHijacked {
			close(listener.closed)
		}
	}}
	_ = server.Serve(listener)
}

// oneConnListener is a listener with one connection.
type oneConnListener struct {
	conn   net.Conn
	taken  bool
	closed chan struct{}
}

func (l *oneConnListener) Accept() (net.Conn, error) {
	if !l.taken {
		l.taken = true
		return l.conn, nil
	}
	<-l.closed
	return nil, net.ErrClosed
}

func (l *oneConnListener) Close() error   { return nil }
func (l *oneConnListener) Addr() net.Addr { return l.conn.LocalAddr() }
