package setup

import (
	"fmt"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Whole is the index of a fault that is no one command's.
const Whole = -1

// Fault is a setup that failed by its own doing.
type Fault struct {
	// Index is the command's place in the list, from 0, or [Whole].
	Index   int
	Command string
	// Text says what the command did, and Output is the end of what it printed.
	Text, Output string
}

func (f *Fault) Error() string {
	if f.Index == Whole {
		return "setup " + text.Inert(f.Text)
	}
	message := fmt.Sprintf("setup command %d, %q, %s", f.Index+1, text.Clip(f.Command, 120), text.Inert(f.Text))
	if f.Output == "" {
		return message
	}
	return message + "; its output ends:\n    " + strings.ReplaceAll(f.Output, "\n", "\n    ")
}

// Unwrap makes it a fault of the input.
func (f *Fault) Unwrap() error { return diag.Problem{Rule: "setup", Text: f.Error()} }

// What a fault shows of a command's output.
const (
	shownBytes = 600
	shownLines = 8
)

// output keeps the end of what a command prints, and stops the one that takes setup past [MaxOutputBytes].
type output struct {
	mu    sync.Mutex
	tail  []byte
	total int
	stop  func()
}

// begin starts on the next command.
func (o *output) begin(stop func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.tail, o.stop = nil, stop
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.total > MaxOutputBytes {
		return len(p), nil
	}
	// A flood is cut at the same byte each time, so that it gives the same message.
	kept := p[:min(len(p), MaxOutputBytes+1-o.total)]
	o.tail = append(o.tail, kept...)
	o.tail = o.tail[max(len(o.tail)-shownBytes, 0):]
	o.total += len(kept)
	if o.total > MaxOutputBytes {
		o.stop()
	}
	return len(p), nil
}

func (o *output) flooded() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.total > MaxOutputBytes
}

// end returns the last lines, fit for a terminal.
func (o *output) end() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(strings.ToValidUTF8(string(o.tail), "\uFFFD")), "\n")
	return text.Inert(strings.Join(lines[max(len(lines)-shownLines, 0):], "\n"))
}
