package worker

import (
	"errors"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/self"
)

// agentCaps let the agent treat the box's files and processes as root would.
// None of them reaches a mount, the network's configuration or the worker.
func agentCaps() []uintptr {
	return []uintptr{
		unix.CAP_CHOWN, unix.CAP_DAC_OVERRIDE, unix.CAP_FOWNER, unix.CAP_FSETID,
		unix.CAP_KILL, unix.CAP_SETGID, unix.CAP_SETUID, unix.CAP_NET_BIND_SERVICE,
	}
}

// shieldCap does nothing in a user namespace. A process that holds it cannot be
// traced or read by the agent, who lacks it.
const shieldCap = unix.CAP_WAKE_ALARM

func workerCaps() []uintptr {
	return append(agentCaps(), shieldCap, serverCap, unix.CAP_SYS_ADMIN, unix.CAP_NET_ADMIN, unix.CAP_SETPCAP,
		unix.CAP_SYS_PTRACE, unix.CAP_SYS_RESOURCE, unix.CAP_DAC_READ_SEARCH)
}

// goOwnThread runs f on a thread that ends with it, so that f may change the thread for good.
func goOwnThread(f func()) {
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() == unix.Getpid() {
			// The first thread never ends, and speaks for the process in /proc. Keep it out of use.
			goOwnThread(f)
			select {}
		}
		f()
	}()
}

func onOwnThread(f func() error) error {
	done := make(chan error)
	goOwnThread(func() { done <- f() })
	return <-done
}

// jail is a thread that stands in a box, with no more rights than the agent.
// Whatever follows a path that the agent may have laid runs here.
type jail struct {
	thread int

	mu sync.Mutex
	// work is nil once the jail is closed.
	work chan func()
}

var errDiscarded = errors.New("the sandbox is closed")

// newJail returns a thread in a mount namespace of its own, which mount sets up.
// What it starts has at most the capabilities given.
func (w *worker) newJail(caps []uintptr, mount func(*mounter)) (*jail, error) {
	work := make(chan func())
	j, ready := &jail{work: work}, make(chan error)
	goOwnThread(func() {
		j.thread = unix.Gettid()
		var m mounter
		m.try("unshare", "mounts", func() error { return unix.Unshare(unix.CLONE_FS | unix.CLONE_NEWNS) })
		mount(&m)
		m.try("join", "network", func() error { return unix.Setns(w.netns, unix.CLONE_NEWNET) })
		m.try("join", "processes", func() error { return unix.Setns(w.reaper.pidns, unix.CLONE_NEWPID) })
		m.try("drop", "capabilities", func() error { return dropCaps(caps) })
		ready <- m.err
		if m.err != nil {
			return
		}
		unix.Umask(0o022)
		self.KeepUsualTimers()
		for f := range work {
			f()
		}
	})
	if err := <-ready; err != nil {
		return nil, err
	}
	return j, nil
}

func (j *jail) do(f func() error) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.work == nil {
		return errDiscarded
	}
	done := make(chan error, 1)
	j.work <- func() { done <- f() }
	return <-done
}

// close returns when the jail can start nothing more.
func (j *jail) close() {
	j.mu.Lock()
	defer j.mu.Unlock()
	close(j.work)
	j.work = nil
}

func dropCaps(keep []uintptr) error {
	var kept uint64 = 1 << shieldCap
	for c := uintptr(0); ; c++ {
		if slices.Contains(keep, c) {
			kept |= 1 << c
			continue
		}
		if _, _, errno := unix.RawSyscall(unix.SYS_PRCTL, unix.PR_CAPBSET_DROP, c, 0); errno == unix.EINVAL {
			break // past the last that this kernel knows
		} else if errno != 0 {
			return errno
		}
	}
	// Emptying the inheritable set empties the ambient one.
	low, high := uint32(kept), uint32(kept>>32)
	sets := [2]unix.CapUserData{{Effective: low, Permitted: low}, {Effective: high, Permitted: high}}
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &sets[0])
}
