package worker

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

// serverCap is to a server what [shieldCap] is to a probe: the agent can kill a process that holds
// it, but cannot reach its pipes or memory. It is another, so that a server cannot reach a probe's.
const serverCap = unix.CAP_BLOCK_SUSPEND

// afterAnswer is how long a server may stay busy after it has answered, before it counts as always busy.
const afterAnswer = 500 * time.Millisecond

// serverJail returns the thread that starts the box's servers, whose calls are held like the agent's.
func (b *box) serverJail() (*jail, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.over {
		return nil, errDiscarded
	}
	if b.servers != nil {
		return b.servers, nil
	}
	j, err := b.newJail(append(agentCaps(), serverCap), b.enter)
	if err != nil {
		return nil, err
	}
	err = j.do(func() error {
		n, err := b.holdCalls()
		if err == nil {
			b.recorder.listenTo(n)
			go n.serve(b.lookAt)
		}
		return err
	})
	if err != nil {
		j.close()
		return nil, err
	}
	b.servers = j
	return j, nil
}

// runServer runs a server until it ends or ctx does. Its output has no cap here: the host reads it and decides.
func (b *box) runServer(ctx context.Context, request wire.Exec) (sandbox.Result, error) {
	j, err := b.serverJail()
	if err != nil {
		return sandbox.Result{}, err
	}
	input, theirInput, inputErr := pipe(false)
	output, theirOutput, outputErr := pipe(true)
	errorOutput, theirErrorOutput, errorOutputErr := pipe(true)
	defer closeAll(input, output, errorOutput)
	var c *child
	if err = errors.Join(inputErr, outputErr, errorOutputErr); err == nil {
		err = j.do(func() (err error) {
			_ = enterFolder(sandbox.Workdir) // it does without the workspace
			args := slices.Concat([]string{"sh", "-c", `exec "$@"`, "sh"}, request.Args)
			files := []*os.File{theirInput, theirOutput, theirErrorOutput}
			c, err = b.spawn(shell, args, environment(b.env, request.Env), files, b.spec.Limits.Processes)
			return err
		})
	}
	closeAll(theirInput, theirOutput, theirErrorOutput)
	if err != nil {
		return sandbox.Result{}, err
	}
	defer b.noteCommand(c.pid)()

	go func() { _, _ = wire.Stream{Peer: b.peer, ID: request.Stdin}.WriteTo(input) }()
	var copying sync.WaitGroup
	copying.Go(func() { _, _ = io.Copy(wire.Stream{Peer: b.peer, ID: request.Stdout}, output) })
	copying.Go(func() { _, _ = io.Copy(wire.Stream{Peer: b.peer, ID: request.Stderr}, errorOutput) })
	select {
	case <-c.done:
	case <-ctx.Done():
	}
	// Its helpers would keep the pipes open, and pass for processes that the agent left running.
	if len(inSession(c.pid)(b.processes())) > 0 {
		b.kill(inSession(c.pid))
	}
	<-c.done
	for _, stream := range []*os.File{output, errorOutput} {
		_ = stream.SetReadDeadline(time.Now().Add(afterAnswer))
	}
	copying.Wait()
	return sandbox.Result{Status: c.status}, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		file.Close()
	}
}

// settleServers waits for what a server does just after its answer, such as writing a log.
func (b *box) settleServers() {
	started := time.Now()
	waitUntil(afterAnswer, func() bool { return !slices.ContainsFunc(b.processes(), process.active) })
	b.enforce(b.rest(started))
}
