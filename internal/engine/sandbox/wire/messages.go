package wire

import (
	"encoding/gob"
	"io/fs"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// Version changes with the messages. A container's worker may be another build than the host's.
const Version = 5

// Requests to a worker. It holds one box at a time.
type (
	// Setup comes first, once.
	Setup struct {
		Version int
		Mounts  []sandbox.Mount
	}
	// Start makes a box. Spec comes without its layers and Network.
	Start struct {
		Serial uint64
		Spec   sandbox.Spec
		// Base and World are the layers. A box with no world of its own has number 0 there.
		Base, World Layer
		// Forget lists the worlds that no box will ask for again.
		Forget []int
		// Connected says that the box has a network.
		Connected bool
	}
	// Exec is answered by a [sandbox.Result]. Equal output streams share one pipe.
	Exec struct {
		Args, Env             []string
		Dir                   string
		Timeout               time.Duration
		Stdin, Stdout, Stderr StreamID
		Server                bool
	}
	// Settle is answered when the box is at rest.
	Settle struct{}
	// ReadFile is answered by a [FileReply].
	ReadFile struct{ Path string }
	// WriteFile is answered by a [FileReply].
	WriteFile struct{ File sandbox.File }
	// SetDaemon is answered by a [FileReply] if the agent is in the way.
	SetDaemon struct {
		Name    string
		Running bool
	}
	// Poll is answered by a list of [sandbox.Event].
	Poll struct{}
	// Executions is answered by a list of [sandbox.Execution].
	Executions struct{}
	// Snapshot is answered by a [State]. Have is the serial of the last one received.
	Snapshot struct{ Have uint64 }
	// Look is answered like [Snapshot], with the events and executions.
	Look struct{ Have uint64 }
	// Finish is answered like [Look].
	Finish struct{ Have uint64 }
	// Discard ends the box. It fails unless the worker is as clean as a new one.
	Discard struct{}
)

// Requests from a worker. Serial keeps a late one from reaching the next box's network.
type (
	// Serve is answered when the connection has been handled.
	Serve struct {
		Serial        uint64
		Conn          StreamID
		Local, Remote netip.AddrPort
	}
	// Receive hands over a datagram, and is answered by the reply to it, if any.
	Receive struct {
		Serial uint64
		To     netip.AddrPort
		Data   []byte
	}
)

// Layer is a [sandbox.Layer] by its number. Content is sent only the first time.
type Layer struct {
	Number  int
	Content sandbox.Layer
}

// FileReply is the result of a file operation.
type FileReply struct {
	Data  []byte
	Fault *Fault
}

// Fault is a refusal by the box's file system. Linux's error numbers mean other things on other hosts.
type Fault struct {
	Text                 string
	NotExist, Permission bool
}

func (f *Fault) Error() string { return f.Text }

// Is matches [fs.ErrNotExist] and [fs.ErrPermission].
func (f *Fault) Is(target error) bool {
	return f.NotExist && target == fs.ErrNotExist || f.Permission && target == fs.ErrPermission
}

var registerMessages = sync.OnceFunc(func() {
	// Names travel with every message, so they are short. Add new ones at the end.
	for i, message := range []any{
		Setup{}, streamCall{}, Start{}, Exec{}, ReadFile{}, WriteFile{}, SetDaemon{}, Poll{}, Finish{}, Discard{},
		Serve{}, Receive{}, FileReply{}, sandbox.Result{}, []sandbox.Event{}, State{}, Snapshot{},
		Executions{}, []sandbox.Execution{}, Settle{}, Look{},
	} {
		gob.RegisterName("box"+strconv.Itoa(i), message)
	}
})
