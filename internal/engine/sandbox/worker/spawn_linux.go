package worker

import (
	"errors"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// shell is the only program that the worker starts, besides bash. Until its
// exec a child has the worker's descriptors and binary, which a path or an
// interpreter line of the agent's could reach through /proc/self.
const shell = "/bin/sh"

// taskAllowance is added to the kernel's hard stop on processes, which counts the worker's threads too.
const taskAllowance = 64

// child is a process that the worker started in a box, in a session of its own.
type child struct {
	pid    int
	done   chan struct{}
	status int
}

// spawn runs in a jail, and starts the program in the jail's current folder.
// With tasks above zero, the program cannot fork once the box has about that many.
func (w *worker) spawn(program string, args, env []string, files []*os.File, tasks int) (*child, error) {
	w.starting.Lock()
	defer w.starting.Unlock()
	pidfd := -1
	attr := &syscall.ProcAttr{Env: env, Sys: &syscall.SysProcAttr{Setsid: true, PidFD: &pidfd, Ptrace: tasks > 0}}
	for _, file := range files {
		attr.Files = append(attr.Files, file.Fd())
	}
	pid, err := syscall.ForkExec(program, args, attr)
	if err != nil {
		return nil, err
	}
	if tasks > 0 {
		if err = limitTasks(pid, uint64(tasks+taskAllowance)); err != nil {
			_ = unix.Kill(pid, unix.SIGKILL)
		}
	}
	c := &child{pid: pid, done: make(chan struct{})}
	go c.reap(pidfd)
	return c, err
}

// limitTasks catches a traced child before its first instruction. The limit
// cannot be inherited: under it the worker would die for want of a thread.
func limitTasks(pid int, most uint64) error {
	var err error = unix.EINTR
	for errors.Is(err, unix.EINTR) {
		err = unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WSTOPPED|unix.WEXITED|unix.WNOWAIT, nil)
	}
	var now unix.Rlimit
	if err = errors.Join(err, unix.Getrlimit(unix.RLIMIT_NPROC, &now)); err != nil {
		return err
	}
	most = min(most, now.Max)
	if err = unix.Prlimit(pid, unix.RLIMIT_NPROC, &unix.Rlimit{Cur: most, Max: most}, nil); err == nil {
		err = unix.PtraceDetach(pid)
	}
	if errors.Is(err, unix.ESRCH) {
		return nil // something in the box has killed it already
	}
	return err
}

func (c *child) reap(pidfd int) {
	defer close(c.done)
	_ = unix.SetNonblock(pidfd, true)
	file := os.NewFile(uintptr(pidfd), "child")
	defer file.Close()
	var status unix.WaitStatus
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Read(func(uintptr) bool {
			pid, err := unix.Wait4(c.pid, &status, unix.WNOHANG, nil)
			if pid > 0 && status.Stopped() {
				// It asked to be traced by its parent, and nobody will resume it.
				_ = unix.Kill(c.pid, unix.SIGKILL)
				return false
			}
			return pid > 0 || err != nil
		})
	}
	if c.status = status.ExitStatus(); status.Signaled() {
		c.status = 128 + int(status.Signal())
	}
}

const systemPath = "/usr/sbin:/usr/bin:/sbin:/bin"

// commonEnv makes text UTF-8 by LC_CTYPE alone. LANG=C.UTF-8 does the same, but has every program load a dozen files.
func commonEnv() []string { return []string{"USER=root", "LANG=C", "LC_CTYPE=C.UTF-8"} }

// environment joins lists of NAME=VALUE, in which the last of a name counts.
func environment(lists ...[]string) []string {
	var env []string
	for _, entry := range slices.Concat(lists...) {
		name, _, _ := strings.Cut(entry, "=")
		env = append(slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") }), entry)
	}
	return env
}
