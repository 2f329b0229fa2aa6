package worker

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/schema/evidence"
)

const (
	// maxDepth is how many folders deep the differ looks.
	maxDepth = 256
	// keptFactor times the output cap is the content and names kept of all changed files together.
	// Holes and hard links would otherwise make a small disk hold any amount.
	keptFactor = 16
)

// differ compares a box in which nothing runs any more with its baseline. It
// reads the merged view, and asks the upper layer only where to look, so it
// needs to know nothing of how the overlay marks what was removed. It goes from
// folder to folder by descriptor, follows no link and opens no special file.
type differ struct {
	box     *box
	room    int64
	changes []evidence.FileChange
}

// entry is a file as evidence describes it.
type entry struct {
	kind, mode, text string
	size             int64
}

func (b *box) diff() ([]evidence.FileChange, error) {
	d := &differ{box: b, room: keptFactor * b.spec.Limits.OutputBytes}
	err := d.compare(place{unix.AT_FDCWD, rootDir}, place{unix.AT_FDCWD, upperDir}, "/", b.baseline)
	slices.SortFunc(d.changes, func(a, b evidence.FileChange) int { return cmp.Compare(a.Path, b.Path) })
	return d.changes, err
}

// place is a name in an open folder.
type place struct {
	dir  int
	name string
}

func (p place) open(flags int) (int, error) {
	return unix.Openat(p.dir, p.name, flags|unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
}

func (d *differ) ignored(name string) bool {
	return slices.ContainsFunc(d.box.spec.Ignore, func(dir string) bool { return within(name, dir) })
}

// compare records how a path that exists differs from old, which may be nil.
func (d *differ) compare(merged, upper place, name string, old *node) error {
	now, same, err := d.read(merged, old)
	if err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	at := len(d.changes)
	if !same {
		d.record(name, &now, old)
	}
	var children map[string]*node
	if old != nil {
		children = old.children
	}
	var present []string
	if now.kind == "dir" {
		if present, err = d.descend(merged, upper, name, children); err != nil {
			return err
		}
		// A folder made only to hold a harness's own state is part of that state.
		if old == nil && len(d.changes) == at+1 && slices.ContainsFunc(d.box.spec.Ignore, func(dir string) bool { return within(dir, name) }) {
			d.changes = d.changes[:at]
		}
	}
	for child, node := range children {
		if _, ok := slices.BinarySearch(present, child); !ok {
			d.removed(join(name, child), node)
		}
	}
	return nil
}

// descend compares what may have changed in a folder, and returns the sorted names of all that it holds.
func (d *differ) descend(merged, upper place, name string, old map[string]*node) ([]string, error) {
	if strings.Count(name, "/") > maxDepth {
		d.box.reach("disk")
		return nil, nil
	}
	var fds [2]int
	var names [2][]string
	for i, p := range []place{merged, upper} {
		fd, err := p.open(unix.O_DIRECTORY)
		if err == nil {
			defer unix.Close(fd)
			names[i], err = listFolder(fd)
		}
		if err != nil {
			return nil, fmt.Errorf("listing %s: %w", name, err)
		}
		fds[i] = fd
		slices.Sort(names[i])
	}
	for _, child := range names[0] {
		if _, touched := slices.BinarySearch(names[1], child); touched && !d.ignored(join(name, child)) {
			if err := d.compare(place{fds[0], child}, place{fds[1], child}, join(name, child), old[child]); err != nil {
				return nil, err
			}
		}
	}
	return names[0], nil
}

func join(dir, name string) string { return strings.TrimSuffix(dir, "/") + "/" + name }

// read describes a file, and reports whether it is just as old was.
func (d *differ) read(p place, old *node) (now entry, same bool, err error) {
	var stat unix.Stat_t
	if err := unix.Fstatat(p.dir, p.name, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return now, false, err
	}
	now.mode = octal(stat.Mode)
	var data []byte
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFDIR:
		now.kind = "dir"
	case unix.S_IFLNK:
		data = make([]byte, stat.Size)
		_, err = unix.Readlinkat(p.dir, p.name, data)
		now.kind, now.size = "link", stat.Size
	case unix.S_IFREG:
		now.kind, now.size = "file", stat.Size
		want := min(stat.Size, d.box.spec.Limits.OutputBytes, max(d.room, 0))
		if old != nil && int64(len(old.data)) == stat.Size {
			want = stat.Size
		}
		var fd int
		if fd, err = p.open(0); err == nil {
			data, err = readUpTo(fd, want, want)
			err = errors.Join(err, unix.Close(fd))
		}
	default:
		now.kind = "special"
	}
	now.text = string(data)
	same = old != nil && now.kind == old.kind() && now.mode == octal(modeBits(old.mode)) &&
		now.size == int64(len(old.data)) && now.text == string(old.data)
	return now, same, err
}

func octal(mode uint32) string { return fmt.Sprintf("%04o", mode&0o7777) }

func (n *node) kind() string {
	switch {
	case n.mode.IsDir():
		return "dir"
	case n.mode&fs.ModeSymlink != 0:
		return "link"
	}
	return "file"
}

func (d *differ) removed(name string, old *node) {
	if d.ignored(name) {
		return
	}
	d.record(name, nil, old)
	for child, node := range old.children {
		d.removed(join(name, child), node)
	}
}

func (d *differ) record(name string, now *entry, old *node) {
	most := d.box.spec.Limits.OutputBytes
	clip := func(text string) string { return strings.ToValidUTF8(text[:min(int64(len(text)), most)], "\uFFFD") }
	change := evidence.FileChange{Path: strings.ToValidUTF8(name, "\uFFFD"), Kind: evidence.Created}
	if old != nil {
		change.Kind, change.Type = evidence.Deleted, old.kind()
		change.Before, change.ModeBefore = clip(string(old.data)), octal(modeBits(old.mode))
	}
	if now != nil {
		if old != nil {
			change.Kind = evidence.Modified
		}
		change.Type, change.Text, change.Size, change.Mode = now.kind, clip(now.text), now.size, now.mode
		if now.size > min(most, int64(len(now.text))) {
			d.box.reach("output")
		}
		// Paths go on being listed after contents have used up their room, but not without end.
		if d.room -= int64(len(change.Text) + len(name)); d.room < -keptFactor*max(most, 1<<20) && old == nil {
			d.box.reach("output")
			return
		}
	}
	d.changes = append(d.changes, change)
}
