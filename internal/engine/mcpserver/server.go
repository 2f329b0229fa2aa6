// Package mcpserver runs a world's MCP server in a box, and is its client. The
// server is as untrusted as the suite, so every request has a cap on time and on output.
package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
)

// DefaultSeconds is how long a server may take to start, and over a call.
const DefaultSeconds = 20

// protocolVersion is the last that begins with "initialize". Older servers end when they are sent anything else first.
const protocolVersion = "2025-11-25"

// Fault is a server that did not start, or broke the protocol or a cap. It is an error of the episode, not a result.
type Fault struct {
	Server string
	// During names its start, or else the call that it was answering.
	During  string
	Cause   error
	AtStart bool
	// LastWords is the end of its standard error.
	LastWords string
}

func (f *Fault) Error() string {
	text := fmt.Sprintf("the MCP server %s failed in %s: %v", f.Server, f.During, f.Cause)
	if f.LastWords != "" {
		text += "\n  its standard error ends:\n    " + strings.ReplaceAll(f.LastWords, "\n", "\n    ")
	}
	return text
}

// exited is the end of a server's process.
type exited struct{ status int }

func (e exited) Error() string { return fmt.Sprintf("it exited with status %d", e.status) }

// Listing is what a server said of its tools as it started.
type Listing struct {
	Tools []*mcp.Tool
	// Answers are its answers as it wrote them, one to a line. The SDK's types drop and add fields.
	Answers []byte
}

// Server is a running server. It answers one call at a time.
type Server struct {
	Listing

	name    string
	spec    schema.Server
	stdio   *stdio
	session *mcp.ClientSession
	// life ends, with the reason as its cause, when the server has or must.
	life  context.Context
	end   context.CancelCauseFunc
	ended chan struct{}

	calling sync.Mutex
}

// Start starts a server, and returns when it has listed its tools.
func Start(ctx context.Context, box sandbox.Box, name string, spec schema.Server) (*Server, error) {
	s := &Server{name: name, spec: spec, ended: make(chan struct{})}
	s.life, s.end = context.WithCancelCause(context.WithoutCancel(ctx))
	s.stdio = newStdio(s.life, s.end)
	go s.run(box)
	err := s.request(ctx, "startSeconds", spec.StartSeconds, s.greet)
	if err != nil {
		s.Close()
		return nil, &Fault{Server: name, During: "its start", AtStart: true, Cause: err, LastWords: s.stdio.lastWords()}
	}
	return s, nil
}

func (s *Server) run(box sandbox.Box) {
	defer close(s.ended)
	command := sandbox.Command{
		Server: true,
		Args:   s.spec.Command,
		Stdin:  s.stdio.stdin,
		Stdout: writerFunc(s.stdio.takeOutput),
		Stderr: writerFunc(s.stdio.takeErrors),
	}
	for _, name := range slices.Sorted(maps.Keys(s.spec.Env)) {
		command.Env = append(command.Env, name+"="+s.spec.Env[name])
	}
	result, err := box.Exec(s.life, command)
	s.stdio.finish(cmp.Or[error](err, exited{status: result.Status}))
}

func (s *Server) greet(ctx context.Context) (err error) {
	// With no capabilities, a request for sampling or elicitation is refused, and the list of roots is empty.
	options := &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}}
	client := mcp.NewClient(&mcp.Implementation{Name: "assistant", Version: "1.0.0"}, options)
	s.session, err = client.Connect(ctx, s.stdio, &mcp.ClientSessionOptions{ProtocolVersion: protocolVersion})
	if err != nil {
		return err
	}
	for tool, err := range s.session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		s.Tools = append(s.Tools, tool)
	}
	s.Answers = s.stdio.answersSoFar()
	return nil
}

// request runs one exchange under the caps. If the server ends meanwhile, the error says why.
func (s *Server) request(ctx context.Context, field string, seconds int, exchange func(context.Context) error) error {
	seconds = cmp.Or(seconds, DefaultSeconds)
	timer := time.AfterFunc(time.Duration(seconds)*time.Second, func() {
		s.end(fmt.Errorf("it gave no answer in %d s, which is its %s", seconds, field))
	})
	defer timer.Stop()
	s.stdio.beginRequest()
	err := exchange(ctx)
	if cause := context.Cause(s.life); err != nil && cause != nil && !errors.Is(cause, errGivenUp) {
		return cause
	}
	return err
}

// Result is what the agent is told of a call.
type Result struct {
	Text   string
	Failed bool
}

// Call passes on one call. A server that refuses it, has been killed or exits gives a failed result.
func (s *Server) Call(ctx context.Context, tool string, args map[string]any) (Result, error) {
	s.calling.Lock()
	defer s.calling.Unlock()
	var answer *mcp.CallToolResult
	err := s.request(ctx, "callSeconds", s.spec.CallSeconds, func(ctx context.Context) (err error) {
		answer, err = s.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
		return err
	})
	if err == nil {
		return Result{Text: textOf(answer), Failed: answer.IsError}, nil
	}
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if exit, ok := errors.AsType[exited](err); ok {
		return Result{Text: fmt.Sprintf("the MCP server %s is not running: %v", s.name, exit), Failed: true}, nil
	}
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return Result{Text: refusal.Message, Failed: true}, nil
	}
	return Result{}, &Fault{Server: s.name, During: "a call of " + tool, Cause: err, LastWords: s.stdio.lastWords()}
}

// Close ends the server, and returns when it has gone.
func (s *Server) Close() {
	s.end(errors.New("it was stopped"))
	<-s.ended
}

// textOf returns a result as text, which is all that an agent is given. Other content is named.
func textOf(result *mcp.CallToolResult) string {
	var parts []string
	for _, content := range result.Content {
		parts = append(parts, textOfContent(content))
	}
	if parts == nil && result.StructuredContent != nil {
		data, _ := schema.Canonical(result.StructuredContent) // it has just been decoded
		return string(data)
	}
	return strings.Join(parts, "\n")
}

func textOfContent(content mcp.Content) string {
	notShown := func(kind string, data []byte) string {
		return fmt.Sprintf("[%s of %d bytes, not shown]", cmp.Or(kind, "data"), len(data))
	}
	switch c := content.(type) {
	case *mcp.TextContent:
		return c.Text
	case *mcp.ImageContent:
		return notShown(c.MIMEType, c.Data)
	case *mcp.AudioContent:
		return notShown(c.MIMEType, c.Data)
	case *mcp.ResourceLink:
		return strings.TrimSpace(fmt.Sprintf("[%s](%s) %s", c.Name, c.URI, c.Description))
	case *mcp.EmbeddedResource:
		if c.Resource != nil && c.Resource.Blob != nil {
			return notShown(c.Resource.MIMEType, c.Resource.Blob)
		}
		if c.Resource != nil {
			return c.Resource.Text
		}
	}
	return "[content of an unknown kind, not shown]"
}
