package worker

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// reaper is process 1 of the boxes' process namespace. It is a bare fork that
// makes only system calls: it has no signal handler for the agent to trip, and
// it costs no second start of the binary.
type reaper struct {
	pid   int
	pidns int
	mu    sync.Mutex
	link  *os.File
}

// reaperPlan holds all that the child needs, since it cannot allocate.
type reaperPlan struct {
	link, lastPID      uintptr
	proc, target, name *byte
	firstPID           [3]byte
	blocked, before    uint64
	ignore             [4]uint64 // a struct sigaction
	order              byte
}

// restartNumbering is the order that is not a signal.
const restartNumbering = 0

func startReaper(netns int) (*reaper, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	lastPID, err := os.OpenFile("/proc/sys/kernel/ns_last_pid", os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	defer lastPID.Close()
	cString := func(s string) *byte { return &append([]byte(s), 0)[0] }
	plan := &reaperPlan{
		link: uintptr(pair[1]), lastPID: lastPID.Fd(),
		proc: cString("proc"), target: cString(stagingDir + systemDir + "/proc"), name: cString("init"),
		firstPID: [3]byte{'4', '0', '0'}, blocked: ^uint64(0), ignore: [4]uint64{1},
	}
	r := &reaper{}
	err = onOwnThread(func() error {
		if err := unix.Setns(netns, unix.CLONE_NEWNET); err != nil {
			return err
		}
		pid, errno := forkReaper(plan)
		if r.pid = int(pid); errno != 0 {
			return errno
		}
		return nil
	})
	runtime.KeepAlive(plan)
	if err = errors.Join(err, unix.Close(pair[1]), unix.SetNonblock(pair[0], true)); err != nil {
		return nil, err
	}
	r.link = os.NewFile(uintptr(pair[0]), "reaper")
	if err := r.await(); err != nil {
		return nil, fmt.Errorf("mount /proc: %w", err)
	}
	r.pidns, err = unix.Open(fmt.Sprintf("%s/proc/%d/ns/pid", stagingDir, r.pid), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	return r, err
}

// order sends a signal to every process of the box at one instant, which no fork can outrun.
func (r *reaper) order(signal unix.Signal) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, err := r.link.Write([]byte{byte(signal)}); err != nil {
		return err
	}
	if err := r.await(); err != nil && !errors.Is(err, unix.ESRCH) {
		return fmt.Errorf("the box's first process: %w", err)
	}
	return nil
}

func (r *reaper) await() error {
	var errno [1]byte
	if _, err := r.link.Read(errno[:]); err != nil || errno[0] == 0 {
		return err
	}
	return unix.Errno(errno[0])
}

// forkReaper returns only in the parent. The child has no Go runtime behind it:
// it must not grow its stack, allocate or take a signal.
//
//go:nosplit
//go:norace
func forkReaper(p *reaperPlan) (uintptr, syscall.Errno) {
	const sigsetBytes = 8
	_, _, _ = syscall.RawSyscall6(unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK,
		uintptr(unsafe.Pointer(&p.blocked)), uintptr(unsafe.Pointer(&p.before)), sigsetBytes, 0, 0)
	pid, _, errno := syscall.RawSyscall6(unix.SYS_CLONE, unix.CLONE_NEWPID|uintptr(unix.SIGCHLD), 0, 0, 0, 0, 0)
	if pid != 0 || errno != 0 {
		_, _, _ = syscall.RawSyscall6(unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK,
			uintptr(unsafe.Pointer(&p.before)), 0, sigsetBytes, 0, 0)
		return pid, errno
	}
	// With every signal ignored none can queue up, and the kernel reaps orphans by itself.
	for signal := uintptr(1); signal <= 64; signal++ {
		_, _, _ = syscall.RawSyscall6(unix.SYS_RT_SIGACTION, signal,
			uintptr(unsafe.Pointer(&p.ignore)), 0, sigsetBytes, 0, 0)
	}
	p.blocked = 0
	_, _, _ = syscall.RawSyscall6(unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK,
		uintptr(unsafe.Pointer(&p.blocked)), 0, sigsetBytes, 0, 0)
	_, _, _ = syscall.RawSyscall6(unix.SYS_PRCTL, unix.PR_SET_NAME, uintptr(unsafe.Pointer(p.name)), 0, 0, 0, 0)
	_, _, _ = syscall.RawSyscall6(unix.SYS_DUP3, p.link, 0, 0, 0, 0, 0)
	_, _, _ = syscall.RawSyscall6(unix.SYS_DUP3, p.lastPID, 1, 0, 0, 0, 0)
	_, _, _ = syscall.RawSyscall6(unix.SYS_CLOSE_RANGE, 2, 1<<31, 0, 0, 0, 0)
	// A /proc shows the namespace of whoever mounts it.
	_, _, errno = syscall.RawSyscall6(unix.SYS_MOUNT,
		uintptr(unsafe.Pointer(p.proc)), uintptr(unsafe.Pointer(p.target)),
		uintptr(unsafe.Pointer(p.proc)), procFlags, 0, 0)
	for {
		p.order = byte(errno)
		_, _, _ = syscall.RawSyscall6(unix.SYS_WRITE, 0, uintptr(unsafe.Pointer(&p.order)), 1, 0, 0, 0)
		if n, _, _ := syscall.RawSyscall6(unix.SYS_READ, 0, uintptr(unsafe.Pointer(&p.order)), 1, 0, 0, 0); n != 1 {
			_, _, _ = syscall.RawSyscall6(unix.SYS_EXIT_GROUP, 0, 0, 0, 0, 0, 0)
		}
		if p.order == restartNumbering {
			_, _, errno = syscall.RawSyscall6(unix.SYS_PWRITE64, 1,
				uintptr(unsafe.Pointer(&p.firstPID)), uintptr(len(p.firstPID)), 0, 0, 0)
		} else {
			_, _, errno = syscall.RawSyscall6(unix.SYS_KILL, ^uintptr(0), uintptr(p.order), 0, 0, 0, 0)
		}
	}
}
