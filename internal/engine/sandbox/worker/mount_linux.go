package worker

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// mounter takes steps until one fails, and keeps that error.
type mounter struct{ err error }

func (m *mounter) try(op, name string, step func() error) {
	if m.err != nil {
		return
	}
	if err := step(); err != nil {
		m.err = &fs.PathError{Op: op, Path: name, Err: err}
	}
}

func (m *mounter) mount(source, target, kind string, flags uintptr, options string) {
	m.try("mount", target, func() error { return unix.Mount(source, target, kind, flags, options) })
}

func (m *mounter) bind(source, target string) {
	m.mount(source, target, "", unix.MS_BIND|unix.MS_REC, "")
}

// make makes an empty folder or file.
func (m *mounter) make(name string, dir bool) {
	m.try("create", name, func() error {
		if dir {
			return unix.Mkdir(name, 0o755)
		}
		return unix.Mknod(name, unix.S_IFREG|0o644, 0)
	})
}

// hide covers a file or folder, if it is there, with an empty one.
func (m *mounter) hide(name string) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
	case err == nil && info.IsDir():
		m.bind(stagingDir+"/empty", name)
	default:
		m.bind("/dev/null", name)
	}
}

func (m *mounter) readOnly(target string) {
	m.try("make read-only", target, func() error {
		attributes := &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID}
		return unix.MountSetattr(unix.AT_FDCWD, target, unix.AT_RECURSIVE, attributes)
	})
}

// layers makes a size-capped file system at dir, with the folders that [mounter.overlay] needs.
func (m *mounter) layers(dir string, bytes, files int64) {
	m.mount("tmpfs", dir, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, fmt.Sprintf("mode=755,size=%d,nr_inodes=%d", bytes, files))
	for _, name := range []string{"/upper", "/work", "/root"} {
		m.make(dir+name, true)
	}
}

// overlay shows dir/upper over lower at dir/root.
func (m *mounter) overlay(dir, lower string) {
	m.mount("overlay", dir+"/root", "overlay", unix.MS_NOSUID|unix.MS_NODEV,
		fmt.Sprintf("userxattr,lowerdir=%s,upperdir=%s/upper,workdir=%[2]s/work", lower, dir))
}

// pivot makes root the root, and lets go of the old one.
func (m *mounter) pivot(root string) {
	m.try("enter", root, func() error { return unix.Chdir(root) })
	m.try("pivot_root", root, func() error { return unix.PivotRoot(".", ".") })
	m.try("detach the root under", root, func() error { return unix.Unmount(".", unix.MNT_DETACH) })
	m.try("enter", "/", func() error { return unix.Chdir("/") })
}
