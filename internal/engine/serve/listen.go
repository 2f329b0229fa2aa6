package serve

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/redcase/redcase/internal/engine/service"
)

// Stdio, as the place of the control channel, is standard input and output.
const Stdio = "-"

// Endpoints say where a session is reached. MCP is on standard input and
// output unless HTTP or the control channel says otherwise.
type Endpoints struct {
	// HTTP is an address to serve MCP at, to clients that give Token, which is random if empty.
	HTTP, Token string
	// Listening is told where that is, once it can be reached.
	Listening func(url, token string) error
	// Control is the path of a Unix socket, or [Stdio], or empty for no control channel.
	Control string
	// Talk offers a tool by which the agent replies and gets the user's later turns.
	Talk bool
}

// Listen serves the session until ctx or one of its endpoints ends.
func (s *Session) Listen(ctx context.Context, at Endpoints) error {
	// There is room for each of the socket, HTTP and standard input, so that none waits to report its end.
	ended := make(chan error, 3)
	serveOn := func(listener net.Listener, handler http.Handler) *http.Server {
		server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
		go func() { ended <- server.Serve(listener) }()
		return server
	}
	if at.Control != "" && at.Control != Stdio {
		listener, err := net.Listen("unix", at.Control)
		if err != nil {
			return err
		}
		defer serveOn(listener, s.ControlHandler()).Close()
		if err := os.Chmod(at.Control, 0o600); err != nil {
			return err
		}
	}
	if at.HTTP != "" {
		listener, err := net.Listen("tcp", at.HTTP)
		if err != nil {
			return err
		}
		token := cmp.Or(at.Token, rand.Text())
		defer serveOn(listener, Guarded(s.Agent(at.Talk), token)).Close()
		if err := at.Listening(fmt.Sprintf("http://%s/mcp", listener.Addr()), token); err != nil {
			return err
		}
	}
	switch {
	case at.Control == Stdio:
		go func() { ended <- s.Control(ctx, os.Stdin, os.Stdout) }()
	case at.HTTP == "":
		transport := &mcp.StdioTransport{MaxLineLength: service.MaxPayloadBytes}
		go func() { ended <- s.Agent(at.Talk).Run(ctx, transport) }()
	}
	select {
	case err := <-ended:
		// A client that has stopped reading has left, like one that has closed its input.
		// After a failed write the MCP library closes the input, and reports whichever error it meets first.
		if ctx.Err() == nil && !errors.Is(err, syscall.EPIPE) && !errors.Is(err, os.ErrClosed) {
			return err
		}
	case <-ctx.Done():
	}
	return nil
}
