package worker

import (
	"encoding/binary"
	"os"
	"path"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

const (
	// maxTraced caps the paths that are noted.
	maxTraced = 100_000
	// The kernel follows at most maxLinks links in a path, and maxInterpreters scripts to a program.
	maxLinks        = 40
	maxInterpreters = 5
	// interpreterBytes is how much of a script the kernel reads.
	interpreterBytes = 256
)

// pathUse says where a system call has its paths, and what it does with them.
type pathUse int

const (
	namesFirst pathUse = iota + 1
	namesAt
	starts
	startsAt
	links
	linksAt
	makesLink
	makesLinkAt
	removes
	removesAt
	moves
	movesAt
	lists
	binds
	sends
	untraceable
)

// pathCalls has each call up to [lastKnownCall] that looks up a path or lists a folder, but for those that a box refuses.
var pathCalls = sync.OnceValue(func() map[uint32]pathUse {
	current := map[pathUse][]uint32{
		namesFirst: {
			unix.SYS_CHDIR, unix.SYS_GETXATTR, unix.SYS_LGETXATTR, unix.SYS_LISTXATTR, unix.SYS_LLISTXATTR,
			unix.SYS_LREMOVEXATTR, unix.SYS_REMOVEXATTR, unix.SYS_STATFS, unix.SYS_TRUNCATE,
		},
		namesAt: {
			unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_MKDIRAT, unix.SYS_MKNODAT,
			unix.SYS_NEWFSTATAT, unix.SYS_OPENAT, unix.SYS_READLINKAT, unix.SYS_STATX, unix.SYS_UTIMENSAT,
		},
		starts:      {unix.SYS_EXECVE},
		startsAt:    {unix.SYS_EXECVEAT},
		linksAt:     {unix.SYS_LINKAT},
		makesLinkAt: {unix.SYS_SYMLINKAT},
		removesAt:   {unix.SYS_UNLINKAT},
		movesAt:     {unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2},
		lists:       {unix.SYS_GETDENTS64},
		binds:       {unix.SYS_BIND},
		sends:       {unix.SYS_CONNECT, unix.SYS_SENDMMSG, unix.SYS_SENDMSG, unix.SYS_SENDTO},
		untraceable: {
			unix.SYS_CHROOT, unix.SYS_INOTIFY_ADD_WATCH, unix.SYS_MOUNT, unix.SYS_NAME_TO_HANDLE_AT, unix.SYS_OPENAT2,
			unix.SYS_PIVOT_ROOT, unix.SYS_UMOUNT2,
		},
	}
	uses := map[uint32]pathUse{}
	for _, table := range []map[pathUse][]uint32{current, legacyPathCalls()} {
		for use, calls := range table {
			for _, call := range calls {
				uses[call] = use
			}
		}
	}
	return uses
})

// tracer works out a box's [sandbox.Reach] from its held calls. Where it is in doubt, it notes too much.
type tracer struct {
	mu    sync.Mutex
	reach sandbox.Reach
	// lost says that a program did what cannot be followed.
	lost bool
	// plain has paths that were found not to be links. That holds until one is at or under a path of arrived.
	plain map[viewedPath]bool
	// arrived has the paths at which a link may have been made, or to which one may have been moved.
	arrived map[string]bool
}

func newTracer() *tracer {
	return &tracer{
		// The worker enters the workspace for each command.
		reach:   sandbox.Reach{Named: map[string]bool{sandbox.Workdir: true}, Whole: map[string]bool{}},
		plain:   map[viewedPath]bool{},
		arrived: map[string]bool{},
	}
}

func (t *tracer) result() *sandbox.Reach {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lost {
		return nil
	}
	t.lost = true // so that nothing is added to it
	return &t.reach
}

// traceOwn notes a path that the worker is about to look up for the agent, since its own calls are not held.
// It may be about to make a link there.
func (b *box) traceOwn(name string) {
	t := b.tracer
	if t == nil || name == "" {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	inJail := caller{heldCall: heldCall{thread: uint32(b.jail.thread)}}
	switch {
	case t.lost:
	case path.IsAbs(name):
		t.arrive(inJail, name)
	default:
		// See [enterFolder].
		t.arrive(inJail, sandbox.Workdir+"/"+name, "/"+name)
	}
}

// traceProbes notes what the programs of another jail reach, until the function that it returns is called.
func (b *box) traceProbes(j *jail) (stop func(), err error) {
	if b.tracer == nil {
		return func() {}, nil
	}
	var n *notifier
	if err := j.do(func() (err error) { n, err = b.holdCalls(); return err }); err != nil {
		return nil, err
	}
	go n.serve(func(n *notifier, call heldCall) { b.tracer.see(newCaller(n, call)) })
	return func() { n.file.Close() }, nil
}

// see takes in one held call.
func (t *tracer) see(c caller) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lost = t.lost || max(len(t.reach.Named), len(t.plain)) > maxTraced; t.lost {
		return
	}
	given := func(i int) string { return c.text(c.args[i]) }
	at := func(i int) string {
		if given(i+1) == "" {
			return "" // the call is about a file that is open already
		}
		return c.pathAt(c.args[i], c.args[i+1])
	}
	switch pathCalls()[uint32(c.number)] {
	case namesFirst:
		t.name(c, given(0))
	case namesAt:
		t.name(c, at(0))
	case starts:
		t.start(c, given(0))
	case startsAt:
		t.start(c, c.pathAt(c.args[0], c.args[1]))
	case links:
		t.name(c, given(0))
		t.arrive(c, given(1))
	case linksAt:
		t.name(c, at(0))
		t.arrive(c, at(2))
	case makesLink:
		t.arrive(c, given(1))
	case makesLinkAt:
		t.arrive(c, at(1))
	case removes:
		t.whole(c, given(0))
	case removesAt:
		t.whole(c, at(0))
	case moves:
		t.move(c, given(0), given(1))
	case movesAt:
		t.move(c, at(0), at(2))
	case lists:
		folder, _ := os.Readlink(c.proc("fd/" + strconv.Itoa(int(int32(c.args[0])))))
		t.whole(c, folder)
	case binds:
		t.socket(c, c.args[1])
	case sends:
		for _, address := range c.socketAddresses() {
			t.socket(c, address)
		}
	case untraceable:
		t.lost = true
	}
}

func (t *tracer) name(c caller, names ...string) {
	for _, name := range names {
		t.walk(c, name)
	}
}

// whole notes a path with all that is under it, and returns where it ends.
func (t *tracer) whole(c caller, name string) (end string) {
	if end = t.walk(c, name); end != "" {
		t.reach.Whole[end] = true
	}
	return end
}

// move notes both paths of a rename. A link may come to either, since they may be exchanged.
func (t *tracer) move(c caller, from, to string) {
	t.arrived[t.whole(c, from)] = true
	t.arrived[t.whole(c, to)] = true
}

// arrive notes paths at which a link may be about to come, by itself or in a folder.
func (t *tracer) arrive(c caller, names ...string) {
	for _, name := range names {
		t.arrived[t.walk(c, name)] = true
	}
}

func (t *tracer) socket(c caller, address uint64) {
	const familyBytes = 2
	if binary.NativeEndian.Uint16(c.memory(address, familyBytes)) == unix.AF_UNIX {
		t.name(c, c.text(address+familyBytes))
	}
}

// start notes a program, and the interpreters that the kernel looks up for it.
func (t *tracer) start(c caller, name string) {
	for range maxInterpreters {
		t.name(c, name)
		file, err := c.locate(name)
		if err != nil {
			return
		}
		var head []byte
		if file.is(unix.S_IFREG) {
			head, _ = readLocated(file.fd, interpreterBytes)
		}
		// A compiled program names its loader, and only the system's are known to name the system's.
		t.lost = t.lost || file.ownedByBox() && strings.HasPrefix(string(head), compiledStart)
		file.close()
		line, isScript := strings.CutPrefix(string(head), "#!")
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n\x00", r) })
		if !isScript || len(words) == 0 {
			return
		}
		name = words[0]
	}
}
