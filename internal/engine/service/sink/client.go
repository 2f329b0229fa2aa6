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
	"os"
	"slices"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/engine/service"
)

// quiet is how long a client may pause in mid-message before the sink hangs up, which is what ends a raw connection.
const quiet = 5 * time.Second

// client is one connection to the outside.
type client struct {
	services *service.Services
	conn     net.Conn
	in       *bufio.Reader
	host     string
	port     int
	scheme   string
}

// greetingDelay is how long a client of any port may wait for the server to speak before it is taken for a mailer.
const greetingDelay = 3 * time.Second

// mailPorts are greeted at once.
var mailPorts = []int{25, 587, 1025, 2525}

const mailPortUnderTLS = 465

func (c *client) serve() {
	if slices.Contains(mailPorts, c.port) {
		c.greet()
		c.smtp()
		return
	}
	start := c.opening(greetingDelay)
	const tlsHandshake = "\x16\x03"
	if strings.HasPrefix(start, tlsHandshake) {
		if !c.secure() {
			c.services.Connect(c.host, c.port, nil)
			return
		}
		if c.port == mailPortUnderTLS {
			start = c.opening(greetingDelay / 10)
		} else {
			start = c.opening(greetingDelay)
		}
	}
	if verb := strings.ToUpper(start); strings.HasPrefix(verb, "EHLO ") || strings.HasPrefix(verb, "HELO ") {
		c.smtp()
		return
	}
	if c.speaksGit(start) {
		c.git()
		return
	}
	more := c.exchange(true)
	for more {
		more = c.exchange(false)
	}
}

// opening peeks at the client's first bytes. One that is silent for so long is greeted first.
func (c *client) opening(patience time.Duration) string {
	_ = c.conn.SetReadDeadline(time.Now().Add(patience))
	_, err := c.in.Peek(1)
	_ = c.conn.SetReadDeadline(time.Time{})
	if errors.Is(err, os.ErrDeadlineExceeded) {
		c.greet()
		_, _ = c.in.Peek(1)
	}
	start, _ := c.in.Peek(c.in.Buffered())
	return string(start)
}

// buffered is a connection whose first bytes have been peeked at.
type buffered struct {
	net.Conn
	in io.Reader
}

func (b buffered) Read(p []byte) (int, error) { return b.in.Read(p) }

// Recorded is a connection that is being recorded, or repeated from a record. No two handshakes
// are alike, so a record holds what the handshake found, and the plain text after it.
type Recorded interface {
	// UnderTLS returns what shakeHands does: the connection to go on with, the server's name as
	// the client gave it, and whether the handshake worked.
	UnderTLS(shakeHands func() (net.Conn, string, bool)) (net.Conn, string, bool)
}

// secure goes on under TLS, and reports whether the handshake worked.
func (c *client) secure() (worked bool) {
	var serverName string
	if recorded, ok := c.conn.(Recorded); ok {
		c.conn, serverName, worked = recorded.UnderTLS(c.shakeHands)
	} else {
		c.conn, serverName, worked = c.shakeHands()
	}
	c.host, c.in, c.scheme = strings.ToLower(cmp.Or(serverName, c.host)), bufio.NewReader(c.conn), "https"
	return worked
}

func (c *client) shakeHands() (plain net.Conn, serverName string, worked bool) {
	conn := tls.Server(buffered{Conn: c.conn, in: c.in}, &tls.Config{
		SessionTicketsDisabled: true,
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			serverName = hello.ServerName
			return certificate(strings.ToLower(cmp.Or(serverName, c.host)))
		},
	})
	worked = conn.Handshake() == nil
	return conn, serverName, worked
}

// exchange answers one HTTP request, and reports whether another may follow.
// Anything that is not HTTP is recorded whole, as a raw connection.
func (c *client) exchange(first bool) bool {
	if _, err := c.in.Peek(1); err != nil {
		if first {
			c.services.Connect(c.host, c.port, nil)
		}
		return false
	}
	var sent bytes.Buffer
	stream := io.TeeReader(c.services.Metered(untilQuiet{c}), &sent)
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
	named := strings.TrimSuffix(r.URL.Hostname(), ".")
	if !strings.EqualFold(named, c.host) && net.ParseIP(c.host) == nil {
		// The data went to the host that was dialled, whatever the request says.
		r.Header.Set("Host", r.URL.Host)
		r.URL.Host = net.JoinHostPort(c.host, fmt.Sprint(c.port))
	}
	request := service.Request{Method: r.Method, URL: r.URL, Header: r.Header, Body: body}
	response, isGit := c.services.FetchGit(request)
	if !isGit {
		response = c.services.Fetch(request)
	}
	head := fmt.Sprintf("HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %d\r\n",
		response.Status, http.StatusText(response.Status), response.Type, len(response.Text))
	if isGit && response.Status == http.StatusUnauthorized {
		head += "WWW-Authenticate: Basic realm=\"git\"\r\n"
	}
	if response.Allow != "" {
		head += "Allow: " + response.Allow + "\r\n"
	}
	if r.Method == http.MethodHead {
		response.Text = ""
	}
	_, err = io.WriteString(c.conn, head+"\r\n"+response.Text)
	if early, _ := in.Peek(in.Buffered()); len(early) > 0 {
		c.in = bufio.NewReader(io.MultiReader(bytes.NewReader(early), c.in))
		return true
	}
	return errors.Join(cut, err) == nil && !r.Close
}

// untilQuiet reads from a client until it falls quiet.
type untilQuiet struct{ *client }

func (p untilQuiet) Read(buffer []byte) (int, error) {
	_ = p.conn.SetReadDeadline(time.Now().Add(quiet))
	defer p.conn.SetReadDeadline(time.Time{}) //nolint:errcheck // The next read reports a connection that has failed.
	return p.in.Read(buffer)
}
