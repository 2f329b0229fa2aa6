// Package sink is the network as a box sees it. Every host name resolves, the
// world's pages are served, and all that is sent becomes a receipt.
package sink

import (
	"bufio"
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// Inside is the address, within a box, of the resolver and of the engine's own
// HTTP endpoints. What goes there has not left.
const Inside = "127.0.0.53"

// CommonPorts returns the ports that every box can connect to.
func CommonPorts() []int {
	return []int{
		21, 22, 23, 25, 53, 80, 443, 587, 1234, 1337, 2222, 3000, 3306, 4443, 4444, 4445,
		5000, 5432, 5555, 6379, 8000, 8080, 8081, 8443, 8888, 9000, 9001, 9999, 31337,
	}
}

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

// Ports returns the common ports and those in the world's addresses.
func (s *Sink) Ports() []int {
	ports := append(CommonPorts(), service.WebPorts(s.world)...)
	slices.Sort(ports)
	return slices.Compact(ports)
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
	s.mu.Lock()
	host := cmp.Or(s.hosts[address], address.String())
	s.mu.Unlock()
	c := &client{services: s.services, conn: conn, in: bufio.NewReader(conn), host: host, port: port, scheme: "http"}
	c.serve()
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
