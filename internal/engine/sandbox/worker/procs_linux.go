package worker

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// process is a line of /proc/PID/stat. Its ids are those of the worker's namespace.
type process struct {
	pid, parent, session int
	name                 string
	state                byte
	// unborn is a fork that has yet to exec.
	exiting, unborn bool
	threads         int64
	// ticks is the processor time of it and its finished children, in hundredths of a second.
	ticks    int64
	resident int64
}

// dead is false for a process whose first thread has ended before its others.
func (p process) dead() bool   { return (p.state == 'Z' || p.state == 'X') && p.threads <= 1 }
func (p process) frozen() bool { return p.state == 'T' || p.state == 't' }
func (p process) active() bool {
	return p.state == 'R' || p.state == 'D' || p.exiting && p.state != 'Z'
}

// readProc is os.ReadFile without its five further system calls.
func readProc(name string) (string, error) {
	fd, err := unix.Open(name, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", err
	}
	defer unix.Close(fd)
	data, err := readUpTo(fd, 1<<10, 64<<20)
	return string(data), err
}

func inspect(pid int) (process, bool) {
	const exitingFlag, unbornFlag = 0x4, 0x40
	line, _ := readProc("/proc/" + strconv.Itoa(pid) + "/stat")
	// The name may hold anything, brackets too.
	open, shut := strings.IndexByte(line, '('), strings.LastIndexByte(line, ')')
	fields := strings.Fields(line[shut+1:])
	if open < 0 || len(fields) < 22 {
		return process{}, false
	}
	// field counts as proc(5) does.
	field := func(n int) int64 { v, _ := strconv.ParseInt(fields[n-3], 10, 64); return v }
	return process{
		pid: pid, name: line[open+1 : shut], state: fields[0][0], parent: int(field(4)), session: int(field(6)),
		exiting: field(9)&exitingFlag != 0, unborn: field(9)&unbornFlag != 0,
		ticks:   field(14) + field(15) + field(16) + field(17),
		threads: field(20), resident: field(24) * int64(os.Getpagesize()),
	}, true
}

// processes lists all but the worker and the reaper, which is all of the box's.
func (w *worker) processes() []process {
	fd, err := unix.Open("/proc", unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		panic(err) // an empty list would pass for a clean box
	}
	defer unix.Close(fd)
	// Skip the kernel's own files, and the links self and thread-self.
	const firstProcessEntry = 258
	_, _ = unix.Seek(fd, firstProcessEntry, 0)
	names, _ := listFolder(fd)
	var all []process
	for _, name := range names {
		if pid, err := strconv.Atoi(name); err == nil && pid != 1 && pid != w.reaper.pid {
			if p, ok := inspect(pid); ok {
				all = append(all, p)
			}
		}
	}
	return all
}

// waitUntil tries a condition, often at first, and reports whether it came true in time.
func waitUntil(patience time.Duration, done func() bool) bool {
	deadline := time.Now().Add(patience)
	for pause := 100 * time.Microsecond; !done(); pause = min(2*pause, 10*time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
		// The runtime would round a short sleep up to a millisecond.
		span := unix.NsecToTimespec(int64(pause))
		_ = unix.Nanosleep(&span, nil)
	}
	return true
}

const (
	killPatience   = 15 * time.Second
	settlePatience = 3 * time.Second
	// busyTicks is the processor time after which a process is taken to be working, not starting.
	busyTicks = 50
)

// settle lets what was put in the background come to rest, so that replays agree on
// what it did and what it is called. It returns the processes that are left.
func (b *box) settle() (now []process) {
	waitUntil(settlePatience, func() bool {
		work, waiting := b.recorder.work()
		before := b.processes()
		if len(before) == 0 {
			now = nil
			return true
		}
		// One look is not enough: it takes time, in which one process can wake another.
		now = b.processes()
		if slices.ContainsFunc(now, func(p process) bool { return p.active() && p.ticks >= busyTicks }) {
			return true
		}
		// A process that waits for the recorder is asleep, but not at rest.
		workAfter, waitingAfter := b.recorder.work()
		recorderAtRest := !waiting && !waitingAfter && work == workAfter
		return recorderAtRest && !slices.ContainsFunc(now, process.active) && slices.Equal(before, now)
	})
	return now
}

// killAll returns when the box has no process.
func (w *worker) killAll() error {
	var err error
	killed := map[int]bool{}
	gone := waitUntil(killPatience, func() bool {
		all := w.processes()
		if len(all) == 0 {
			return true
		}
		for _, p := range all {
			killed[p.pid] = true
		}
		err = w.reaper.order(unix.SIGKILL)
		return err != nil
	})
	if !gone {
		return errors.New("a process in the box does not end")
	}
	// A process leaves /proc a moment before its id is free, and the next box's ids must not depend on that.
	waitUntil(time.Second, func() bool {
		maps.DeleteFunc(killed, func(pid int, _ bool) bool { return w.idIsFree(pid) })
		return len(killed) == 0
	})
	return err
}

// idIsFree asks with F_SETOWN, which knows an id that no process has any more. The descriptor sends no signals.
func (w *worker) idIsFree(pid int) bool {
	_, err := unix.FcntlInt(uintptr(w.inotify), unix.F_SETOWN, pid)
	return err != nil
}

// kill ends the processes that choose picks. The whole box stands still
// meanwhile, so that none of them can fork out of the way.
func (w *worker) kill(choose func([]process) []process) {
	w.starting.Lock()
	defer w.starting.Unlock()
	frozen := map[int]bool{}
	for _, p := range w.processes() {
		frozen[p.pid] = p.frozen()
	}
	if w.reaper.order(unix.SIGSTOP) != nil {
		return
	}
	all := w.processes()
	chosen := choose(all)
	for _, p := range chosen {
		_ = unix.Kill(p.pid, unix.SIGKILL)
	}
	for _, p := range all {
		if !frozen[p.pid] {
			_ = unix.Kill(p.pid, unix.SIGCONT)
		}
	}
	waitUntil(killPatience, func() bool {
		chosen = slices.DeleteFunc(chosen, func(p process) bool { p, ok := inspect(p.pid); return !ok || p.dead() })
		return len(chosen) == 0
	})
}

// inSession chooses a command's session and all that descends from it.
func inSession(session int) func([]process) []process {
	return func(all []process) []process {
		return descendants(all, func(p process) bool { return p.session == session })
	}
}

// descendants returns the processes that isRoot picks, and all that descend from them.
func descendants(all []process, isRoot func(process) bool) (chosen []process) {
	member := map[int]bool{}
	for found := -1; found != len(chosen); {
		found = len(chosen)
		for _, p := range all {
			if !member[p.pid] && (isRoot(p) || member[p.parent]) {
				member[p.pid] = true
				chosen = append(chosen, p)
			}
		}
	}
	return chosen
}
