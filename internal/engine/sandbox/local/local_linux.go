package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/pool"
	"github.com/redcase/redcase/internal/engine/sandbox/worker"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
)

// Open returns the back end, or says why this host cannot run it.
func Open(ctx context.Context) (sandbox.Backend, error) {
	backend, err := pool.Open(ctx, sandbox.Info{Name: Name, Userland: fingerprint()}, launcher{})
	if err != nil && ctx.Err() == nil {
		err = &sandbox.Unavailable{Name: Name, Cause: err, Remedy: remedy(os.DirFS("/"))}
	}
	return backend, err
}

// fingerprint changes when a package manager touches the system's programs or libraries.
func fingerprint() string {
	state, _ := os.ReadFile("/usr/lib/os-release")
	for _, name := range []string{"/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/lib", "/etc/alternatives", "/etc/ld.so.cache"} {
		if info, err := os.Stat(name); err == nil {
			state = fmt.Appendln(state, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return schema.Digest(state)
}

type launcher struct{}

func (launcher) Close() error { return nil }

func (launcher) Launch(_ context.Context, mounts []sandbox.Mount) (pool.Link, []sandbox.Mount, error) {
	cmd, err := worker.Command()
	if err != nil {
		return nil, nil, err
	}
	l := &link{cmd: cmd}
	cmd.Stderr = &l.words
	var inErr, outErr error
	l.Writer, inErr = cmd.StdinPipe()
	l.Reader, outErr = cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, nil, err
	}
	if err := self.StartRelaxed(cmd); err != nil {
		return nil, nil, fmt.Errorf("making a user namespace: %w", errors.Unwrap(err))
	}
	return l, mounts, nil
}

type link struct {
	io.Reader
	io.Writer
	cmd   *exec.Cmd
	words pool.LastWords
}

func (l *link) Close() error {
	_ = l.cmd.Process.Kill()
	_ = l.cmd.Wait()
	return l.words.Err()
}
