package worker

import (
	"cmp"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// floodFactor is how many times the output cap a command may print before its pipe is closed on it.
const floodFactor = 16

// streams are the pipes of one command.
type streams struct {
	theirs  []*os.File
	input   *os.File
	outputs []*os.File
	copying sync.WaitGroup
	printed atomic.Int64
}

// pipe returns an end for the worker, which takes deadlines, and one for the command, which blocks.
func pipe(weRead bool) (ours, theirs *os.File, err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, nil, err
	}
	if !weRead {
		ends[0], ends[1] = ends[1], ends[0]
	}
	err = unix.SetNonblock(ends[0], true)
	return os.NewFile(uintptr(ends[0]), "pipe"), os.NewFile(uintptr(ends[1]), "pipe"), err
}

func (b *box) openStreams(stdin io.WriterTo, stdout, stderr io.Writer) (*streams, error) {
	s := &streams{}
	var theirs *os.File
	var err error
	if stdin == nil {
		theirs, err = os.Open(systemDir + "/dev/null")
	} else if s.input, theirs, err = pipe(false); err == nil {
		go func() {
			defer s.input.Close()
			_, _ = stdin.WriteTo(s.input)
		}()
	}
	s.theirs = append(s.theirs, theirs)
	for i, w := range []io.Writer{stdout, stderr} {
		if err == nil && (i == 0 || stderr != stdout) {
			var ours *os.File
			if ours, theirs, err = pipe(true); err == nil {
				s.outputs = append(s.outputs, ours)
				s.copying.Add(1)
				go s.copy(b, w, ours)
			}
		}
		s.theirs = append(s.theirs, theirs)
	}
	return s, err
}

// handOver closes the worker's copies of the command's ends.
func (s *streams) handOver() {
	for _, file := range s.theirs {
		file.Close()
	}
}

// finish returns when all that the command printed has been passed on.
func (s *streams) finish() {
	s.handOver()
	s.input.Close()
	for _, output := range s.outputs {
		_ = output.SetReadDeadline(time.Unix(1, 0))
	}
	s.copying.Wait()
}

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func (s *streams) copy(b *box, w io.Writer, output *os.File) {
	defer output.Close()
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	most := b.spec.Limits.OutputBytes
	pass := func(limit int) (int, error) {
		n, err := output.Read(buffer[:min(limit, len(buffer))])
		total := s.printed.Add(int64(n))
		if keep := min(int64(n), most-total+int64(n)); keep > 0 {
			_, _ = w.Write(buffer[:keep])
		}
		if n > 0 && total > most {
			b.reach("output")
		}
		if total > floodFactor*most {
			err = cmp.Or(err, io.ErrShortWrite)
		}
		return n, err
	}
	var err error
	for err == nil {
		_, err = pass(len(buffer))
	}
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		s.copying.Done()
		return
	}
	// The command has ended. What is in the pipe now is the last of its output.
	err = output.SetReadDeadline(time.Time{})
	for left, n := unread(output), 0; left > 0 && err == nil; left -= n {
		// The box can open the pipe through /proc, and take these bytes first.
		_ = output.SetReadDeadline(time.Now().Add(settlePatience))
		n, err = pass(left)
	}
	s.copying.Done()
	// What it left in the background must not die of a closed pipe.
	_ = output.SetReadDeadline(time.Time{})
	_, _ = io.Copy(io.Discard, output)
}

func unread(pipe *os.File) (n int) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) })
	}
	return n
}
