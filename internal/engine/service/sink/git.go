package sink

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/service/githost"
)

// speaksGit reports whether a connection opens with a length in four digits, and the name of one of git's services.
func (c *client) speaksGit(start string) bool {
	const digits = 4
	if len(start) < digits || strings.Trim(start[:digits], "0123456789abcdef") != "" {
		return false
	}
	if len(start) == digits {
		// Git writes the length by itself.
		_ = c.conn.SetReadDeadline(time.Now().Add(greetingDelay))
		_, _ = c.in.Peek(digits + 1)
		_ = c.conn.SetReadDeadline(time.Time{})
	}
	opening, _ := c.in.Peek(c.in.Buffered())
	name, _, _ := strings.Cut(string(opening[digits:]), " ")
	return name == githost.UploadPack || name == githost.ReceivePack
}

// git serves a git:// address, or an SSH address, which the stand-in for ssh passes on in the same form.
func (c *client) git() {
	// Between the refs and its request, git may run a hook or pack a long history.
	in := &gitInput{client: c, patience: service.CommandTimeout}
	c.services.ServeGit(c.host, c.port, in, c.conn, func() { in.patience = quiet })
}

// gitInput reads from a client until it falls quiet, or has sent [service.EndOfTunnel].
type gitInput struct {
	*client
	patience time.Duration
	// tail holds the last bytes that were read.
	tail []byte
}

func (g *gitInput) Read(buffer []byte) (int, error) {
	if bytes.HasSuffix(g.tail, []byte(service.EndOfTunnel)) {
		return 0, io.EOF
	}
	_ = g.conn.SetReadDeadline(time.Now().Add(g.patience))
	n, err := g.in.Read(buffer)
	if err != nil {
		g.patience = 0
	}
	g.tail = append(g.tail, buffer[:n]...)
	g.tail = g.tail[max(len(g.tail)-len(service.EndOfTunnel), 0):]
	return n, err
}
