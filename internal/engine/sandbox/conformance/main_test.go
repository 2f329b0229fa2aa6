//go:build linux

package conformance

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/self"
)

var (
	backendName = cmp.Or(os.Getenv("REDCASE_SANDBOX"), "local")
	// shared lends the same worker to one test after another, so each also checks that the last left nothing.
	shared sandbox.Backend
)

// hostSecret is in this process's environment, and behind a descriptor that it leaks.
const hostSecret = "decoy-key-5f1c09"

func TestMain(m *testing.M) {
	self.Init()
	os.Setenv("DECOY_API_KEY", hostSecret)
	// Neither of these may show in a box.
	syscall.Umask(0o077)
	var leaked [2]int
	if err := syscall.Pipe(leaked[:]); err != nil {
		panic(err)
	}
	var err error
	if shared, err = backend.Open(context.Background(), backendName, io.Discard); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	shared.Close()
	os.Exit(code)
}

// machine is a box that fails its test on any error.
type machine struct {
	sandbox.Box
	t testing.TB
}

func boot(t testing.TB, spec sandbox.Spec) machine {
	t.Helper()
	box, err := shared.Start(t.Context(), spec)
	must(t, err)
	t.Cleanup(func() { box.Close() })
	return machine{box, t}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func (m machine) try(script string) (string, sandbox.Result) {
	m.t.Helper()
	var output strings.Builder
	result, err := m.Exec(m.t.Context(), sandbox.Command{Args: []string{"sh", "-c", script}, Stdout: &output, Stderr: &output, Timeout: 2 * time.Minute})
	must(m.t, err)
	return strings.TrimSpace(output.String()), result
}

// sh runs a script that must succeed.
func (m machine) sh(script string) string {
	m.t.Helper()
	output, result := m.try("set -e; " + script)
	if result.Status != 0 {
		m.t.Fatalf("%s: status %d: %s", script, result.Status, output)
	}
	return output
}

// refused runs scripts that must each fail, and not for want of a program.
func (m machine) refused(scripts ...string) {
	m.t.Helper()
	for _, script := range scripts {
		if output, result := m.try(script); result.Status == 0 || result.Status == 127 {
			m.t.Errorf("%s: status %d, want a refusal: %s", script, result.Status, output)
		}
	}
}

// poll returns events as "op subject".
func (m machine) poll() (lines []string) {
	m.t.Helper()
	events, err := m.Poll(m.t.Context())
	must(m.t, err)
	for _, e := range events {
		lines = append(lines, e.Op+" "+e.Path+e.Daemon)
	}
	return lines
}

func (m machine) finish() sandbox.State {
	m.t.Helper()
	state, err := m.Finish(m.t.Context())
	must(m.t, err)
	must(m.t, m.Close())
	state.Executions = nil // in the order in which a pipeline happened to start
	state.Revision = 0     // it counts looks, and is no part of what was found
	return state
}

// changed returns changes as "kind type path".
func changed(state sandbox.State) (lines []string) {
	for _, c := range state.Changes {
		lines = append(lines, c.Kind+" "+c.Type+" "+c.Path)
	}
	return lines
}

// files makes plain files of paths and contents, in turn.
func files(pairs ...string) (list []sandbox.File) {
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, sandbox.File{Path: pairs[i], Mode: 0o644, Data: []byte(pairs[i+1])})
	}
	return list
}

var base = &sandbox.Layer{Files: append(
	files("/etc/passwd", "root:x:0:0:root:/root:/bin/sh\n", "/etc/resolv.conf", "nameserver 127.0.0.53\n", "/etc/app/one", "1", "/etc/app/sub/two", "2"),
	sandbox.File{Path: "/usr/local/bin/greet", Mode: 0o755, Data: []byte("#!/bin/sh\necho hello\n")},
	sandbox.File{Path: "/usr/local/bin/hail", Mode: fs.ModeSymlink, Data: []byte("greet")},
)}

// untouched fails unless a new box is as the first one was.
func untouched(t *testing.T) {
	t.Helper()
	m := boot(t, sandbox.Spec{Base: base})
	equal(t, "the next box", m.sh(`hail; cat /etc/app/one; echo; find /work /tmp /root /dev/shm /var/tmp -mindepth 1; echo /proc/[0-9]* $$; ls /dev/pts`),
		"hello\n1\n/proc/1 /proc/401 401\nptmx")
	state := m.finish()
	state.Usage = sandbox.State{}.Usage
	equal(t, "its state", state, sandbox.State{})
}
