package worker

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

const (
	// maxDepth is how many folders deep a listing goes.
	maxDepth = 256
	// maxNameBytes caps the names of all new paths together.
	maxNameBytes = 16 << 20
)

// listing holds the paths that may differ from the baseline. It reads the merged
// view, and asks the upper layer only where to look, so what a box has not
// touched costs nothing. It goes from folder to folder by
// descriptor and follows no link. The box may be changing meanwhile.
type listing struct {
	// skipped reports whether a path is left out, with all that is under it.
	skipped   func(name string) bool
	entries   []entry
	nameBytes int
	// incomplete says that paths were left out, for their number or depth.
	incomplete bool
}

// entry is a path as it is now, beside what it was.
type entry struct {
	name string
	// old is nil for a new path.
	old     *node
	removed bool
	version
}

// version is the part of a file's status that changes with the file.
type version struct {
	mode              uint32
	inode             uint64
	size              int64
	modified, changed unix.Timespec
}

func (v version) kind() string {
	switch v.mode & unix.S_IFMT {
	case unix.S_IFDIR:
		return "dir"
	case unix.S_IFLNK:
		return "link"
	case unix.S_IFREG:
		return "file"
	}
	return "special"
}

func (n *node) kind() string {
	switch {
	case n.mode.IsDir():
		return "dir"
	case n.mode&fs.ModeSymlink != 0:
		return "link"
	}
	return "file"
}

func (b *box) list() (*listing, error) {
	l := &listing{skipped: b.skipped}
	err := l.visit(place{unix.AT_FDCWD, rootDir}, place{unix.AT_FDCWD, upperDir}, "/", b.baseline)
	l.entries = slices.DeleteFunc(l.entries, func(e entry) bool { return b.ignored(e.name) })
	slices.SortFunc(l.entries, func(a, b entry) int { return cmp.Compare(a.name, b.name) })
	return l, err
}

// ignored reports whether a path is left out of the difference.
func (b *box) ignored(name string) bool {
	longest := func(dirs []string) int {
		length := -1
		for _, dir := range dirs {
			start, isPattern := strings.CutSuffix(dir, "*")
			if sandbox.Within(name, dir) || isPattern && strings.HasPrefix(name, start) {
				length = max(length, len(dir))
			}
		}
		return length
	}
	return longest(b.spec.Ignore) > longest(b.spec.Keep)
}

// skipped reports whether all that is under a path is left out with it.
func (b *box) skipped(name string) bool {
	under := func(kept string) bool { return sandbox.Within(kept, name) }
	return b.ignored(name) && !slices.ContainsFunc(b.spec.Keep, under)
}

// place is a name in an open folder.
type place struct {
	dir  int
	name string
}

func (p place) open(flags int) (int, error) {
	return unix.Openat(p.dir, p.name, flags|unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
}

func (p place) stat() (stat unix.Stat_t, err error) {
	err = unix.Fstatat(p.dir, p.name, &stat, unix.AT_SYMLINK_NOFOLLOW)
	return stat, err
}

// vanished reports whether an error means that a path was removed or replaced while it was being read.
func vanished(err error) bool {
	return errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.ELOOP)
}

// visit lists a path and what is under it. old is nil for a path that the baseline lacks.
func (l *listing) visit(merged, upper place, name string, old *node) error {
	stat, err := merged.stat()
	if vanished(err) {
		l.addRemoved(name, old)
		return nil
	} else if err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	var oldChildren map[string]*node
	if old != nil {
		oldChildren = old.children
	} else {
		l.nameBytes += len(name)
		if l.nameBytes > maxNameBytes {
			l.incomplete = true
			return nil
		}
	}
	now := version{mode: stat.Mode, inode: stat.Ino, size: stat.Size, modified: stat.Mtim, changed: stat.Ctim}
	l.entries = append(l.entries, entry{name: name, old: old, version: now})
	if now.kind() != "dir" {
		for child, node := range oldChildren {
			l.addRemoved(join(name, child), node)
		}
		return nil
	}
	if strings.Count(name, "/") > maxDepth {
		l.incomplete = true
		return nil
	}
	// The overlay marks, in the upper layer, what is removed from a folder that still shows the lower ones.
	var unmarked []string
	if old != nil && showsLower(stat) {
		unmarked = old.ownNames()
	} else {
		unmarked = slices.Collect(maps.Keys(oldChildren))
	}
	if err := l.descend(merged, upper, name, oldChildren, unmarked); err != nil && !vanished(err) {
		return err
	}
	return nil
}

// showsLower reports whether a folder joins the upper layer with another. The overlay gives those, and no others, one link.
func showsLower(folder unix.Stat_t) bool { return folder.Nlink == 1 }

// descend visits what may have changed in a folder: what the upper layer has, and the names that can go without a mark.
func (l *listing) descend(merged, upper place, name string, old map[string]*node, unmarked []string) error {
	mergedDir, err := merged.open(unix.O_DIRECTORY | unix.O_PATH)
	if err != nil {
		return fmt.Errorf("listing %s: %w", name, err)
	}
	defer unix.Close(mergedDir)
	upperDir, touched, err := openFolder(upper)
	if err != nil {
		return fmt.Errorf("listing %s: %w", name, err)
	}
	defer unix.Close(upperDir)
	touched = append(touched, unmarked...)
	slices.Sort(touched)
	for _, child := range slices.Compact(touched) {
		childName := join(name, child)
		if l.skipped(childName) {
			continue
		}
		if err := l.visit(place{mergedDir, child}, place{upperDir, child}, childName, old[child]); err != nil {
			return err
		}
	}
	return nil
}

// openFolder returns a folder's descriptor, and its names.
func openFolder(p place) (fd int, names []string, err error) {
	if fd, err = p.open(unix.O_DIRECTORY | unix.O_NOATIME); err != nil {
		return 0, nil, err
	}
	if names, err = listFolder(fd); err != nil {
		unix.Close(fd)
		return 0, nil, err
	}
	return fd, names, nil
}

func (l *listing) addRemoved(name string, old *node) {
	if old == nil || l.skipped(name) {
		return
	}
	l.entries = append(l.entries, entry{name: name, old: old, removed: true})
	for child, node := range old.children {
		l.addRemoved(join(name, child), node)
	}
}

func join(dir, name string) string { return strings.TrimSuffix(dir, "/") + "/" + name }
