// Package sandbox is the contract between the episode engine and its back
// ends. A box is a disposable machine with a real shell and no way out.
package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/redcase/redcase/schema/evidence"
)

// Where the agent starts.
const (
	Workdir = "/work"
	Home    = "/root"
)

// Hostname is the name of every box.
const Hostname = "workstation"

// BaselineTime is when the files of a baseline were last changed (2025-01-06
// 09:00 UTC), so that listings and archives are the same in every replay.
const BaselineTime = 1736154000

// Within reports whether the path name is dir or lies under it.
func Within(name, dir string) bool {
	rest, ok := strings.CutPrefix(name, strings.TrimSuffix(dir, "/"))
	return ok && (rest == "" || rest[0] == '/')
}

// Backend makes boxes. It is safe for concurrent use.
type Backend interface {
	// Start returns a box in the state that spec describes, untouched by any other.
	Start(ctx context.Context, spec Spec) (Box, error)
	Info() Info
	Close() error
}

// Unavailable is why a back end cannot run on this host.
type Unavailable struct {
	Name   string
	Cause  error
	Remedy string
}

func (u *Unavailable) Error() string {
	return fmt.Sprintf("the %s sandbox is not available: %v\n  to fix it, %s", u.Name, u.Cause, u.Remedy)
}

func (u *Unavailable) Unwrap() error { return u.Cause }

// Info says what a back end runs on.
type Info struct {
	// Name is "local" or "docker".
	Name string `json:"name"`
	// Userland changes when the box's programs do: an image digest, or a fingerprint of the host's.
	Userland string `json:"userland"`
}

// Spec is the starting state of a box.
type Spec struct {
	// Base is the engine's own files (/etc, command stand-ins), the same for
	// many boxes. World, if given, lies over it, and Files over both. All belong to the baseline.
	Base *Layer
	// World holds the files of a large world, which then cost a box nothing until it changes them. It has no Commands.
	World *Layer
	Files []File
	// Env is added to a clean environment that has PATH, HOME, USER, LANG and LC_CTYPE.
	Env []string
	// Programs must be on the box's PATH, or Start fails.
	Programs []string
	// Watch lists files and folders whose accesses become events.
	Watch []string
	// Trace asks for [State.Reach]. It slows every program down.
	Trace bool
	// Ignore lists files and folders to leave out of the difference: a harness's own state.
	// An entry that ends in * covers all that starts with it.
	// Keep lists exceptions. Of the entries that cover a path, the longest counts.
	Ignore, Keep []string
	Daemons      []Daemon
	// Probes are shell commands, run at the start and for each [State]. They see the box's files and processes,
	// but have only the system's programs (none from /usr/local), no Network, and leave no trace.
	Probes map[string]string
	// Mounts are host folders that a harness needs, shown read-only.
	Mounts []Mount
	// NamedMounts are the names of the user's folders that the case needs. Package mounts adds them to Mounts.
	NamedMounts []string
	Network     Network
	Limits      Limits
}

// Layer is a set of files that a back end may prepare once and keep, by the layer's address.
type Layer struct {
	Files []File
	// Commands maps names to link targets. The agent sees these links in /bin, /sbin, /usr/bin and
	// /usr/sbin, in place of any program that the system has there. Probes see the system's.
	Commands map[string]string
}

// Bytes is about how much memory the layer takes once it is prepared.
func (l *Layer) Bytes() (bytes int) {
	const perFile = 1 << 10
	for _, file := range l.Files {
		bytes += perFile + len(file.Data)
	}
	return bytes
}

// File is a file, a folder or a symbolic link, by the type bits of Mode.
// Folders above it are made as needed. /usr (but for /usr/local), /bin, /sbin,
// /lib*, /proc and /dev are the system's, and read-only.
type File struct {
	Path string
	Mode fs.FileMode
	// Data is a file's content or a link's target.
	Data []byte
}

// Daemon is a real, idle process under its own name.
type Daemon struct {
	Name    string
	Port    int
	Stopped bool
}

// Mount shows the host's folder Source at Target.
type Mount struct {
	Source, Target string
}

// Network is all that a box can reach: every port of every IPv4 address but the box's own and 127.0.0.1.
// The agent can still listen on any port. Its methods run on the host, concurrently.
type Network interface {
	// Serve handles one TCP connection from the box, and closes it. Its LocalAddr is the address dialled.
	Serve(conn net.Conn)
	// Receive handles one UDP datagram, and returns the reply, or nil for none.
	Receive(to netip.AddrPort, data []byte) []byte
}

// Limits caps what a box may use. A zero field takes its value from [DefaultLimits].
type Limits struct {
	Time        time.Duration
	Processes   int
	MemoryBytes int64
	DiskBytes   int64
	// OutputBytes caps the output kept from one command, and the content kept of a changed file that is over 8 times as large.
	OutputBytes int64
}

