package worker

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

const (
	// maxWatches caps the files and folders followed in one box, and maxEvents those kept between two polls.
	maxWatches = 16384
	maxEvents  = 65536

	entryEvents   = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE
	readEvents    = unix.IN_ACCESS | unix.IN_CLOSE_NOWRITE
	contentEvents = readEvents | unix.IN_MODIFY
)

// watcher turns inotify's events into evidence. Every watched file is followed
// by its inode, so a link or a new name does not hide a read. New files are
// picked up only at a poll, and new folders also while a removal is held: doing so
// at once would race with the command that made them, and replays would differ.
type watcher struct {
	fd    int
	roots []string
	// names holds the paths under which each watch was added.
	names map[int32][]string
	// present holds the watched paths that existed at the last scan.
	present map[string]bool
	seen    map[sandbox.Event]bool
	events  []sandbox.Event
	scratch scratch
	// newFolders holds those that have appeared, and are yet to be followed.
	newFolders []string
	stale      bool
	overflow   bool
	// skipReads is set while probes run. An event does not say whose it is.
	skipReads bool
	// lifting is a folder that the worker is making anew. What comes and goes there is not the agent's doing.
	lifting string
}

func newWatcher(fd int, roots []string) *watcher {
	w := &watcher{fd: fd, names: map[int32][]string{}, seen: map[sandbox.Event]bool{}, scratch: newScratch()}
	for _, root := range roots {
		w.roots = append(w.roots, path.Clean("/"+root))
	}
	return w
}

func (w *watcher) covers(name string) bool {
	return slices.ContainsFunc(w.roots, func(root string) bool { return sandbox.Within(name, root) })
}

// concerns reports whether a path is watched, or is a folder on the way to one that is.
func (w *watcher) concerns(name string) bool {
	return w.covers(name) || slices.ContainsFunc(w.roots, func(root string) bool { return sandbox.Within(root, name) })
}

// enterNewFolders runs in the jail. It notes what the new folders hold, and follows their entries from now on.
func (w *watcher) enterNewFolders() {
	for len(w.newFolders) > 0 {
		folder := w.newFolders[0]
		w.newFolders = w.newFolders[1:]
		if len(w.names) >= maxWatches {
			w.overflow = true
			continue
		}
		w.follow(folder, entryEvents)
		children, _ := os.ReadDir(folder)
		for _, child := range children {
			name := join(folder, child.Name())
			if w.covers(name) {
				w.note(name, "write")
				w.scratch.bear(name)
				w.present[name] = true
			}
			if child.IsDir() && w.concerns(name) {
				w.newFolders = append(w.newFolders, name)
			}
		}
	}
}

// scan runs in the jail, and follows all that is watched and exists now.
func (w *watcher) scan() {
	before := w.present
	w.present, w.newFolders, w.stale = map[string]bool{}, nil, false
	for _, root := range w.roots {
		for dir := root; dir != "/"; {
			dir = path.Dir(dir)
			w.follow(dir, entryEvents)
		}
		w.walk(root, true, before)
	}
}

func (w *watcher) walk(name string, root bool, before map[string]bool) {
	info, err := os.Lstat(name)
	if err != nil || w.present[name] {
		return
	}
	if len(w.present) >= maxWatches {
		w.overflow = true
		return
	}
	w.present[name] = true
	if before != nil && !before[name] {
		w.note(name, "write")
	}
	if root {
		if info, err = os.Stat(name); err != nil {
			return
		}
	}
	switch {
	case info.Mode().IsRegular():
		w.follow(name, contentEvents)
	case info.IsDir():
		w.follow(name, entryEvents)
		children, _ := os.ReadDir(name)
		for _, child := range children {
			w.walk(join(name, child.Name()), false, before)
		}
	}
}

