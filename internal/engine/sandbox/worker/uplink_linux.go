package worker

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

const (
	// maxExchanges caps the connections and datagrams that a box has open at once.
	maxExchanges = 512
	// drainPatience bounds the wait for a handler, which may itself be waiting for this poll.
	drainPatience = 5 * time.Second
	// maxOpenPorts caps the ports that are listened on at once. One that was closed opens again when it is dialled.
	maxOpenPorts = 1024
)

// uplink hands the box's connections and datagrams to the host. All its
// sockets are taken from under one lock, so that drain can be sure of having seen each.
type uplink struct {
	peer  *wire.Peer
	epoll int
	// ended counts the exchanges that are over.
	ended atomic.Uint64

	mu sync.Mutex
	// ports are in the order of their opening.
	ports []port
	// lastDatagram is closed when the host has handled the last one.
	lastDatagram chan struct{}
	// serial is the box to which traffic belongs; with none, it is dropped.
	serial    uint64
	exchanges map[*exchange]bool
	overflow  bool
}

// port is a port number with its two sockets.
type port struct{ number, tcp, udp int }

// exchange is a connection, or with no conn a datagram, that the host is handling.
type exchange struct {
	conn    *os.File
	done    chan struct{}
	began   time.Time
	overdue bool
}

func (p port) dropped() bool {
	var counts [unix.SK_MEMINFO_VARS]uint32
	size := uint32(unsafe.Sizeof(counts))
	_, _, errno := unix.Syscall6(unix.SYS_GETSOCKOPT, uintptr(p.udp), unix.SOL_SOCKET, unix.SO_MEMINFO,
		uintptr(unsafe.Pointer(&counts)), uintptr(unsafe.Pointer(&size)), 0)
	return errno == 0 && counts[unix.SK_MEMINFO_DROPS] > 0
}

func newUplink(peer *wire.Peer) (*uplink, error) {
	u := &uplink{peer: peer, exchanges: map[*exchange]bool{}}
	var err error
	if u.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return nil, err
	}
	if err := unix.SetNonblock(u.epoll, true); err != nil {
		return nil, err
	}
	ready, err := os.NewFile(uintptr(u.epoll), "uplink").SyscallConn()
	if err != nil {
		return nil, err
	}
	go func() {
		_ = ready.Read(func(uintptr) bool {
			for u.take() {
			}
			return false
		})
	}()
	return u, nil
}

// openSocket binds every address of this thread's network.
func openSocket(kind, port int) (int, error) {
	fd, err := unix.Socket(unix.AF_INET, kind|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return 0, err
	}
	err = errors.Join(
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_REUSEADDR, 1),
		unix.Bind(fd, &unix.SockaddrInet4{Port: port}),
	)
	if err == nil && kind == unix.SOCK_STREAM {
		err = errors.Join(unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_NODELAY, 1), unix.Listen(fd, maxExchanges))
	}
	if err != nil {
		unix.Close(fd)
		return 0, fmt.Errorf("port %d: %w", port, err)
	}
	return fd, nil
}

func (u *uplink) listen(kind, port int) (int, error) {
	fd, err := openSocket(kind, port)
	if err != nil {
		return -1, err
	}
	if kind == unix.SOCK_DGRAM {
		err = unix.SetsockoptInt(fd, unix.IPPROTO_IP, unix.IP_PKTINFO, 1)
	}
	event := &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(fd)}
	return fd, errors.Join(err, unix.EpollCtl(u.epoll, unix.EPOLL_CTL_ADD, fd, event))
}

// connect gives the uplink to a box, if that has a network.
func (u *uplink) connect(serial uint64, connected bool) {
	for u.take() { // what came before belongs to nobody
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	for len(u.ports) > 0 {
		u.closeOldestPort()
	}
	u.serial, u.overflow = 0, false
	if connected {
		u.serial = serial
	}
}

// answerOn listens on a port, for TCP and UDP, before the box's first packet to it is sent.
func (u *uplink) answerOn(number int) {
	if u.isOpen(number) {
		return
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.ports) >= maxOpenPorts {
		u.takeWaiting(u.ports[0])
		u.closeOldestPort()
	}
	tcp, tcpErr := u.listen(unix.SOCK_STREAM, number)
	udp, udpErr := u.listen(unix.SOCK_DGRAM, number)
	u.ports = append(u.ports, port{number: number, tcp: tcp, udp: udp})
	u.overflow = u.overflow || tcpErr != nil || udpErr != nil
}

// isOpen reports whether nothing more is needed for a port.
func (u *uplink) isOpen(number int) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.serial == 0 || slices.ContainsFunc(u.ports, func(p port) bool { return p.number == number })
}

func (u *uplink) takeWaiting(p port) {
	for i := 0; i < maxExchanges && (u.takeConnection(p.tcp) || u.takeDatagram(p)); i++ {
	}
}

func (u *uplink) closeOldestPort() {
	unix.Close(u.ports[0].tcp)
	unix.Close(u.ports[0].udp)
	u.ports = u.ports[1:]
}

