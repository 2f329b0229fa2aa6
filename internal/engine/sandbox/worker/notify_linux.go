package worker

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// heldCall is a system call of the agent's that the kernel holds until the worker has
// looked at it. Every one goes on afterwards: containment does not rest on them.
// It is a struct seccomp_notif.
type heldCall struct {
	id          uint64
	thread      uint32
	_           uint32
	number      int32
	_           uint32
	instruction uint64
	args        [6]uint64
}

// ownCallSite returns the address from which the Go runtime makes its system calls.
func ownCallSite() (uint64, error) {
	// The file is that of the thread that opens it, which must also be the one that reads it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	line, err := readProc("/proc/thread-self/syscall")
	if err != nil {
		return 0, err
	}
	return strconv.ParseUint(strings.TrimSpace(line[strings.LastIndexByte(line, ' ')+1:]), 0, 64)
}

// removals are the calls that can take a name out of a folder, as renames do.
var (
	renames  = append(legacyRenames(), unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2)
	removals = slices.Concat(renames, legacyRemovals(), []uint32{unix.SYS_UNLINKAT})
)

// holdProgram picks the calls to hold: those that every box needs, and more.
// It spares the worker's own: a thread that starts a program stops the runtime from stopping,
// and could wait for ever for its answer.
func holdProgram(ownSite uint64, more []uint32) []bpf.Instruction {
	hold := bpf.RetConstant{Val: unix.SECCOMP_RET_USER_NOTIF}
	unlessOwn := slices.Concat(
		steps(load(instructionAt)),
		when(bpf.JumpNotEqual, uint32(ownSite), hold),
		steps(load(instructionAt+4)),
		when(bpf.JumpNotEqual, uint32(ownSite>>32), hold),
		steps(allow),
	)
	program := steps(load(numberAt))
	on := func(call uint32, tests ...bpf.Instruction) {
		program = append(program, when(bpf.JumpEqual, call, slices.Concat(tests, unlessOwn)...)...)
	}
	// The C library's fstat asks this way about a file that is open already, and so names no path.
	unlessFstat := slices.Concat(
		steps(load(argumentAt(3))),
		when(bpf.JumpEqual, unix.AT_EMPTY_PATH,
			append(steps(load(argumentAt(0))), when(bpf.JumpLessThan, math.MaxInt32, allow)...)...),
	)
	for _, call := range more {
		if call == unix.SYS_NEWFSTATAT {
			on(call, unlessFstat...)
		} else {
			on(call)
		}
	}
	on(unix.SYS_EXECVE)
	on(unix.SYS_EXECVEAT)
	on(unix.SYS_CONNECT)
	on(unix.SYS_SENDMSG)
	on(unix.SYS_SENDMMSG)
	// With no length of an address, sendto goes where connect said.
	on(unix.SYS_SENDTO, append(steps(load(argumentAt(5))), when(bpf.JumpEqual, 0, allow)...)...)
	// A shell opens a script with no flags. The loader and most libraries have some, which keeps this cheap.
	on(unix.SYS_OPENAT, append(steps(load(argumentAt(2))), when(bpf.JumpNotEqual, unix.O_RDONLY, allow)...)...)
	return append(program, allow)
}

// notifier receives the held calls of one box.
type notifier struct {
	file *os.File
	fd   int
	// served counts the calls that have been received.
	served atomic.Int64
}

// holdCalls runs in the jail, and covers all that the jail starts afterwards.
func (b *box) holdCalls() (*notifier, error) {
	const listen = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
	var more []uint32
	switch {
	case b.tracer != nil:
		more = slices.Sorted(maps.Keys(pathCalls()))
	case len(b.spec.Watch) > 0:
		more = removals
	case b.world != nil:
		more = renames
	}
	program := holdProgram(b.callSite, more)
	fd, err := installFilter(program, listen|unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
	if errors.Is(err, unix.EINVAL) {
		fd, err = installFilter(program, listen) // before Linux 5.19
	}
	if err == nil {
		err = unix.SetNonblock(fd, true)
	}
	if err != nil {
		return nil, fmt.Errorf("listening to system calls: %w", err)
	}
	// Where the kernel can, it hands the processor straight to the worker and back.
	_ = unix.IoctlSetInt(fd, unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	return &notifier{file: os.NewFile(uintptr(fd), "held calls"), fd: fd}, nil
}

// serve passes each call to look and then lets it go on, until the notifier's file is closed.
func (n *notifier) serve(look func(*notifier, heldCall)) {
	raw, err := n.file.SyscallConn()
	if err != nil {
		return
	}
	for err == nil {
		err = raw.Read(func(uintptr) bool { return n.serveOne(look) })
	}
}

// serveOne reports whether there may be more to do at once.
func (n *notifier) serveOne(look func(*notifier, heldCall)) bool {
	waiting := []unix.PollFd{{Fd: int32(n.fd), Events: unix.POLLIN}}
	if _, err := unix.Poll(waiting, 0); err != nil {
		return true
	}
	if waiting[0].Revents&unix.POLLIN == 0 {
		return waiting[0].Revents&unix.POLLERR != 0 // a signal came while it waited for the kernel's lock
	}
	var call heldCall
	if n.ioctl(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&call)) != nil {
		return true // its caller was interrupted
	}
	n.served.Add(1)
	look(n, call)
	answer := struct {
		id    uint64
		_     int64
		_     int32
		flags uint32
	}{id: call.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
	_ = n.ioctl(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&answer)) // its caller may have been killed
	return true
}

// holdsAny reports whether a call waits to be received or answered.
func (n *notifier) holdsAny() (holds bool) {
	if raw, err := n.file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			state := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN | unix.POLLOUT}}
			_, err := unix.Poll(state, 0)
			holds = err != nil || state[0].Revents&(unix.POLLIN|unix.POLLOUT) != 0
		})
	}
	return holds
}

// replaceDescriptor makes the caller's descriptor theirs a copy of the worker's ours.
func (n *notifier) replaceDescriptor(call heldCall, theirs, ours int) error {
	request := struct {
		id                  uint64
		flags, source, dest uint32
		_                   uint32
	}{id: call.id, flags: unix.SECCOMP_ADDFD_FLAG_SETFD, source: uint32(ours), dest: uint32(theirs)}
	return n.ioctl(unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&request))
}

func (n *notifier) ioctl(request uintptr, argument unsafe.Pointer) error {
	for {
		switch _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(n.fd), request, uintptr(argument)); errno {
		case 0:
			return nil
		case unix.EINTR:
		default:
			return errno
		}
	}
}

// lookAt handles one held call.
func (b *box) lookAt(n *notifier, call heldCall) {
	c := newCaller(n, call)
	if b.tracer != nil {
		b.tracer.see(c)
	}
	if slices.Contains(removals, uint32(call.number)) {
		b.beforeRemoval()
		if b.world != nil && slices.Contains(renames, uint32(call.number)) {
			b.beforeRename(c)
		}
		return
	}
	switch call.number {
	case unix.SYS_EXECVE:
		b.recorder.exec(c, c.text(call.args[0]), call.args[1])
	case unix.SYS_EXECVEAT:
		b.recorder.exec(c, c.pathAt(call.args[0], call.args[1]), call.args[2])
	case unix.SYS_OPENAT:
		if uint32(call.args[2]) == unix.O_RDONLY {
			b.recorder.open(c)
		}
	default:
		for _, port := range c.destinationPorts() {
			b.uplink.answerOn(port)
		}
	}
}
