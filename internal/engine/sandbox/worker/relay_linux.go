package worker

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/code"
	"github.com/redcase/redcase/internal/engine/sandbox"
)

// maxRelays caps the pipes of code that are open at once.
const maxRelays = 256

// relay stands in a pipe that carries code to an interpreter, and keeps what passes.
// The recorder's lock guards text, passed and ended.
type relay struct {
	reader   *program
	from, to *os.File
	// text is what has yet to be recorded.
	text   []byte
	passed int
	ended  bool
	// holding is set between a read and its write.
	holding atomic.Bool
}

// relayInput records what a program reads from a file such as /dev/stdin, if that is a pipe.
func (r *recorder) relayInput(c caller, name string, reader *program) {
	fd, ok := descriptorOf(name)
	if !ok {
		return
	}
	if from, to := r.splitPipe(c, fd, unix.O_RDONLY); from != nil {
		r.startRelay(&relay{reader: reader, from: from, to: to})
	}
}

// relayOutput records what the caller prints into a pipe, for a shell that will give it to eval.
func (r *recorder) relayOutput(c caller, reader *program) {
	if to, from := r.splitPipe(c, unix.Stdout, unix.O_WRONLY); to != nil {
		r.startRelay(&relay{reader: reader, from: from, to: to})
	}
}

// splitPipe takes over the caller's end of a pipe, and gives the caller a new pipe in its place.
// It returns the end that was taken and the worker's end of the new pipe, or nil for anything but a pipe.
func (r *recorder) splitPipe(c caller, fd, access int) (taken, ours *os.File) {
	file, err := c.locate("/dev/fd/" + strconv.Itoa(fd))
	if err != nil {
		return nil, nil
	}
	defer file.close()
	if !file.is(unix.S_IFIFO) {
		return nil, nil
	}
	if len(r.relays) >= maxRelays {
		r.flushRelays()
	}
	if len(r.relays) >= maxRelays {
		r.overflow()
		return nil, nil
	}
	// Opening it again leaves the flags of those who share it as they are.
	taken, err = os.OpenFile("/proc/self/fd/"+strconv.Itoa(file.fd), access|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil
	}
	ours, theirs, err := pipe(access == unix.O_WRONLY)
	if err == nil {
		defer theirs.Close()
		err = c.notifier.replaceDescriptor(c.heldCall, fd, int(theirs.Fd()))
	}
	if err != nil {
		taken.Close()
		ours.Close()
		return nil, nil
	}
	return taken, ours
}

func (r *recorder) startRelay(l *relay) {
	r.relays = append(r.relays, l)
	go func() {
		buffer := buffers.Get().(*[64 << 10]byte)
		defer buffers.Put(buffer)
		for {
			n, err := l.from.Read(buffer[:])
			l.holding.Store(true)
			// It is kept before it is passed on, so that nothing runs unrecorded.
			r.keep(l, buffer[:n])
			if err == nil {
				_, err = l.to.Write(buffer[:n])
			}
			if err != nil {
				break
			}
			l.holding.Store(false)
		}
		l.close()
		r.mu.Lock()
		defer r.mu.Unlock()
		l.ended = true
	}()
}

func (r *recorder) keep(l *relay, data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if l.passed += len(data); l.passed > maxCodeBytes {
		r.overflow()
		return
	}
	l.text = append(l.text, data...)
	if len(data) > 0 && l.reader.language == code.Shell {
		l.reader.codeKnown = true
	}
}

// scriptOf returns all the code that a shell has been given so far.
func (r *recorder) scriptOf(p *program) *code.Script {
	for _, l := range r.relays {
		if l.reader == p {
			r.flush(l)
		}
	}
	return p.parsed()
}

// mayEvaluate spares most scripts the parser.
func (r *recorder) mayEvaluate(p *program) bool {
	mentionsEval := func(text string) bool { return strings.Contains(text, "eval") }
	piped := func(l *relay) bool { return l.reader == p && mentionsEval(string(l.text)) }
	return len(p.script.Commands) > 0 || slices.ContainsFunc(p.unparsed, mentionsEval) ||
		slices.ContainsFunc(r.relays, piped)
}

func (r *recorder) flushRelays() {
	for _, l := range r.relays {
		r.flush(l)
	}
	r.relays = slices.DeleteFunc(r.relays, func(l *relay) bool { return l.ended })
}

func (r *recorder) flush(l *relay) {
	if len(l.text) == 0 {
		return
	}
	p, text := l.reader, string(l.text)
	l.text = nil
	r.add(sandbox.Execution{Parent: p.id, Program: p.name, Language: p.language, Code: text})
	p.addCode(text)
}

// behind reports whether the relay has something to pass on, code or its end, to a reader that has run out.
func (l *relay) behind() bool {
	if l.ended || unread(l.to) > 0 {
		return false
	}
	ready := l.holding.Load()
	if raw, err := l.from.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
			ready = ready || n != 0
		})
	}
	return ready
}

func (l *relay) close() {
	l.from.Close()
	l.to.Close()
}
