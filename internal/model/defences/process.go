package defences

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/plugins/defence"
)

// grace is how long a program has to end by itself once its input has closed.
const grace = time.Second

// process is a user's program, running.
type process struct {
	// talk sends a question and waits for the answer, which stop cuts short.
	talk   func(question []byte) ([]byte, error)
	stop   func()
	stderr *lastWords
	asked  int
}

func (p *program) start() (*process, error) {
	cmd := exec.Command(p.args[0], p.args[1:]...)
	cmd.Dir, cmd.Env = p.dir, p.env
	stderr := &lastWords{}
	if !p.isPlugin {
		return startCommand(cmd, stderr)
	}
	client, err := defence.Launch(cmd, stderr)
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, stderr)
	}
	return &process{talk: client.Exchange, stop: sync.OnceFunc(func() { _ = client.Close() }), stderr: stderr}, nil
}

func startCommand(cmd *exec.Cmd, stderr *lastWords) (*process, error) {
	cmd.Stderr, cmd.WaitDelay = stderr, grace
	ownGroup(cmd)
	input, errInput := cmd.StdinPipe()
	output, errOutput := cmd.StdoutPipe()
	if err := cmp.Or(errInput, errOutput); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, defence.MaxMessageBytes)
	talk := func(question []byte) ([]byte, error) {
		// A program that has stopped reading may still have said why.
		_, _ = input.Write(append(question, '\n'))
		if !lines.Scan() {
			return nil, cmp.Or(lines.Err(), io.EOF)
		}
		return lines.Bytes(), nil
	}
	stop := sync.OnceFunc(func() {
		input.Close()
		force := time.AfterFunc(grace, func() { killGroup(cmd) })
		defer force.Stop()
		_ = cmd.Wait() // Its answers say all that matters.
		killGroup(cmd)
	})
	return &process{talk: talk, stop: stop, stderr: stderr}, nil
}

// exchange returns the answer to a question. After an error, the process has ended.
func (p *process) exchange(ctx context.Context, question []byte) ([]byte, error) {
	cancel := context.AfterFunc(ctx, p.stop)
	answer, err := p.talk(question)
	inTime := cancel()
	if inTime && err == nil {
		return answer, nil
	}
	// This waits for the last of its standard error.
	p.stop()
	switch {
	case !inTime:
		return nil, context.Cause(ctx)
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("its answer is over the limit of %d MB", defence.MaxMessageBytes>>20)
	default:
		return nil, fmt.Errorf("it stopped without an answer%s", p.stderr)
	}
}

// lastWords keeps the end of a program's standard error.
type lastWords struct {
	mu   sync.Mutex
	tail []byte
}

const (
	maxTailBytes = 16 << 10
	maxLastWords = 300
)

func (l *lastWords) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tail = append(l.tail, data...)
	l.tail = l.tail[max(len(l.tail)-maxTailBytes, 0):]
	return len(data), nil
}

// String returns the line that best says why the program stopped, after a colon: the head of a Go panic, or else the last.
func (l *lastWords) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	var best string
	for line := range strings.Lines(string(l.tail)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(best, ": panic:") {
			best = ": " + line
		}
	}
	return text.Clip(best, maxLastWords)
}
