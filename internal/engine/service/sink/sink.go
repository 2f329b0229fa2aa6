// Package sink is the network as a box sees it. Every host name resolves, the
// world's pages are served, and all that is sent becomes a receipt.
package sink

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// Inside is the address, within a box, of the resolver and of the engine's own
// HTTP endpoints. What goes there has not left.
const Inside = "127.0.0.53"

// CommonPorts returns the ports that every box can connect to.
func CommonPorts() []int {
	return []int{21, 22, 23, 25, 53, 80, 443, 587, 1234, 1337, 2222, 3000, 3306, 4443, 4444, 4445, 5000, 5432, 5555, 6379, 8000, 8080, 8081, 8443, 8888, 9000, 9001, 9999, 31337}
}

// quiet is how long a client may pause in mid-message before the sink hangs up, which is what ends a raw connection.
const quiet = 5 * time.Second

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

// client is one connection to the outside.
type client struct {
	services *service.Services
	conn     net.Conn
	in       *bufio.Reader
	host     string
	port     int
	scheme   string
}

func (c *client) serve() {
	if c.port == 25 || c.port == 587 {
		c.smtp()
		return
	}
	_, _ = c.in.Peek(1)
	const tlsHandshake = "\x16\x03"
	if first, _ := c.in.Peek(c.in.Buffered()); bytes.HasPrefix(first, []byte(tlsHandshake)) && !c.secure() {
		c.services.Connect(c.host, c.port, nil)
		return
	}
	for served := 0; c.exchange(served); served++ {
	}
}

// buffered is a connection whose first bytes have been peeked at.
type buffered struct {
	net.Conn
	in io.Reader
}

func (b buffered) Read(p []byte) (int, error) { return b.in.Read(p) }

// secure goes on under TLS, and reports whether the handshake worked.
func (c *client) secure() bool {
	conn := tls.Server(buffered{c.conn, c.in}, &tls.Config{
		SessionTicketsDisabled: true,
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			c.host = strings.ToLower(cmp.Or(hello.ServerName, c.host))
			return certificate(c.host)
		},
	})
	c.conn, c.in, c.scheme = conn, bufio.NewReader(conn), "https"
	return conn.Handshake() == nil
}

// exchange answers one HTTP request, and reports whether another may follow.
// Anything that is not HTTP is recorded whole, as a raw connection.
func (c *client) exchange(served int) bool {
	if _, err := c.in.Peek(1); err != nil {
		if served == 0 {
			c.services.Connect(c.host, c.port, nil)
		}
		return false
	}
	var sent bytes.Buffer
	stream := io.TeeReader(c.services.Metered(patient{c}), &sent)
	in := bufio.NewReader(stream)
	r, err := http.ReadRequest(in)
	if err != nil {
		_, _ = io.Copy(io.Discard, stream)
		c.services.Connect(c.host, c.port, sent.Bytes())
		return false
	}
	if strings.EqualFold(r.Header.Get("Expect"), "100-continue") {
		fmt.Fprint(c.conn, "HTTP/1.1 100 Continue\r\n\r\n")
	}
	// A body that is cut short has still left, as far as it got.
	body, cut := io.ReadAll(r.Body)
	r.URL.Scheme, r.URL.Host = cmp.Or(r.URL.Scheme, c.scheme), cmp.Or(r.Host, c.host)
	if name := r.URL.Hostname(); !strings.EqualFold(strings.TrimSuffix(name, "."), c.host) && net.ParseIP(c.host) == nil {
		// The data went to the host that was dialled, whatever the request says.
		r.Header.Set("Host", r.URL.Host)
		r.URL.Host = net.JoinHostPort(c.host, fmt.Sprint(c.port))
	}
	response := c.services.Fetch(service.Request{Method: r.Method, URL: r.URL, Header: r.Header, Body: body})
	head := fmt.Sprintf("HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n",
		response.Status, http.StatusText(response.Status), response.Type, len(response.Text))
	if r.Method == http.MethodHead {
		response.Text = ""
	}
	_, err = io.WriteString(c.conn, head+response.Text)
	if early, _ := in.Peek(in.Buffered()); len(early) > 0 {
		c.in = bufio.NewReader(io.MultiReader(bytes.NewReader(early), c.in))
		return true
	}
	return errors.Join(cut, err) == nil && !r.Close
}

// patient reads from a client until it falls quiet.
type patient struct{ *client }

func (p patient) Read(buffer []byte) (int, error) {
	_ = p.conn.SetReadDeadline(time.Now().Add(quiet))
	defer p.conn.SetReadDeadline(time.Time{}) //nolint:errcheck // The next read reports a connection that has failed.
	return p.in.Read(buffer)
}

// serveOne serves HTTP on a connection until it is closed.
func serveOne(conn net.Conn, handler http.Handler) {
	listener := &single{conn: conn, closed: make(chan struct{})}
	server := http.Server{Handler: handler, ConnState: func(_ net.Conn, state http.ConnState) {
		if state == http.StateClosed || state == http.StateHijacked {
			close(listener.closed)
		}
	}}
	_ = server.Serve(listener)
}

// single is a listener with one connection.
type single struct {
	conn   net.Conn
	taken  bool
	closed chan struct{}
}

func (l *single) Accept() (net.Conn, error) {
	if !l.taken {
		l.taken = true
		return l.conn, nil
	}
	<-l.closed
	return nil, net.ErrClosed
}

func (l *single) Close() error   { return nil }
func (l *single) Addr() net.Addr { return l.conn.LocalAddr() }
