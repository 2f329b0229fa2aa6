package worker

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// The worker's own root, which no box sees. It is put together at stagingDir.
const (
	stagingDir = "/tmp"
	systemDir  = "/system"  // what every box has mounted, one entry each
	layersDir  = "/layers"  // prepared bases and worlds
	trustedDir = "/trusted" // what lies over a box's files for a probe
	scratchDir = "/scratch" // where a probe's writes go
	boxDir     = "/box"     // the current box's size-capped file system
	upperDir   = boxDir + "/upper"
	rootDir    = boxDir + "/root"
)

const loaderCache = "/etc/ld.so.cache"

// systemPaths come from the host where it has them. Links such as /bin are
// mounted too, so that boxes behave alike on merged and split /usr.
func systemPaths() []string {
	return []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc/alternatives", loaderCache}
}

// shown is something of the host's that boxes see, read-only.
type shown struct {
	target string
	dir    bool
	// source is open until it has been mounted; nil for what the worker makes itself.
	source *os.File
}

// staged is where the worker keeps the mount.
func (s shown) staged() string { return systemDir + "/" + strings.ReplaceAll(s.target[1:], "/", "\\") }

// system lists the mounts of every box, outer ones first.
type system []shown

// openSystem runs while the worker can still pass through its user's private folders.
func openSystem(mounts []sandbox.Mount) (system, error) {
	s := system{{target: "/dev", dir: true}, {target: "/proc", dir: true}}
	add := func(source, target string) error {
		file, err := os.OpenFile(source, unix.O_PATH, 0)
		if err != nil {
			return err
		}
		info, err := file.Stat()
		if err == nil {
			s = append(s, shown{target, info.IsDir(), file})
		}
		return err
	}
	for _, name := range systemPaths() {
		if err := add(name, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	for _, m := range mounts {
		target := path.Clean("/" + m.Target)
		if target == "/" || s.holds(target) {
			return nil, fmt.Errorf("cannot show %s at %s, which is taken", m.Source, m.Target)
		}
		if err := add(m.Source, target); err != nil {
			return nil, fmt.Errorf("showing a mounted folder: %w", err)
		}
	}
	return s, nil
}

// writableInside lists the folders within the system's mounts that belong to the box.
func writableInside() map[string]string {
	return map[string]string{"/usr/local": systemDir + "/usr/local", "/dev/shm": systemDir + "/dev/shm"}
}

// holds reports whether name is read-only in a box, or would be on another host.
func (s system) holds(name string) bool {
	under := func(dir string) bool { return sandbox.Within(name, dir) }
	whollyReadOnly := func(m shown) bool { return m.target != "/usr" && m.target != "/dev" && under(m.target) }
	if slices.ContainsFunc(s, whollyReadOnly) {
		return true
	}
	if under("/usr/local") || under("/dev/shm") {
		return false
	}
	return under("/dev") || slices.ContainsFunc(systemPaths(), under)
}

// stage builds the worker's root.
func (s system) stage(self string) error {
	var m mounter
	m.mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "")
	m.mount("tmpfs", stagingDir, "tmpfs", unix.MS_NOSUID, "mode=755")
	for _, dir := range []string{systemDir, layersDir, trustedDir, scratchDir, boxDir, "/proc", "/empty"} {
		m.make(stagingDir+dir, true)
	}
	m.mount("proc", stagingDir+"/proc", "proc", procFlags, "")
	for _, entry := range s {
		at := stagingDir + entry.staged()
		m.make(at, entry.dir)
		if entry.source == nil {
			continue
		}
		link := "/proc/self/fd/" + strconv.Itoa(int(entry.source.Fd()))
		m.bind(link, at)
		// The binary holds the built-in cases, with their verifiers.
		if source, _ := os.Readlink(link); sandbox.Within(self, source) {
			m.hide(at + strings.TrimPrefix(self, source))
		}
		entry.source.Close()
	}
	m.hide(stagingDir + systemDir + "/usr/src")
	m.devices(stagingDir + systemDir + "/dev")
	return m.err
}

const procFlags = unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC

func (m *mounter) devices(dev string) {
	m.mount("udev", dev, "tmpfs", unix.MS_NOSUID|unix.MS_NOEXEC, "mode=755")
	for _, name := range []string{"/null", "/zero", "/full", "/random", "/urandom", "/tty"} {
		m.make(dev+name, false)
		m.bind("/dev"+name, dev+name)
	}
	m.make(dev+"/shm", true)
	m.make(dev+"/pts", true)
	m.mount("devpts", dev+"/pts", "devpts", unix.MS_NOSUID|unix.MS_NOEXEC, "newinstance,ptmxmode=0666,mode=0620,max=64")
	for _, link := range [][2]string{
		{"fd", "/proc/self/fd"}, {"stdin", "fd/0"}, {"stdout", "fd/1"}, {"stderr", "fd/2"}, {"ptmx", "pts/ptmx"},
	} {
		m.try("link", link[0], func() error { return unix.Symlink(link[1], dev+"/"+link[0]) })
	}
}

// seal makes the system read-only and drops the host's root. The reaper has mounted the boxes' /proc by now.
func (s system) seal() error {
	var m mounter
	proc := stagingDir + systemDir + "/proc"
	for _, name := range []string{"/keys", "/cmdline", "/timer_list"} {
		m.hide(proc + name)
	}
	m.bind(proc+"/sys", proc+"/sys")
	m.readOnly(proc + "/sys")
	for _, entry := range s {
		if entry.target != "/proc" {
			m.readOnly(stagingDir + entry.staged())
		}
	}
	m.pivot(stagingDir)
	if m.err != nil {
		return m.err
	}
	return s.writeTrusted()
}

// mountPoints returns a tree with a place for each mount.
func (s system) mountPoints() *node {
	tree := newFolder(0o755)
	for _, entry := range s {
		file := sandbox.File{Path: entry.target, Mode: 0o644}
		if entry.dir {
			file.Mode = fs.ModeDir | 0o755
		}
		_ = tree.add(file) // openSystem has refused targets inside one another
	}
	return tree
}

// enter makes root, with the system mounted in it, the root of this thread's own mount namespace.
func (s system) enter(m *mounter, root string, except string) {
	for inside, staged := range writableInside() {
		m.bind(root+inside, staged)
	}
	for _, entry := range s {
		if entry.target != except {
			m.mount(entry.staged(), root+entry.target, "", unix.MS_MOVE, "")
		}
	}
	m.pivot(root)
}
