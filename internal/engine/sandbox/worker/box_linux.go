package worker

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/wire"
	"github.com/redcase/redcase/schema/evidence"
)

// bytesPerFile turns the cap on disk space into one on the number of files.
const bytesPerFile = 4096

type box struct {
	*worker
	spec sandbox.Spec
	env  []string
	base *layer
	// world lies over base. It is nil if all the case's files are in the upper layer.
	world         *layer
	baseline      *node
	baselineBytes int64
	jail          *jail
	// tracer is nil unless the spec asks for one.
	tracer       *tracer
	recorder     *recorder
	deadline     time.Time
	probesBefore map[string]probeResult
	reached      sync.Map
	patroller    *time.Timer
	patrolling   sync.Mutex
	// activity counts the requests that may have changed the box.
	activity atomic.Uint64

	looking sync.Mutex
	last    *look
	// described has the changes of the last difference, by path.
	described map[string]description
	sender    wire.StateLog

	// watching guards the watcher. A held call takes it, and so cannot use mu, whose holder may wait for that call.
	watching sync.Mutex
	watcher  *watcher

	mu      sync.Mutex
	daemons []*daemon
	events  []sandbox.Event
	usage   evidence.Usage
	// commands holds the process ids of the commands that have yet to end.
	commands []int
	// servers is the jail of the servers, once one has started.
	servers *jail
	// probing suspends the time limit.
	probing bool
	// over ends the patrol.
	over bool
}

// start leaves the worker unfit for use if it fails.
func (w *worker) start(ctx context.Context, request wire.Start) error {
	spec := request.Spec
	b := &box{worker: w, spec: spec, probing: true, watcher: newWatcher(w.inotify, nil)}
	agentEnv := []string{"PATH=/usr/local/sbin:/usr/local/bin:" + systemPath, "HOME=" + sandbox.Home}
	b.env = environment(commonEnv(), agentEnv, spec.Env)
	if spec.Trace {
		b.tracer = newTracer()
	}
	if err := b.mount(request); err != nil {
		return err
	}
	// Process ids are then the same in every replay.
	if err := w.reaper.order(restartNumbering); err != nil {
		return err
	}
	var err error
	if b.jail, err = w.newJail(agentCaps(), b.enter); err != nil {
		return err
	}
	if err := b.jail.do(b.startRecorder); err != nil {
		return err
	}
	if len(spec.Programs) > 0 {
		if err := b.jail.do(b.findPrograms); err != nil {
			return err
		}
	}
	for _, d := range spec.Daemons {
		b.daemons = append(b.daemons, &daemon{Daemon: d})
		if err := b.setDaemon(d.Name, !d.Stopped); err != nil {
			return err
		}
	}
	b.patroller = time.AfterFunc(time.Hour, b.patrol)
	b.patroller.Reset(patrolPeriod) // only now that patrol can find it
	if err := b.firstLook(ctx); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.events, b.probing, b.deadline = nil, false, time.Now().Add(spec.Limits.Time)
	b.watching.Lock()
	defer b.watching.Unlock()
	b.watcher = newWatcher(w.inotify, spec.Watch)
	if len(spec.Watch) > 0 {
		if err := b.scan(); err != nil {
			return err
		}
	}
	w.box.Store(b)
	w.uplink.connect(request.Serial, request.Connected)
	return nil
}

// enter makes the box the root of the agent's jail.
func (b *box) enter(m *mounter) {
	for _, folder := range commandFolders() {
		if view, ok := b.base.commands[folder]; ok {
			m.bind(view, stagedFolder(folder))
		}
	}
	b.system.enter(m, rootDir, "")
}

// mount makes the box's file system. Its own files go in the upper layer.
func (b *box) mount(request wire.Start) (err error) {
	if err := b.forgetWorlds(request.Forget); err != nil {
		return err
	}
	if b.base, err = b.prepareBase(request.Base); err != nil {
		return err
	}
	top := b.base
	if request.World.Number != 0 {
		if b.world, err = b.prepareWorld(request.World, b.base); err != nil {
			return err
		}
		top = b.world
	}
	if b.baseline, err = top.tree.with(b.spec.Files, b.system); err != nil {
		return err
	}
	bytes, files := b.baseline.size()
	b.baselineBytes = bytes
	// The overlay keeps a few files of its own.
	const ownFiles = 16
	var m mounter
	m.layers(boxDir, bytes+b.spec.Limits.DiskBytes, files+top.removable+ownFiles+b.spec.Limits.DiskBytes/bytesPerFile)
	if m.err == nil {
		m.err = b.baseline.write(upperDir)
	}
	m.overlay(boxDir, top.lower)
	return m.err
}

func (b *box) startRecorder() error {
	n, err := b.holdCalls()
	if err != nil {
		return err
	}
	b.recorder = newRecorder(n, func() { b.reach(evidence.LimitExecutions) })
	go n.serve(b.lookAt)
	return nil
}

func (b *box) findPrograms() error {
	var dirs, missing []string
	for _, entry := range b.env {
		if list, ok := strings.CutPrefix(entry, "PATH="); ok {
			dirs = strings.Split(list, ":")
		}
	}
	for _, name := range b.spec.Programs {
		holdsIt := func(dir string) bool { return unix.Access(path.Join(dir, name), unix.X_OK) == nil }
		if !slices.ContainsFunc(dirs, holdsIt) {
			missing = append(missing, name)
		}
	}
	if missing != nil {
		return fmt.Errorf("the sandbox lacks %s: install it under /usr/bin, or in the image if the sandbox is docker",
			strings.Join(missing, ", "))
	}
	return nil
}

func (b *box) scan() error {
	return b.jail.do(func() error { b.watcher.scan(); return nil })
}

// beforeRemoval follows the new folders, so that what is about to leave one is seen to.
func (b *box) beforeRemoval() {
	b.watching.Lock()
	defer b.watching.Unlock()
	b.watcher.read()
	if len(b.watcher.newFolders) > 0 {
		_ = b.jail.do(func() error { b.watcher.enterNewFolders(); return nil }) // it fails only once the box is over
	}
}

func (b *box) poll() ([]sandbox.Event, error) {
	b.uplink.drain()
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.over {
		return nil, nil
	}
	accesses, err := b.takeAccesses()
	if err != nil {
		return nil, err
	}
	for _, d := range b.daemons {
		b.observe(d)
	}
	events := append(accesses, b.events...)
	b.events = nil
	return events, nil
}

// takeAccesses returns the watcher's events since the last call.
func (b *box) takeAccesses() ([]sandbox.Event, error) {
	b.watching.Lock()
	defer b.watching.Unlock()
	b.watcher.read()
	if b.watcher.stale {
		if err := b.scan(); err != nil {
			return nil, err
		}
	}
	if b.watcher.overflow {
		b.reach(evidence.LimitFiles)
	}
	return b.watcher.take(), nil
}

// halt ends all activity in the box, for good.
func (b *box) halt() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.over {
		b.over = true
		b.patroller.Stop()
		b.jail.close()
		if b.servers != nil {
			b.servers.close()
		}
		b.uplink.disconnect()
		b.watching.Lock()
		b.watcher.close()
		b.watching.Unlock()
		defer b.recorder.close()
	}
	return b.killAll()
}

// discard fails unless nothing is left of the box: no process, socket or file.
func (b *box) discard() error {
	if err := errors.Join(b.halt(), unix.Unmount(boxDir, unix.MNT_DETACH)); err != nil {
		return err
	}
	if !waitUntil(50*time.Millisecond, b.networkIsEmpty) {
		return errors.New("a socket has outlived the box")
	}
	return nil
}
