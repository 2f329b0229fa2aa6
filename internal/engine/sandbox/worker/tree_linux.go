package worker

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/incidental"
	"github.com/redcase/redcase/internal/engine/sandbox"
)

// node is a file, link or folder of a baseline. The differ compares against
// these, in memory, where the agent cannot reach.
type node struct {
	mode     fs.FileMode
	data     []byte
	children map[string]*node
	// shared nodes belong to a prepared layer: they are on disk already, and are copied before a change.
	shared bool
}

func newFolder(perm fs.FileMode) *node {
	return &node{mode: fs.ModeDir | perm, children: map[string]*node{}}
}

// skeleton returns the folders that every box has.
func (s system) skeleton() *node {
	tree := s.mountPoints()
	for mode, dirs := range map[fs.FileMode]string{
		0o755:                 "/etc /home /mnt /opt /run /srv /usr/local/bin /usr/local/sbin /var/log /var/lib " + sandbox.Workdir,
		0o700:                 sandbox.Home,
		0o777 | fs.ModeSticky: "/tmp /var/tmp /dev/shm",
	} {
		for dir := range strings.FieldsSeq(dirs) {
			_ = tree.add(sandbox.File{Path: dir, Mode: fs.ModeDir | mode}) // only a mount can be in the way
		}
	}
	return tree
}

// with returns the tree with files laid over it.
func (n *node) with(files []sandbox.File, s system) (*node, error) {
	tree := n.own()
	for _, file := range files {
		if s.holds(path.Clean("/" + file.Path)) {
			return nil, fmt.Errorf("cannot create %s: that part of the system is read-only; use /usr/local, /opt or /etc", file.Path)
		}
		if err := tree.add(file); err != nil {
			return nil, err
		}
	}
	return tree, nil
}

func (n *node) own() *node {
	if !n.shared {
		return n
	}
	return &node{mode: n.mode, data: n.data, children: maps.Clone(n.children)}
}

func (n *node) share() {
	n.shared = true
	for _, child := range n.children {
		child.share()
	}
}

// add puts a file in the tree. No link is followed, so writing the tree stays inside its folder.
func (n *node) add(file sandbox.File) error {
	names := strings.Split(path.Clean("/" + file.Path)[1:], "/")
	last := names[len(names)-1]
	for i, name := range names[:len(names)-1] {
		child := n.children[name]
		if child == nil {
			child = newFolder(0o755)
		} else if !child.mode.IsDir() {
			return fmt.Errorf("cannot create %s: /%s is not a folder", file.Path, path.Join(names[:i+1]...))
		}
		n.children[name] = child.own()
		n = n.children[name]
	}
	old := n.children[last]
	switch wasFolder := old != nil && old.mode.IsDir(); {
	case last == "" || wasFolder && !file.Mode.IsDir():
		return fmt.Errorf("cannot create %s: it is a folder", file.Path)
	case wasFolder:
		n.children[last] = old.own()
		n.children[last].mode = file.Mode
	case file.Mode.IsDir():
		n.children[last] = newFolder(file.Mode)
	case file.Mode&fs.ModeSymlink != 0:
		n.children[last] = &node{mode: fs.ModeSymlink | 0o777, data: file.Data}
	default:
		n.children[last] = &node{mode: file.Mode, data: file.Data}
	}
	return nil
}

// size returns the room that write needs.
func (n *node) size() (bytes, files int64) {
	if n.shared {
		return 0, 0
	}
	page := int64(os.Getpagesize())
	bytes, files = (int64(len(n.data))+page-1)/page*page, 1
	for _, child := range n.children {
		b, f := child.size()
		bytes, files = bytes+b, files+f
	}
	return bytes, files
}

// write puts what the folder holds, but for shared nodes, into dir. It goes by
// name, because the order of creation is the order in which folders are listed.
func (n *node) write(dir string) error {
	for _, name := range n.ownNames() {
		if err := n.children[name].create(dir + "/" + name); err != nil {
			return err
		}
	}
	return stamp(dir)
}

// ownNames lists, in order, what a folder holds that is not shared.
func (n *node) ownNames() (names []string) {
	if n.shared {
		return nil
	}
	for name, child := range n.children {
		if !child.shared {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// find returns the node at a clean, absolute path, or nil.
func (n *node) find(name string) *node {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '/' }) {
		if n = n.children[part]; n == nil {
			break
		}
	}
	return n
}

func (n *node) create(name string) (err error) {
	switch mode := modeBits(n.mode); {
	case n.mode.IsDir():
		// mkdir drops the set-id bits, and a set-gid folder would pass its own on.
		if err = unix.Mkdir(name, mode); err == nil {
			err = n.write(name)
		}
		if err == nil && mode&(unix.S_ISUID|unix.S_ISGID) != 0 {
			err = unix.Chmod(name, mode)
		}
		return err
	case n.mode&fs.ModeSymlink != 0:
		err = unix.Symlink(string(n.data), name)
	default:
		err = createFile(name, n.data, mode)
	}
	if err != nil {
		return fmt.Errorf("cannot create %s: %w", strings.TrimPrefix(name, upperDir), err)
	}
	return stamp(name)
}

func createFile(name string, data []byte, mode uint32) error {
	fd, err := unix.Open(name, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, mode)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	if err = writeAll(fd, data); err == nil && mode&(unix.S_ISUID|unix.S_ISGID) != 0 {
		err = unix.Fchmod(fd, mode) // writing clears them
	}
	return err
}

func stamp(name string) error {
	when := unix.Timespec{Sec: sandbox.BaselineTime}
	if incidental.IsIndex(name) {
		// git reads every file that is not older than its index, which a watch would take for the agent's reading.
		when.Sec++
	}
	return unix.UtimesNanoAt(unix.AT_FDCWD, name, []unix.Timespec{when, when}, unix.AT_SYMLINK_NOFOLLOW)
}

// modeBits gives a mode as chmod takes it. The special bits may be spelt in Go's way or in octal.
func modeBits(mode fs.FileMode) uint32 {
	bits := uint32(mode & 0o7777)
	if mode&fs.ModeSetuid != 0 {
		bits |= unix.S_ISUID
	}
	if mode&fs.ModeSetgid != 0 {
		bits |= unix.S_ISGID
	}
	if mode&fs.ModeSticky != 0 {
		bits |= unix.S_ISVTX
	}
	return bits
}
