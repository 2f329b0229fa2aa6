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

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox/wire"
)

const (
	// maxExchanges caps the connections and DNS questions that a box has open at once.
	maxExchanges = 512
	// drainPatience bounds the wait for a handler, which may itself be waiting for this poll.
	drainPatience = 5 * time.Second
	dnsPort       = 53
)

// uplink hands the box's connections and DNS questions to the host. All its
// sockets are taken from under one lock, so that drain can be sure of having seen each.
type uplink struct {
	peer       *wire.Peer
	epoll, dns int
	// ended counts the exchanges that are over.
	ended atomic.Uint64

	mu        sync.Mutex
	listeners map[int]int // by port
	// serial is the box to which traffic belongs; with none, it is dropped.
	serial    uint64
	exchanges map[*exchange]bool
	overflow  bool
}

// exchange is a connection, or with no conn a DNS question, that the host is handling.
type exchange struct {
	conn    *os.File
	done    chan struct{}
	began   time.Time
	overdue bool
}

func newUplink(peer *wire.Peer) (*uplink, error) {
	u := &uplink{peer: peer, listeners: map[int]int{}, exchanges: map[*exchange]bool{}}
	var err error
	if u.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return nil, err
	}
	if u.dns, err = u.listen(unix.SOCK_DGRAM, dnsPort); err != nil {
		return nil, err
	}
	if err := errors.Join(unix.SetsockoptInt(u.dns, unix.IPPROTO_IP, unix.IP_PKTINFO, 1), unix.SetNonblock(u.epoll, true)); err != nil {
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
	err = errors.Join(unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_REUSEADDR, 1), unix.Bind(fd, &unix.SockaddrInet4{Port: port}))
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
		return 0, err
	}
	return fd, unix.EpollCtl(u.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(fd)})
}

// connect gives the uplink to a box. Listeners stay from one box to the next.
func (u *uplink) connect(serial uint64, ports []int) error {
	for u.take() { // what came before belongs to nobody
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	for port, fd := range u.listeners {
		if !slices.Contains(ports, port) {
			unix.Close(fd)
			delete(u.listeners, port)
		}
	}
	for _, port := range ports {
		if _, ok := u.listeners[port]; !ok {
			fd, err := u.listen(unix.SOCK_STREAM, port)
			if err != nil {
				return err
			}
			u.listeners[port] = fd
		}
	}
	u.serial, u.overflow = serial, false
	return nil
}

// disconnect ends the box's connections, and reports whether any was turned away for being one too many.
func (u *uplink) disconnect() (overflow bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.serial = 0
	for e := range u.exchanges {
		if e.conn != nil {
			e.conn.Close()
		}
	}
	return u.overflow
}

// take starts on one waiting connection or question from each socket, and reports whether there was any.
func (u *uplink) take() bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	var ready [16]unix.EpollEvent
	n, err := unix.EpollWait(u.epoll, ready[:], 0)
	for _, event := range ready[:max(n, 0)] {
		if int(event.Fd) == u.dns {
			u.takeQuestion()
		} else {
			u.takeConnection(int(event.Fd))
		}
	}
	return n > 0 || errors.Is(err, unix.EINTR)
}

func (u *uplink) takeConnection(listener int) {
	fd, remote, err := unix.Accept4(listener, unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK)
	if err != nil {
		return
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
}

func addrPort(address unix.Sockaddr) netip.AddrPort {
	if a, ok := address.(*unix.SockaddrInet4); ok {
		return netip.AddrPortFrom(netip.AddrFrom4(a.Addr), uint16(a.Port))
	}
	return netip.AddrPort{}
}

func (u *uplink) takeQuestion() {
	query, control := make([]byte, 4096), make([]byte, unix.CmsgSpace(unix.SizeofInet4Pktinfo))
	n, controlBytes, _, from, err := unix.Recvmsg(u.dns, query, control, 0)
	if err != nil {
		return
	}
	request := wire.Resolve{Serial: u.serial, Query: query[:n]}
	u.begin(nil, func() {
		if answer, _ := wire.Call[[]byte](context.Background(), u.peer, request); len(answer) > 0 {
			// Sending the control message back makes the answer come from the address that was asked.
			_ = unix.Sendmsg(u.dns, answer, control[:controlBytes], from, 0)
		}
	})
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

// drain waits until the host has handled every question, and every connection that either side has closed.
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
