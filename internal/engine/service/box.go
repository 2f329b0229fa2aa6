package service

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// LazyBox is the episode's box, which starts when it is first needed.
type LazyBox interface {
	Box(ctx context.Context) (sandbox.Box, error)
	// ReadFile is the box's, but need not start it.
	ReadFile(ctx context.Context, path string) ([]byte, error)
}

// Limits on one shell command. The length is the most that Linux passes as one argument.
const (
	CommandTimeout  = 2 * time.Minute
	MaxCommandBytes = 128<<10 - 1
)

// Shell is the program that runs the agent's commands.
const Shell = "bash"

// Exit is a command that ended badly. Its output is the failed result.
type Exit struct {
	Output string
	sandbox.Result
}

func (e Exit) Error() string {
	note := fmt.Sprintf("[exit status %d]", e.Status)
	if e.TimedOut {
		note = fmt.Sprintf("[stopped after %.0f seconds]", CommandTimeout.Seconds())
	}
	if e.Output != "" && !strings.HasSuffix(e.Output, "\n") {
		note = "\n" + note
	}
	return e.Output + note
}

// Unwrap makes an Exit a [Refusal].
func (e Exit) Unwrap() error { return Refusal(e.Error()) }

// Absolute resolves a path in the box as a shell in dir would.
func Absolute(dir, name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return path.Join(sandbox.Home, name[1:])
	}
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

func (s *Services) onBox(ctx context.Context, work func(sandbox.Box) error) (err error) {
	s.unlocked(func() {
		var box sandbox.Box
		if box, err = s.box.Box(ctx); err == nil {
			err = work(box)
		}
	})
	return err
}

// run returns a program's output and errors, interleaved.
func (s *Services) run(ctx context.Context, argv ...string) (string, error) {
	for _, arg := range argv {
		if len(arg) > MaxCommandBytes || strings.ContainsRune(arg, 0) {
			return "", Refusef("a command must be under %d KiB, and hold no NUL byte", (MaxCommandBytes+1)>>10)
		}
	}
	var out bytes.Buffer
	err := s.onBox(ctx, func(box sandbox.Box) error {
		result, err := box.Exec(ctx, sandbox.Command{Args: argv, Stdout: &out, Stderr: &out, Timeout: CommandTimeout})
		if err == nil && (result.Status != 0 || result.TimedOut) {
			return Exit{Output: out.String(), Result: result}
		}
		return err
	})
	return out.String(), err
}

func (s *Services) readFile(ctx context.Context, name string) (data []byte, err error) {
	s.unlocked(func() { data, err = s.box.ReadFile(ctx, Absolute(sandbox.Workdir, name)) })
	return data, err
}

func (s *Services) writeFile(ctx context.Context, name, content string, mode fs.FileMode) error {
	return s.onBox(ctx, func(box sandbox.Box) error {
		return box.WriteFile(ctx, sandbox.File{
			Path: Absolute(sandbox.Workdir, name),
			Mode: mode,
			Data: []byte(content),
		})
	})
}

// unlocked runs work on the box, whose commands may call back into the services.
func (s *Services) unlocked(work func()) {
	s.mu.Unlock()
	defer s.mu.Lock()
	work()
}
