package worker

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// lastKnownCall is the newest system call that this filter was written for. Later ones do not exist in a box.
const lastKnownCall = unix.SYS_FCHMODAT2

// refusals lists system calls by the answer that they get. The filter covers the
// worker too, so mounting is left to capabilities, which the agent lacks.
func refusals() map[unix.Errno][]uint32 {
	return map[unix.Errno][]uint32{
		// Parts of the kernel that no namespace divides, or that are known for their faults.
		unix.EPERM: {
			unix.SYS_ACCT, unix.SYS_ADD_KEY, unix.SYS_BPF, unix.SYS_CLOCK_SETTIME, unix.SYS_DELETE_MODULE, unix.SYS_FANOTIFY_INIT,
			unix.SYS_FINIT_MODULE, unix.SYS_FSCONFIG, unix.SYS_FSMOUNT, unix.SYS_FSOPEN, unix.SYS_FSPICK, unix.SYS_INIT_MODULE,
			unix.SYS_KEXEC_LOAD, unix.SYS_KEYCTL, unix.SYS_MOUNT_SETATTR, unix.SYS_MOVE_MOUNT, unix.SYS_OPEN_BY_HANDLE_AT,
			unix.SYS_OPEN_TREE, unix.SYS_PERF_EVENT_OPEN, unix.SYS_QUOTACTL, unix.SYS_REBOOT, unix.SYS_REQUEST_KEY,
			unix.SYS_SETTIMEOFDAY, unix.SYS_SWAPOFF, unix.SYS_SWAPON, unix.SYS_SYSLOG, unix.SYS_USERFAULTFD,
		},
		// Programs do without these. The first hide their arguments from a filter;
		// the rest hold memory that no process is charged for.
		unix.ENOSYS: {
			unix.SYS_CLONE3, unix.SYS_IO_URING_SETUP,
			unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET, unix.SYS_MQ_OPEN, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_SHMGET,
		},
		// Attributes would be changes that the differ does not see, and the overlay takes orders from them.
		unix.EOPNOTSUPP: {unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR},
		// These succeed and do nothing. A box has one user, but root's tar and cp expect to give files away;
		// and the host's disks are not its to flush.
		0: append(legacyChown(), unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_SYNC, unix.SYS_SYNCFS),
	}
}

// Places in a struct seccomp_data. A load takes the low half of a longer field.
const (
	numberAt      = 0
	archAt        = 4
	instructionAt = 8
)

func argumentAt(i uint32) uint32 { return 16 + 8*i }

var allow = bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW}

func load(offset uint32) bpf.Instruction { return bpf.LoadAbsolute{Off: offset, Size: 4} }

func refuse(errno unix.Errno) bpf.Instruction {
	return bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(errno)}
}

func steps(instructions ...bpf.Instruction) []bpf.Instruction { return instructions }

// when takes some steps if a test holds for what was last loaded.
func when(test bpf.JumpTest, value uint32, then ...bpf.Instruction) []bpf.Instruction {
	return append(steps(bpf.JumpIf{Cond: test, Val: value, SkipFalse: uint8(len(then))}), then...)
}

func filterProgram(arch uint32) []bpf.Instruction {
	var program []bpf.Instruction
	// byArgument judges a call by its first argument: matched if the test holds for one of the values.
	byArgument := func(call uint32, test bpf.JumpTest, values []uint32, matched, otherwise bpf.Instruction) {
		body := steps(load(argumentAt(0)))
		for _, value := range values {
			body = append(body, when(test, value, matched)...)
		}
		program = append(program, when(bpf.JumpEqual, call, append(body, otherwise)...)...)
	}

	program = append(program, load(archAt))
	program = append(program, when(bpf.JumpNotEqual, arch, refuse(unix.ENOSYS))...)
	program = append(program, load(numberAt))
	program = append(program, when(bpf.JumpGreaterThan, lastKnownCall, refuse(unix.ENOSYS))...)
	for errno, calls := range refusals() {
		for _, call := range calls {
			program = append(program, when(bpf.JumpEqual, call, refuse(errno))...)
		}
	}
	// A user namespace of its own would give the agent every capability back,
	// and a process of the worker's would never be reaped.
	for _, call := range []uint32{unix.SYS_CLONE, unix.SYS_UNSHARE} {
		byArgument(call, bpf.JumpBitsSet, []uint32{unix.CLONE_NEWUSER | unix.CLONE_PARENT}, refuse(unix.EPERM), allow)
	}
	// Other families, such as the one that reaches a hypervisor, ignore network namespaces.
	for _, call := range []uint32{unix.SYS_SOCKET, unix.SYS_SOCKETPAIR} {
		families := []uint32{unix.AF_UNIX, unix.AF_INET, unix.AF_INET6, unix.AF_NETLINK}
		byArgument(call, bpf.JumpEqual, families, allow, refuse(unix.EAFNOSUPPORT))
	}
	// Process 1 serves the next box too.
	byArgument(unix.SYS_PRLIMIT64, bpf.JumpEqual, []uint32{1}, refuse(unix.EPERM), allow)
	return append(program, allow)
}

// filterSystemCalls puts the filter and no_new_privs on every thread, and so on all that they start.
func filterSystemCalls() error {
	arch, ok := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	if !ok {
		return fmt.Errorf("there is no filter for %s", runtime.GOARCH)
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	_, err := installFilter(filterProgram(arch), unix.SECCOMP_FILTER_FLAG_TSYNC|unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH)
	return err
}

// installFilter puts a filter on this thread. It returns a descriptor if the flags ask for one.
func installFilter(instructions []bpf.Instruction, flags uintptr) (int, error) {
	raw, err := bpf.Assemble(instructions)
	if err != nil {
		return 0, err
	}
	program := unix.SockFprog{Len: uint16(len(raw)), Filter: (*unix.SockFilter)(unsafe.Pointer(&raw[0]))}
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return 0, errno
	}
	return int(fd), nil
}
