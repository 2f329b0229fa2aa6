package self

import (
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// How late the kernel may end a thread's sleep. A proof's processes make system calls all the time, and while they do,
// Go's monitor thread wakes every 20 µs. Letting it oversleep saves several percent of a proof.
// Only speed depends on this.
const relaxedSlack, usualSlack = time.Millisecond, 50 * time.Microsecond

// RelaxTimers lets this process oversleep, and all that it starts. It does nothing in a program that uses cgo.
func RelaxTimers() {
	_, _, _ = syscall.AllThreadsSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, uintptr(relaxedSlack), 0)
}

// StartRelaxed starts a command that may oversleep, whether or not this process may.
func StartRelaxed(cmd *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	own, _ := unix.PrctlRetInt(unix.PR_GET_TIMERSLACK, 0, 0, 0, 0)
	setSlack(relaxedSlack)
	defer setSlack(time.Duration(own))
	return cmd.Start()
}

// KeepUsualTimers gives this thread, and what it starts, the kernel's usual precision.
func KeepUsualTimers() { setSlack(usualSlack) }

func setSlack(slack time.Duration) { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(slack), 0, 0, 0) }
