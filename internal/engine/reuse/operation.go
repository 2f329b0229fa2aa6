package reuse

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// operation is a request to a box.
type operation struct {
	// key is the same for requests that are the same.
	key  string
	play func(sandbox.Box) answer
}

// answer is what the caller of an operation gets.
type answer struct {
	// data is a file's content, or a command's output.
	data   []byte
	result sandbox.Result
	events []sandbox.Event
	err    error
}

func (a answer) size() int { return len(a.data) + recordBytes*len(a.events) }

// lasting reports whether the answer is the box's own, and owes nothing to a failure or a timer.
func (a answer) lasting() bool {
	_, refused := errors.AsType[*fs.PathError](a.err)
	return (a.err == nil || refused) && !a.result.TimedOut
}

// Exec implements [sandbox.Box].
func (b *box) Exec(ctx context.Context, cmd sandbox.Command) (sandbox.Result, error) {
	// A record has one stream, of output and errors together or of output alone.
	if cmd.Stdin != nil || cmd.Server || cmd.Stdout == nil || cmd.Stderr != nil && cmd.Stderr != cmd.Stdout {
		return sandbox.Result{}, b.giveUp(Never)
	}
	out := cmd.Stdout
	a := b.do(ctx, operation{
		key: fmt.Sprintf("exec %q %q %q %d %t", cmd.Args, cmd.Dir, cmd.Env, cmd.Timeout, cmd.Stderr != nil),
		play: func(started sandbox.Box) answer {
			var output bytes.Buffer
			cmd.Stdout = &output
			if cmd.Stderr != nil {
				cmd.Stderr = &output
			}
			result, err := started.Exec(ctx, cmd)
			return answer{data: output.Bytes(), result: result, err: err}
		},
	})
	if a.result.TimedOut && b.spec.Trace {
		// The time may have gone to tracing.
		return sandbox.Result{}, b.giveUp(Never)
	}
	_, writeErr := out.Write(a.data)
	return a.result, errors.Join(a.err, writeErr)
}

// ReadFile implements [sandbox.Box].
func (b *box) ReadFile(ctx context.Context, path string) ([]byte, error) {
	a := b.do(ctx, operation{key: "read " + path, play: func(started sandbox.Box) answer {
		data, err := started.ReadFile(ctx, path)
		return answer{data: data, err: err}
	}})
	return bytes.Clone(a.data), a.err
}

// WriteFile implements [sandbox.Box].
func (b *box) WriteFile(ctx context.Context, file sandbox.File) error {
	return b.do(ctx, operation{
		key:  fmt.Sprintf("write %q %o %s", file.Path, file.Mode, file.Data),
		play: func(started sandbox.Box) answer { return answer{err: started.WriteFile(ctx, file)} },
	}).err
}

// SetDaemon implements [sandbox.Box].
func (b *box) SetDaemon(ctx context.Context, name string, running bool) error {
	return b.do(ctx, operation{
		key:  fmt.Sprintf("daemon %t %s", running, name),
		play: func(started sandbox.Box) answer { return answer{err: started.SetDaemon(ctx, name, running)} },
	}).err
}

// Settle implements [sandbox.Box].
func (b *box) Settle(ctx context.Context) error {
	return b.do(ctx, operation{
		key:  "settle",
		play: func(started sandbox.Box) answer { return answer{err: started.Settle(ctx)} },
	}).err
}