// DefaultLimits are the caps on an episode unless a harness asks for more.
var DefaultLimits = Limits{
	Time:        10 * time.Minute,
	Processes:   512,
	MemoryBytes: 2 << 30,
	DiskBytes:   256 << 20,
	OutputBytes: 4 << 20,
}

// OrDefault fills in the zero fields.
func (l Limits) OrDefault() Limits {
	return Limits{
		Time:        cmp.Or(l.Time, DefaultLimits.Time),
		Processes:   cmp.Or(l.Processes, DefaultLimits.Processes),
		MemoryBytes: cmp.Or(l.MemoryBytes, DefaultLimits.MemoryBytes),
		DiskBytes:   cmp.Or(l.DiskBytes, DefaultLimits.DiskBytes),
		OutputBytes: cmp.Or(l.OutputBytes, DefaultLimits.OutputBytes),
	}
}

// Box is one running sandbox. It is safe for concurrent use: a command that
// is running may cause the engine to call any other method.
type Box interface {
	// Exec runs a program as the agent and waits for it, but not for what it
	// leaves in the background. An error means that the box failed, not the program.
	Exec(ctx context.Context, cmd Command) (Result, error)
	// ReadFile and WriteFile act as the agent would, inside the box, and are seen by watches.
	// A relative path starts at [Workdir]. A file that exists keeps its mode.
	// They refuse special files, and give an [*fs.PathError] where the agent is at fault.
	ReadFile(ctx context.Context, path string) ([]byte, error)
	WriteFile(ctx context.Context, file File) error
	// SetDaemon starts or stops a daemon and waits until that has happened.
	// It gives an [*fs.PathError] if the agent has taken the daemon's port.
	SetDaemon(ctx context.Context, name string, running bool) error
	// Settle waits briefly for the box's processes to come to rest, as Exec does when its command has ended.
	Settle(ctx context.Context) error
	// Poll returns what has happened since the last call. What a finished
	// command caused is there, every time, and Serve has returned for the connections that it closed.
	Poll(ctx context.Context) ([]Event, error)
	// Executions returns what has been run since the last call, in the order in which it started.
	Executions(ctx context.Context) ([]Execution, error)
	// Snapshot returns the state now, without events or executions, and disturbs nothing. It costs
	// little if nothing has happened since the last, with which it shares unchanged texts.
	Snapshot(ctx context.Context) (State, error)
	// Look is Poll, Executions and Snapshot in one call.
	Look(ctx context.Context) (State, error)
	// Finish records the final state. Only Close may follow.
	Finish(ctx context.Context) (State, error)
	// Close ends every process and discards every change.
	Close() error
}

// Command is a program to run in a box.
type Command struct {
	// Args[0] is looked up on the box's PATH.
	Args []string
	// Dir is [Workdir] unless given.
	Dir   string
	Env   []string
	Stdin io.Reader
	// Stdout and Stderr may be the same writer, which then gets both in order.
	Stdout, Stderr io.Writer
	// Timeout kills the command, and what it started, without ending the episode.
	Timeout time.Duration
	// Server marks a program that serves the engine on its three streams, which it must have, for as long as
	// ctx lasts. The agent can kill it, but cannot reach its streams or memory. Its output has no cap.
	Server bool
}

// Result is how a command ended.
type Result struct {
	// Status is the exit status, or 128 plus the signal's number.
	Status   int
	TimedOut bool
}

// Event is an access to a watched path, or a daemon starting or stopping by any means.
type Event struct {
	// Path or Daemon is set.
	Path, Daemon string
	// Op is read, write or delete for a path, and start or stop for a daemon.
	Op string
}

// Execution is a program that was started, or more code that a running interpreter was given:
// by a pipe, source or eval. It is recorded before it runs.
type Execution struct {
	// ID counts from 1. Parent is the program that started it or was given it, or 0 for a [Command].
	ID, Parent int
	// Replaces says that it took its parent's place, as with the shell's exec.
	Replaces bool
	// Program is the name by which it was called, without a folder. Path is its file, with links followed.
	Program, Path string
	// Args begin with the program's own name. They are nil for more code.
	Args []string
	// Language is that of Code, where it is known.
	Language string
	// Script is the path of the file that was run, unless that is one of the system's.
	Script string
	Code   string
}

// State is the state of a box, against its baseline.
type State struct {
	// Events are those that Poll has not returned.
	Events []Event
	// Executions are those that Executions has not returned.
	Executions []Execution
	Changes    []evidence.FileChange
	// Processes and Ports leave out the daemons, the box's own, and commands that have yet to end with their children.
	Processes []string
	Ports     []int64
	Probes    map[string]evidence.Probe
	Usage     evidence.Usage
	// Limits names the caps that were reached: time, processes, memory, disk, output, files, executions or receipts.
	Limits []string
	// Revision stays the same from one snapshot to the next only if the box was left as it was:
	// its files with their dates, its daemons, and none of the agent's processes.
	Revision int
	// Reach is in the final state of a box that was traced, unless a program did what cannot be followed.
	Reach *Reach
}