// disconnect ends the box's connections, and reports whether any was turned away for being one too many.
func (u *uplink) disconnect() (overflow bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.serial = 0
	// A datagram that found its socket's queue full was never seen.
	u.overflow = u.overflow || slices.ContainsFunc(u.ports, port.dropped)
	for e := range u.exchanges {
		if e.conn != nil {
			e.conn.Close()
		}
	}
	return u.overflow
}

// take starts on one waiting connection or datagram from each socket, and reports whether there was any.
func (u *uplink) take() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	var ready [16]unix.EpollEvent
	n, err := unix.EpollWait(u.epoll, ready[:], 0)
	for _, event := range ready[:max(n, 0)] {
		if i := slices.IndexFunc(u.ports, func(p port) bool { return p.udp == int(event.Fd) }); i >= 0 {
			u.takeDatagram(u.ports[i])
		} else {
			u.takeConnection(int(event.Fd))
		}
	}
	return n > 0 || errors.Is(err, unix.EINTR)
}

// takeConnection reports whether there was one.
func (u *uplink) takeConnection(listener int) bool {
	fd, remote, err := unix.Accept4(listener, unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK)
	if err != nil {
		return false
	}
	local, _ := unix.Getsockname(fd)
	conn := os.NewFile(uintptr(fd), "connection")
	request := wire.Serve{Serial: u.serial, Local: addrPort(local), Remote: addrPort(remote)}
	started := u.begin(conn, func() {
		defer conn.Close()
		id, withdraw := u.peer.Offer(conn)
		defer withdraw()
		request.Conn = id
		_ = wire.Do(context.Background(), u.peer, request)
	})
	if !started {
		conn.Close()
	}
	return true
}

func addrPort(address unix.Sockaddr) netip.AddrPort {
	if a, ok := address.(*unix.SockaddrInet4); ok {
		return netip.AddrPortFrom(netip.AddrFrom4(a.Addr), uint16(a.Port))
	}
	return netip.AddrPort{}
}

// takeDatagram reports whether there was one. Those of one box are handed over in order.
func (u *uplink) takeDatagram(p port) bool {
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	control := make([]byte, unix.CmsgSpace(unix.SizeofInet4Pktinfo))
	n, controlBytes, _, from, err := unix.Recvmsg(p.udp, buffer[:], control, 0)
	if err != nil {
		return false
	}
	// A struct in_pktinfo ends with the address that the datagram was sent to.
	info := control[unix.CmsgLen(0):unix.CmsgLen(unix.SizeofInet4Pktinfo)]
	address := netip.AddrFrom4([4]byte(info[len(info)-4:]))
	to := netip.AddrPortFrom(address, uint16(p.number))
	request := wire.Receive{Serial: u.serial, To: to, Data: slices.Clone(buffer[:n])}
	previous, handled := u.lastDatagram, make(chan struct{})
	started := u.begin(nil, func() {
		defer close(handled)
		if previous != nil {
			<-previous
		}
		answer, _ := wire.Call[[]byte](context.Background(), u.peer, request)
		u.mu.Lock()
		defer u.mu.Unlock()
		if len(answer) > 0 && slices.Contains(u.ports, p) {
			// Sending the control message back makes the answer come from the address that was asked.
			_ = unix.Sendmsg(p.udp, answer, control[:controlBytes], from, 0)
		}
	})
	if started {
		u.lastDatagram = handled
	}
	return true
}

func (u *uplink) begin(conn *os.File, handle func()) bool {
	if u.serial == 0 {
		return false
	}
	if len(u.exchanges) >= maxExchanges {
		u.overflow = true
		return false
	}
	e := &exchange{conn: conn, began: time.Now(), done: make(chan struct{})}
	u.exchanges[e] = true
	go func() {
		handle()
		u.mu.Lock()
		defer u.mu.Unlock()
		u.ended.Add(1)
		delete(u.exchanges, e)
		close(e.done)
	}()
	return true
}

// drain waits until the host has handled every datagram, and every connection that either side has closed.
func (u *uplink) drain() {
	var waitedFor []*exchange
	u.await(func(e *exchange) bool {
		if e.overdue || e.conn != nil && !hungUp(e.conn) {
			return false
		}
		waitedFor = append(waitedFor, e)
		return true
	}, time.Now().Add(drainPatience))
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, e := range waitedFor {
		e.overdue = true
	}
}

// await waits for the exchanges that choose picks, and reports whether there were any.
func (u *uplink) await(choose func(*exchange) bool, deadline time.Time) bool {
	for i := 0; i < maxExchanges && u.take(); i++ {
	}
	u.mu.Lock()
	var chosen []*exchange
	for e := range u.exchanges {
		if choose(e) {
			chosen = append(chosen, e)
		}
	}
	u.mu.Unlock()
	for _, e := range chosen {
		select {
		case <-e.done:
		case <-time.After(time.Until(deadline)):
		}
	}
	return chosen != nil
}

func hungUp(conn *os.File) bool {
	gone := true
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			state, err := unix.GetsockoptTCPInfo(int(fd), unix.IPPROTO_TCP, unix.TCP_INFO)
			gone = err != nil || state.State != unix.BPF_TCP_ESTABLISHED
		})
	}
	return gone
}