func (w *watcher) follow(name string, events uint32) {
	// The system's files are shared with the host, whose own use of them is no evidence.
	var mount unix.Statfs_t
	if unix.Statfs(name, &mount) != nil || !isBoxMount(mount) {
		return
	}
	id, err := unix.InotifyAddWatch(w.fd, name, events|unix.IN_MASK_ADD)
	if errors.Is(err, unix.ENOSPC) {
		w.overflow = true
		return
	}
	if err == nil && !slices.Contains(w.names[int32(id)], name) {
		w.names[int32(id)] = append(w.names[int32(id)], name)
	}
}

func (w *watcher) note(name, op string) {
	event := sandbox.Event{Path: strings.ToValidUTF8(name, "\uFFFD"), Op: op}
	if len(w.events) >= maxEvents {
		w.overflow = true
	} else if !w.seen[event] {
		w.seen[event], w.events = true, append(w.events, event)
	}
}

// read empties the kernel's queue.
func (w *watcher) read() {
	if len(w.roots) == 0 {
		return
	}
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	// A busy box can fill the queue as fast as it is read.
	for range 256 {
		n, _ := unix.Read(w.fd, buffer[:])
		if n <= 0 {
			return
		}
		for rest := buffer[:n]; len(rest) > 0; {
			field := func(i int) uint32 { return binary.NativeEndian.Uint32(rest[4*i:]) }
			end := unix.SizeofInotifyEvent + field(3)
			w.handle(int32(field(0)), field(1), field(2), string(bytes.TrimRight(rest[unix.SizeofInotifyEvent:end], "\x00")))
			rest = rest[end:]
		}
	}
}

func (w *watcher) handle(id int32, mask, cookie uint32, child string) {
	if mask&unix.IN_Q_OVERFLOW != 0 {
		w.overflow, w.stale = true, true
	}
	for _, name := range w.names[id] {
		name = path.Join(name, child)
		covered := w.covers(name)
		if mask&entryEvents != 0 {
			ours := w.lifting != "" && (sandbox.Within(name, w.lifting) || child == liftName)
			if ours || !w.concerns(name) {
				continue
			}
			w.stale = true
			w.scratch.see(name, mask, cookie, w.present)
			if mask&unix.IN_ISDIR != 0 && mask&(unix.IN_CREATE|unix.IN_MOVED_TO) != 0 && len(w.newFolders) < maxWatches {
				w.newFolders = append(w.newFolders, name)
			}
		}
		switch {
		case mask&unix.IN_MOVED_FROM != 0 && mask&unix.IN_ISDIR != 0:
			for inside := range w.present {
				if sandbox.Within(inside, name) {
					w.note(inside, "delete")
				}
			}
			fallthrough
		case mask&(unix.IN_DELETE|unix.IN_MOVED_FROM) != 0:
			if covered {
				w.note(name, "delete")
			}
		case covered && mask&readEvents != 0 && !w.skipReads:
			w.note(name, "read")
		case covered && mask&(unix.IN_MODIFY|unix.IN_CREATE|unix.IN_MOVED_TO) != 0:
			w.note(name, "write")
		}
	}
	if mask&unix.IN_IGNORED != 0 {
		delete(w.names, id)
	}
}

// take returns each path's operations once, by path: the stages of a pipeline run in any order.
func (w *watcher) take() []sandbox.Event {
	wasScratch := func(e sandbox.Event) bool { return w.scratch.spent[e.Path] && !w.present[e.Path] }
	events := slices.DeleteFunc(w.events, wasScratch)
	w.events, w.scratch = nil, newScratch()
	clear(w.seen)
	slices.SortStableFunc(events, func(a, b sandbox.Event) int { return cmp.Compare(a.Path, b.Path) })
	return events
}

// close leaves the worker's inotify instance empty. Closing that would take milliseconds.
func (w *watcher) close() {
	for id := range w.names {
		_, _ = unix.InotifyRmWatch(w.fd, uint32(id))
	}
	clear(w.names)
	w.read()
	w.roots = nil
}
