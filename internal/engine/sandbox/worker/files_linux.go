package worker

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

// maxReadBytes is the largest file that is read for a tool.
const maxReadBytes = 64 << 20

var errSpecial = errors.New("not a regular file")

// fileCall runs an operation on a file in the jail. Whatever goes wrong there is the agent's doing.
func (b *box) fileCall(name string, op func() ([]byte, error)) (reply wire.FileReply, err error) {
	b.traceOwn(name)
	var fault error
	err = b.jail.do(func() error {
		_ = enterFolder("")
		reply.Data, fault = op()
		return nil
	})
	if fault == nil {
		return reply, err
	}
	if errno, ok := errors.AsType[unix.Errno](fault); ok {
		fault = errno
		if errno == unix.ENOSPC {
			b.reach("disk")
		}
	}
	return wire.FileReply{Fault: &wire.Fault{
		Text: fault.Error(), NotExist: errors.Is(fault, fs.ErrNotExist), Permission: errors.Is(fault, fs.ErrPermission),
	}}, err
}

// openRegular refuses a special file without waiting for it.
func openRegular(name string, flags int, mode uint32) (fd int, size int64, err error) {
	var stat unix.Stat_t
	regular := func() error {
		switch stat.Mode & unix.S_IFMT {
		case unix.S_IFREG:
			return nil
		case unix.S_IFDIR:
			return unix.EISDIR
		}
		return errSpecial
	}
	if unix.Stat(name, &stat) == nil && regular() != nil {
		return 0, 0, regular()
	}
	fd, err = unix.Openat2(unix.AT_FDCWD, name, &unix.OpenHow{
		Flags:   uint64(flags | unix.O_CLOEXEC | unix.O_NONBLOCK | unix.O_NOCTTY),
		Mode:    uint64(mode),
		Resolve: unix.RESOLVE_NO_MAGICLINKS,
	})
	if err != nil {
		return 0, 0, err
	}
	// It may have been swapped meanwhile.
	if err = cmp.Or(unix.Fstat(fd, &stat), regular()); err != nil {
		unix.Close(fd)
	}
	return fd, stat.Size, err
}

func readFile(name string) ([]byte, error) {
	fd, size, err := openRegular(name, unix.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	if size > maxReadBytes {
		return nil, unix.EFBIG
	}
	return readUpTo(fd, size+1, maxReadBytes)
}

func writeFile(file sandbox.File) error {
	if err := os.MkdirAll(path.Dir(file.Path), 0o755); err != nil {
		return err
	}
	unix.Umask(0)
	defer unix.Umask(0o022)
	switch {
	case file.Mode.IsDir():
		return os.MkdirAll(file.Path, cmp.Or(file.Mode.Perm(), 0o755))
	case file.Mode&fs.ModeSymlink != 0:
		_ = unix.Unlink(file.Path)
		return unix.Symlink(string(file.Data), file.Path)
	}
	fd, _, err := openRegular(file.Path, unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC, cmp.Or(modeBits(file.Mode), 0o644))
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	return writeAll(fd, file.Data)
}

// readUpTo reads at most most bytes, expecting to need room for guess.
func readUpTo(fd int, guess, most int64) ([]byte, error) {
	data := make([]byte, 0, min(guess, most))
	for int64(len(data)) < most {
		data = slices.Grow(data, 1)
		n, err := unix.Read(fd, data[len(data):min(int64(cap(data)), most)])
		if n <= 0 {
			return data, err
		}
		data = data[:len(data)+n]
	}
	return data, nil
}

func writeAll(fd int, data []byte) error {
	for len(data) > 0 {
		n, err := unix.Write(fd, data)
		if err != nil {
			return err
		}
		data = data[n:]
	}
	return nil
}

func listFolder(fd int) (names []string, err error) {
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	for {
		n, err := unix.ReadDirent(fd, buffer[:])
		if errors.Is(err, unix.EINTR) {
			continue
		} else if n <= 0 {
			return names, err
		}
		_, _, names = unix.ParseDirent(buffer[:n], -1, names)
	}
}
