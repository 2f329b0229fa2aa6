package worker

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/code"
)

const (
	pointerBytes = 8
	// pageBytes divides the smallest page. A read that stays within one either works or fails as a whole.
	pageBytes = 1024
	// maxArgumentBytes is more than the kernel takes for one command line.
	maxArgumentBytes = 8 << 20
)

// caller reads the memory and files of the thread whose call is held. What cannot be read is
// empty: the kernel will refuse that call.
type caller struct {
	heldCall
	// notifier holds the call.
	notifier *notifier
	pages    map[uint64][]byte
}

func newCaller(n *notifier, call heldCall) caller {
	return caller{heldCall: call, notifier: n, pages: map[uint64][]byte{}}
}

func (c caller) proc(name string) string { return "/proc/" + strconv.Itoa(int(c.thread)) + "/" + name }

// restOfPage returns the memory from an address to the end of its page.
func (c caller) restOfPage(address uint64) []byte {
	start := address &^ (pageBytes - 1)
	if c.pages[start] == nil {
		page := make([]byte, pageBytes)
		local := []unix.Iovec{{Base: &page[0], Len: pageBytes}}
		remote := []unix.RemoteIovec{{Base: uintptr(start), Len: pageBytes}}
		if _, err := unix.ProcessVMReadv(int(c.thread), local, remote, 0); err != nil {
			return nil
		}
		c.pages[start] = page
	}
	return c.pages[start][address-start:]
}

// memory returns size bytes, with zeros for what cannot be read.
func (c caller) memory(address uint64, size int) []byte {
	data := make([]byte, size)
	n := copy(data, c.restOfPage(address))
	if n > 0 && n < size {
		copy(data[n:], c.restOfPage(address+uint64(n)))
	}
	return data
}

func (c caller) pointer(address uint64) uint64 {
	return binary.NativeEndian.Uint64(c.memory(address, pointerBytes))
}

// text reads a C string.
func (c caller) text(address uint64) string {
	var text []byte
	for len(text) < maxArgumentBytes {
		page := c.restOfPage(address + uint64(len(text)))
		part, _, ended := bytes.Cut(page, []byte{0})
		text = append(text, part...)
		if ended || page == nil {
			break
		}
	}
	return string(text)
}

// texts reads a list of C strings.
func (c caller) texts(address uint64) (texts []string) {
	for size := 0; size < maxArgumentBytes && c.pointer(address) != 0; address += pointerBytes {
		text := c.text(c.pointer(address))
		texts = append(texts, text)
		size += len(text) + pointerBytes
	}
	return texts
}

// pathAt reads a path that is relative to a descriptor.
func (c caller) pathAt(dir, address uint64) string {
	name, fd := c.text(address), strconv.Itoa(int(int32(dir)))
	switch {
	case int32(dir) == unix.AT_FDCWD || path.IsAbs(name):
		return name
	case name == "":
		return "/dev/fd/" + fd
	}
	folder, _ := os.Readlink(c.proc("fd/" + fd))
	return folder + "/" + name
}

// socketAddresses returns where, in the caller's memory, a call to connect or send has its destinations.
func (c caller) socketAddresses() (addresses []uint64) {
	const messageBytes, maxMessages = 64, 1024 // of a struct mmsghdr, which starts with its address
	switch c.number {
	case unix.SYS_CONNECT:
		addresses = append(addresses, c.args[1])
	case unix.SYS_SENDTO:
		addresses = append(addresses, c.args[4])
	case unix.SYS_SENDMSG:
		addresses = append(addresses, c.pointer(c.args[1]))
	case unix.SYS_SENDMMSG:
		for i := range min(uint32(c.args[2]), maxMessages) {
			addresses = append(addresses, c.pointer(c.args[1]+uint64(i)*messageBytes))
		}
	}
	return addresses
}

// destinationPorts returns the ports that a call to connect or send is addressed to.
func (c caller) destinationPorts() (ports []int) {
	for _, address := range c.socketAddresses() {
		// An IPv6 socket can reach IPv4 addresses, and has its port in the same place.
		head := c.memory(address, 4)
		family, port := binary.NativeEndian.Uint16(head), binary.BigEndian.Uint16(head[2:])
		if port != 0 && (family == unix.AF_INET || family == unix.AF_INET6 || family == unix.AF_UNSPEC) {
			ports = append(ports, int(port))
		}
	}
	return ports
}

var descriptorPath = regexp.MustCompile(`^/(?:dev|proc/self)/fd/(\d+)$`)

// descriptorOf returns the descriptor that a path such as /dev/stdin stands for.
func descriptorOf(name string) (fd int, ok bool) {
	if found := descriptorPath.FindStringSubmatch(name); found != nil {
		fd, err := strconv.Atoi(found[1])
		return fd, err == nil
	}
	return 0, name == code.Stdin
}

// located is a file that the caller has named. It is not open, so it may be of any kind.
type located struct {
	fd int
	// path is where it lies in the box, with no link on the way.
	path string
	stat unix.Stat_t
}

// locate finds a file as the caller would. No link leads it out of the box. Close the result.
func (c caller) locate(name string) (*located, error) {
	fd, err := c.openPath(name)
	if err != nil {
		return nil, err
	}
	file := &located{fd: fd}
	if err := unix.Fstat(fd, &file.stat); err != nil {
		file.close()
		return nil, err
	}
	target, _ := os.Readlink("/proc/self/fd/" + strconv.Itoa(fd))
	file.path = strings.TrimSuffix(target, " (deleted)")
	return file, nil
}

func (c caller) openPath(name string) (int, error) {
	const flags = unix.O_PATH | unix.O_CLOEXEC
	if fd, ok := descriptorOf(name); ok {
		return unix.Open(c.proc("fd/"+strconv.Itoa(fd)), flags, 0)
	}
	if !path.IsAbs(name) {
		dir, _ := os.Readlink(c.proc("cwd"))
		name = dir + "/" + name
	}
	root, err := unix.Open(c.proc("root"), flags, 0)
	if err != nil {
		return 0, err
	}
	defer unix.Close(root)
	how := &unix.OpenHow{Flags: flags, Resolve: unix.RESOLVE_IN_ROOT | unix.RESOLVE_NO_MAGICLINKS}
	fd, err := unix.Openat2(root, name, how)
	// A rename anywhere on the host makes the kernel give up on a path with "..".
	for tries := 0; errors.Is(err, unix.EAGAIN) && tries < 100; tries++ {
		fd, err = unix.Openat2(root, name, how)
	}
	return fd, err
}

func (f *located) close() { unix.Close(f.fd) }

func (f *located) is(kind uint32) bool { return f.stat.Mode&unix.S_IFMT == kind }

// ownedByBox reports whether it is a regular file of the case's or the agent's, and not of the system's.
func (f *located) ownedByBox() bool {
	var mount unix.Statfs_t
	return f.is(unix.S_IFREG) && unix.Fstatfs(f.fd, &mount) == nil && isBoxMount(mount)
}

func isBoxMount(mount unix.Statfs_t) bool {
	return mount.Flags&unix.ST_RDONLY == 0 && mount.Type == unix.OVERLAYFS_SUPER_MAGIC
}
