package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/wire"
	"github.com/redcase/redcase/internal/self"
)

// maxOpenFiles is the cap on each process's descriptors.
const maxOpenFiles = 8192

// worker is what outlives a box.
type worker struct {
	peer    *wire.Peer
	system  system
	reaper  *reaper
	uplink  *uplink
	netns   int
	inotify int
	// callSite is where the worker's own system calls come from.
	callSite uint64
	layers   map[int]*layer
	// self is the worker's program, as the host names it.
	self string
	box  atomic.Pointer[box]
	// starting keeps a process from being frozen before its exec, which would hold up the thread that forked it.
	starting sync.Mutex
}

func serve() {
	self.PaceCollector(6 << 20)
	// A descriptor that does not block costs no thread.
	_ = errors.Join(unix.SetNonblock(0, true), unix.SetNonblock(1, true))
	w := &worker{layers: map[int]*layer{}}
	w.peer = wire.NewPeer(os.NewFile(1, "replies"), w.answer)
	w.peer.Listen(os.NewFile(0, "requests"))
	os.Exit(0)
}

func (w *worker) answer(ctx context.Context, body any) (any, error) {
	switch request := body.(type) {
	case wire.Setup:
		return nil, w.setup(request)
	case wire.Start:
		return nil, w.start(ctx, request)
	}
	b := w.box.Load()
	if b == nil {
		return nil, errDiscarded
	}
	switch body.(type) {
	case wire.Exec, wire.WriteFile, wire.SetDaemon:
		// A look that is taken meanwhile must not pass for one taken before or after.
		b.activity.Add(1)
		defer b.activity.Add(1)
	}
	switch request := body.(type) {
	case wire.Exec:
		if request.Server {
			return b.runServer(ctx, request)
		}
		return b.exec(ctx, request)
	case wire.Settle:
		b.settleServers()
		return nil, nil
	case wire.ReadFile:
		return b.fileCall(request.Path, func() ([]byte, error) { return readFile(request.Path) })
	case wire.WriteFile:
		return b.fileCall(request.File.Path, func() ([]byte, error) { return nil, writeFile(request.File) })
	case wire.SetDaemon:
		err := b.setDaemon(request.Name, request.Running)
		if errors.Is(err, unix.EADDRINUSE) {
			return wire.FileReply{Fault: &wire.Fault{Text: err.Error()}}, nil
		}
		return nil, err
	case wire.Poll:
		return b.poll()
	case wire.Executions:
		return b.recorder.take(), nil
	case wire.Snapshot:
		return b.snapshot(ctx, request)
	case wire.Look:
		return b.look(ctx, request)
	case wire.Finish:
		return b.finish(ctx, request)
	case wire.Discard:
		w.box.Store(nil)
		return nil, b.discard()
	}
	return nil, fmt.Errorf("unknown request %T", body)
}

// setup leaves the host behind. After it the worker has neither the host's files nor its network.
func (w *worker) setup(request wire.Setup) (err error) {
	if request.Version != wire.Version {
		return fmt.Errorf("the worker speaks protocol %d and redcase %d: use the same release for both",
			wire.Version, request.Version)
	}
	if w.self, err = os.Executable(); err != nil {
		return err
	}
	if w.system, err = openSystem(request.Mounts); err != nil {
		return err
	}
	for _, step := range []struct {
		what string
		do   func() error
	}{
		{"becoming the namespace's root", becomeRoot},
		{"setting what commands inherit", setInheritance},
		{"mounting the system's programs", func() error { return w.system.stage(w.self) }},
		{"making the network", func() (err error) { w.netns, err = makeNetwork(); return err }},
		{"making the process namespace", func() (err error) { w.reaper, err = startReaper(w.netns); return err }},
		{"leaving the host's root", w.system.seal},
		{"listening", func() (err error) { w.uplink, err = newUplink(w.peer); return err }},
		{"watching files", func() (err error) {
			w.inotify, err = unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
			return err
		}},
		{"finding its own system calls", func() (err error) { w.callSite, err = ownCallSite(); return err }},
		{"filtering system calls", filterSystemCalls},
	} {
		if err := step.do(); err != nil {
			return fmt.Errorf("%s: %w", step.what, err)
		}
	}
	return nil
}

func becomeRoot() error {
	// An ordinary user may not give up groups.
	if err := syscall.Setgroups(nil); err != nil && os.Getuid() != 0 {
		return err
	}
	return errors.Join(syscall.Setresgid(0, 0, 0), syscall.Setresuid(0, 0, 0))
}

// setInheritance makes commands start alike, however redcase was started.
func setInheritance() error {
	unix.Umask(0)
	// A signal that is ignored, as under nohup, stays so in children; one that is handled does not.
	signal.Notify(make(chan os.Signal, 1), unix.SIGHUP, unix.SIGINT, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU)
	// One byte is too small for a core file, and unlike zero it also keeps the host's crash reporter away.
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{Cur: 1, Max: 1})
	var files syscall.Rlimit
	if err := syscall.Getrlimit(unix.RLIMIT_NOFILE, &files); err != nil {
		return err
	}
	most := min(files.Max, maxOpenFiles)
	return errors.Join(
		syscall.Setrlimit(unix.RLIMIT_NOFILE, &syscall.Rlimit{Cur: most, Max: most}),
		unix.CloseRange(3, ^uint(0)>>32, unix.CLOSE_RANGE_CLOEXEC),
		unix.Sethostname([]byte(sandbox.Hostname)),
		unix.Setdomainname(nil),
		// These two settings are the namespace's own.
		// The host's user has a quota of inotify instances, which boxes draw on.
		os.WriteFile("/proc/sys/user/max_user_namespaces", []byte("0"), 0),
		os.WriteFile("/proc/sys/user/max_inotify_instances", []byte("32"), 0),
		// If the host runs out of memory, boxes go first.
		os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0),
		unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0),
	)
}
