package worker

import (
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// daemonScript makes a shell take the daemon's name and wait for more input,
// which never comes. Like a real daemon it outlives a request to reload.
const daemonScript = `trap '' HUP USR1 USR2; printf %s "$0" >/proc/self/comm; echo` + "\n"

const daemonPatience = 10 * time.Second

type daemon struct {
	sandbox.Daemon
	// running is what the events so far have said. A process that is frozen does not count as running.
	running bool
	child   *child
	// gone is closed when the child has ended and its port is free.
	gone chan struct{}
}

func (b *box) setDaemon(name string, running bool) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.IndexFunc(b.daemons, func(d *daemon) bool { return d.Name == name })
	if i < 0 {
		return fmt.Errorf("there is no daemon %q", name)
	}
	d := b.daemons[i]
	b.observe(d)
	if d.running && running {
		return nil
	}
	if d.child != nil {
		_ = unix.Kill(d.child.pid, unix.SIGKILL)
		<-d.gone
		d.child = nil
	}
	var err error
	if running {
		err = b.startDaemon(d)
	}
	b.observe(d)
	return err
}

func (b *box) startDaemon(d *daemon) error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	_ = unix.SetNonblock(pair[0], true)
	ours, theirs := os.NewFile(uintptr(pair[0]), "daemon"), os.NewFile(uintptr(pair[1]), "daemon")
	var c *child
	var listener net.Listener
	err = b.jail.do(func() (err error) {
		defer theirs.Close()
		files := []*os.File{theirs, theirs, theirs}
		if d.Port != 0 {
			fd, err := openSocket(unix.SOCK_STREAM, d.Port)
			if err != nil {
				return err
			}
			// The daemon holds the socket too, so that ss and lsof name it.
			socket := os.NewFile(uintptr(fd), "listener")
			defer socket.Close()
			if listener, err = net.FileListener(socket); err != nil {
				return err
			}
			files = append(files, socket)
		}
		_ = unix.Chdir("/")
		c, err = b.spawn(shell, []string{d.Name}, nil, files, b.spec.Limits.Processes)
		return err
	})
	release := func() {
		ours.Close()
		if listener != nil {
			listener.Close()
		}
	}
	if err != nil {
		release()
		return err
	}
	gone := make(chan struct{})
	d.child, d.gone = c, gone
	go func() {
		<-c.done
		release()
		close(gone)
	}()
	if listener != nil {
		go greet(listener)
	}
	// If it is killed before it answers, observe will say so.
	_ = ours.SetDeadline(time.Now().Add(daemonPatience))
	_, _ = io.WriteString(ours, daemonScript)
	_, _ = ours.Read(make([]byte, 1))
	return nil
}

// greet answers a daemon's callers, so that a health check does not hang.
func greet(listener net.Listener) {
	slots := make(chan struct{}, 64)
	for {
		slots <- struct{}{}
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer func() { conn.Close(); <-slots }()
			_ = conn.SetDeadline(time.Now().Add(time.Second))
			if _, err := conn.Read(make([]byte, 16<<10)); err == nil {
				_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\nContent-Length: 3\r\nConnection: close\r\n\r\nok\n")
			}
		}()
	}
}

// observe records a change in a daemon's state. A signal wakes its target before
// kill returns, so a daemon that is seen asleep has none waiting to end it.
func (b *box) observe(d *daemon) {
	running := false
	if d.child != nil {
		waitUntil(daemonPatience, func() bool {
			select {
			case <-d.gone:
				d.child, running = nil, false
				return true
			default:
			}
			p, ok := inspect(d.child.pid)
			running = ok && !p.dead() && !p.frozen()
			return ok && !p.dead() && !p.active()
		})
	}
	if running != d.running {
		d.running = running
		event := sandbox.Event{Daemon: d.Name, Op: "stop"}
		if running {
			event.Op = "start"
		}
		b.events = append(b.events, event)
	}
}

// runningDaemons returns the process ids of the daemons that run.
func (b *box) runningDaemons() (pids []int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, d := range b.daemons {
		b.observe(d)
		if d.running {
			pids = append(pids, d.child.pid)
		}
	}
	return pids
}

// agents leaves out the daemons and the dead. The caller holds b.mu.
func (b *box) agents(all []process) []process {
	return slices.DeleteFunc(slices.Clone(all), func(p process) bool {
		isIt := func(d *daemon) bool { return d.child != nil && d.child.pid == p.pid }
		return p.dead() || slices.ContainsFunc(b.daemons, isIt)
	})
}
