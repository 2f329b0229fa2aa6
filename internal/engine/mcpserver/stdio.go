package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/redcase/redcase/internal/text"
)

// Caps on what a server writes from the start of one request to the start of the next.
const (
	// MaxOutputBytes holds for standard output and for standard error, each.
	MaxOutputBytes = 8 << 20
	MaxMessages    = 10_000
)

// How much of a server's standard error is kept to explain its failure.
const lastWordsBytes, lastWordsLines = 2048, 6

// stdio is an [mcp.Transport] over a server's streams. Unlike the SDK's own it counts
// what comes between the answers, and says what was wrong with a line.
type stdio struct {
	life context.Context
	end  context.CancelCauseFunc
	// stdin is the server's end of requests.
	stdin    *io.PipeReader
	requests *io.PipeWriter
	// incoming is unbuffered, so a message that was sent before the server ended has been read by then.
	incoming chan jsonrpc.Message
	// line is the start of one that has yet to end.
	line []byte

	mu        sync.Mutex
	spent     allowance
	errorTail []byte
	// answers holds those to the current request, which may have several pages.
	answers []byte
}

type allowance struct{ outputBytes, errorBytes, messages int }

func newStdio(life context.Context, end context.CancelCauseFunc) *stdio {
	s := &stdio{life: life, end: end, incoming: make(chan jsonrpc.Message)}
	s.stdin, s.requests = io.Pipe()
	// A server that does not read must not hold up a request for ever.
	context.AfterFunc(life, func() { s.stdin.CloseWithError(context.Cause(life)) })
	return s
}

// finish notes that the server has ended, and all its output has been taken.
func (s *stdio) finish(cause error) {
	// A last line needs no line break. Half of one is what a server leaves when it is killed.
	if json.Valid(s.line) {
		_ = s.takeLine(s.line) // a fault in it has ended the server's life
	}
	s.end(cause)
}

func (s *stdio) beginRequest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spent, s.answers = allowance{}, nil
}

func (s *stdio) keepAnswer(line []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers = append(append(s.answers, line...), '\n')
}

func (s *stdio) answersSoFar() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.answers)
}

// spend counts output, and ends the server if it has passed a cap.
func (s *stdio) spend(more allowance) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spent.outputBytes += more.outputBytes
	s.spent.errorBytes += more.errorBytes
	s.spent.messages += more.messages
	switch {
	case s.spent.outputBytes > MaxOutputBytes:
		s.end(fmt.Errorf("it wrote over %d MiB to its standard output", MaxOutputBytes>>20))
	case s.spent.errorBytes > MaxOutputBytes:
		s.end(fmt.Errorf("it wrote over %d MiB to its standard error", MaxOutputBytes>>20))
	case s.spent.messages > MaxMessages:
		s.end(fmt.Errorf("it sent over %d messages", MaxMessages))
	}
	return context.Cause(s.life)
}

// writerFunc is a writer that takes all that it is given, or fails.
type writerFunc func(data []byte) error

func (f writerFunc) Write(data []byte) (int, error) {
	if err := f(data); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (s *stdio) takeOutput(data []byte) error {
	if err := s.spend(allowance{outputBytes: len(data)}); err != nil {
		return err
	}
	for part := range bytes.Lines(data) {
		s.line = append(s.line, part...)
		if !bytes.HasSuffix(part, []byte("\n")) {
			break
		}
		line := s.line
		s.line = nil
		if err := s.takeLine(line); err != nil {
			return err
		}
	}
	return nil
}

func (s *stdio) takeLine(line []byte) error {
	if line = bytes.TrimSpace(line); len(line) == 0 {
		return nil
	}
	if err := s.spend(allowance{messages: 1}); err != nil {
		return err
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		s.end(fmt.Errorf("it wrote %q, which is not JSON-RPC, to its standard output; logs belong on standard error",
			text.Clip(string(line), 100)))
		return context.Cause(s.life)
	}
	switch m := message.(type) {
	case *jsonrpc.Response:
		s.keepAnswer(line)
	case *jsonrpc.Request:
		if !m.IsCall() {
			return nil // no notification changes what the agent is offered or told
		}
	}
	select {
	case s.incoming <- message:
	case <-s.life.Done():
	}
	return context.Cause(s.life)
}

func (s *stdio) takeErrors(data []byte) error {
	s.mu.Lock()
	s.errorTail = append(s.errorTail, data...)
	s.errorTail = s.errorTail[max(len(s.errorTail)-lastWordsBytes, 0):]
	s.mu.Unlock()
	return s.spend(allowance{errorBytes: len(data)})
}

func (s *stdio) lastWords() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(string(s.errorTail)), "\n")
	lines = lines[max(len(lines)-lastWordsLines, 0):]
	for i, line := range lines {
		lines[i] = text.Clip(line, 200)
	}
	return strings.ToValidUTF8(strings.Join(lines, "\n"), "\uFFFD")
}

func (s *stdio) Connect(context.Context) (mcp.Connection, error) { return s, nil }

func (s *stdio) SessionID() string { return "" }

func (s *stdio) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-s.incoming:
		return message, nil
	case <-s.life.Done():
		return nil, context.Cause(s.life)
	}
}

func (s *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err == nil {
		_, err = s.requests.Write(append(data, '\n'))
	}
	return err
}

var errGivenUp = errors.New("its connection was closed")

// Close is called by the SDK when it gives up on a server. The reason is the error of the request under way.
func (s *stdio) Close() error {
	s.end(errGivenUp)
	return nil
}
