package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

// Exit statuses, as a shell gives them.
const (
	statusCannotRun = 126
	statusKilled    = 128 + int(unix.SIGKILL)
)

func (b *box) exec(ctx context.Context, request wire.Exec) (sandbox.Result, error) {
	if time.Now().After(b.deadline) {
		b.reach("time")
		return sandbox.Result{Status: statusKilled, TimedOut: true}, nil
	}
	b.traceOwn(request.Dir)
	cmd := sandbox.Command{
		Args:    request.Args,
		Dir:     request.Dir,
		Env:     environment(b.env, request.Env),
		Timeout: request.Timeout,
	}
	stream := func(id wire.StreamID) io.Writer {
		if id == 0 {
			return io.Discard
		}
		return wire.Stream{Peer: b.peer, ID: id}
	}
	cmd.Stdout, cmd.Stderr = stream(request.Stdout), stream(request.Stderr)
	var stdin io.WriterTo
	if request.Stdin != 0 {
		stdin = wire.Stream{Peer: b.peer, ID: request.Stdin}
	}
	result, _, err := b.run(ctx, b.jail, cmd, stdin, b.spec.Limits.Processes)
	if result.Status == statusKilled && time.Now().After(b.deadline) {
		result.TimedOut = true
	}
	return result, err
}

// run runs a command with a complete environment in a jail, and returns its session too.
func (b *box) run(
	ctx context.Context, j *jail, cmd sandbox.Command, stdin io.WriterTo, tasks int,
) (result sandbox.Result, session int, err error) {
	streams, err := b.openStreams(stdin, cmd.Stdout, cmd.Stderr)
	defer streams.finish()
	if err != nil {
		return result, 0, err
	}
	program, args := shell, slices.Concat([]string{"sh", "-c", `exec "$@"`, "sh"}, cmd.Args)
	// A shell that is to read a script goes the long way, on which its start is held and recorded.
	if len(cmd.Args) > 2 && cmd.Args[1] == "-c" {
		switch cmd.Args[0] {
		case "sh", shell:
			args = cmd.Args
		case "bash", "/bin/bash":
			program, args = "/bin/bash", cmd.Args
		}
	}
	noteProcess := func(int) {}
	if j == b.jail {
		noteProcess = b.recorder.command(args, len(args) > len(cmd.Args))
	}
	started := time.Now()
	var c *child
	var refused error
	err = j.do(func() (err error) {
		if refused = enterFolder(cmd.Dir); refused != nil {
			return nil
		}
		c, err = b.spawn(program, args, cmd.Env, streams.theirs, tasks)
		if errors.Is(err, unix.E2BIG) || errors.Is(err, unix.EINVAL) || errors.Is(err, unix.ENOENT) {
			refused, err = fmt.Errorf("%s: %w", cmd.Args[0], err), nil
		}
		return err
	})
	streams.handOver()
	if refused != nil {
		fmt.Fprintln(cmd.Stderr, refused)
		return sandbox.Result{Status: statusCannotRun}, 0, nil
	} else if err != nil {
		return result, 0, err
	}
	noteProcess(c.pid)
	defer b.noteCommand(c.pid)()
	var timeout <-chan time.Time
	if cmd.Timeout > 0 {
		timeout = time.After(cmd.Timeout)
	}
	select {
	case <-c.done:
	case <-timeout:
		result.TimedOut = true
		b.kill(inSession(c.pid))
	case <-ctx.Done():
		b.kill(inSession(c.pid))
	}
	<-c.done
	result.Status = c.status
	b.enforce(b.rest(started))
	return result, c.pid, nil
}

// noteCommand lists a command as running, until the function that it returns is called.
func (b *box) noteCommand(pid int) (ended func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.commands = append(b.commands, pid)
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.commands = slices.DeleteFunc(b.commands, func(other int) bool { return other == pid })
	}
}

func (b *box) runningCommands() []int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.commands)
}

// answerPatience is how long a connection from the background may take before it counts as one that stays open.
const answerPatience = time.Second

// rest is [box.settle] for processes that may be asleep only because they wait for the host's answer.
func (b *box) rest(started time.Time) []process {
	var deadline time.Time
	for {
		ended := b.uplink.ended.Load()
		all := b.settle()
		if len(all) == 0 {
			return nil
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(answerPatience)
		}
		open := b.uplink.await(func(e *exchange) bool { return e.began.After(started) }, deadline)
		if !open && ended == b.uplink.ended.Load() || time.Now().After(deadline) {
			return all
		}
	}
}

// enterFolder moves the jail. An agent that has removed its workspace still gets a shell.
func enterFolder(dir string) error {
	if unix.Chdir(sandbox.Workdir) != nil {
		_ = unix.Chdir("/")
	}
	if dir == "" || dir == sandbox.Workdir {
		return nil
	}
	if err := unix.Chdir(dir); err != nil {
		return fmt.Errorf("cd %s: %w", dir, err)
	}
	return nil
}
