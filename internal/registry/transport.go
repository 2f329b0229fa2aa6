package registry

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"
)

// Limits on time. Tests shorten them.
var (
	connectLimit = 10 * time.Second
	// stallLimit ends a connection on which nothing moves.
	stallLimit = time.Minute
	// transferLimit ends a push or pull that only trickles.
	transferLimit = 2 * time.Hour
)

func newTransport() *http.Transport {
	dialer := net.Dialer{Timeout: connectLimit}
	return &http.Transport{
		Proxy:              http.ProxyFromEnvironment,
		DisableCompression: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := dialer.DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return watchedConn{Conn: conn, limit: stallLimit}, nil
		},
	}
}

// watchedConn fails when it has been still for too long. Writing also extends the deadline
// of a read, since the read of an answer waits all through an upload.
type watchedConn struct {
	net.Conn
	limit time.Duration
}

func (c watchedConn) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.limit)) // It fails only where the read will.
	return c.Conn.Read(p)
}

func (c watchedConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.limit))
	return c.Conn.Write(p)
}

// guard sees every request, redirects and those for tokens included. It is for one goroutine at a time.
type guard struct {
	next http.RoundTripper
	// host is the registry's.
	host string
	// sharesLogin reports whether the user has stored the registry's login for another host too.
	sharesLogin func(ctx context.Context, host string) bool

	// answered says that some request got an answer, of whatever status.
	answered bool
	// withheldFrom is a token service that was not given the login.
	withheldFrom string
}

// tokenServices has the registries whose logins are by definition for another host.
var tokenServices = map[string]string{"registry-1.docker.io": "auth.docker.io"}

func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	allowed, err := g.admit(request)
	if err != nil {
		if request.Body != nil {
			request.Body.Close()
		}
		return nil, err
	}
	response, err := g.next.RoundTrip(allowed)
	if err == nil {
		g.answered = true
	}
	return response, err
}

// admit returns a request as it may be sent.
func (g *guard) admit(request *http.Request) (*http.Request, error) {
	target := request.URL.Host
	if request.URL.Scheme != "https" && (!isLoopback(g.host) || !isLoopback(target)) {
		return nil, fmt.Errorf("the registry points to %s over plain HTTP, which is for loopback only", target)
	}
	loginInHeader := request.Header.Get("Authorization") != ""
	loginInBody := request.Header.Get("Content-Type") == "application/x-www-form-urlencoded"
	if !loginInHeader && !loginInBody || g.mayHaveLogin(request.Context(), target) {
		return request, nil
	}
	g.withheldFrom = target
	if loginInBody {
		return nil, errLoginWithheld
	}
	// What is public needs no login.
	anonymous := request.Clone(request.Context())
	anonymous.Header.Del("Authorization")
	return anonymous, nil
}

func (g *guard) mayHaveLogin(ctx context.Context, target string) bool {
	return hostname(target) == hostname(g.host) || tokenServices[g.host] == target || g.sharesLogin(ctx, target)
}
