//go:build linux

package conformance

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

func TestCommandStatusAndStreams(t *testing.T) {
	m := boot(t, sandbox.Spec{Base: base, Env: []string{"A=spec", "B=spec"}, Programs: []string{"awk", "hail"}})
	for _, c := range []struct {
		cmd            sandbox.Command
		status         int
		stdout, stderr string
	}{
		{cmd: sandbox.Command{Args: []string{"sh", "-c", "pwd; echo no >/dev/stderr; exit 3"}}, status: 3, stdout: "/work\n", stderr: "no\n"},
		{cmd: sandbox.Command{Args: []string{"bash", "-c", "kill -TERM $$"}}, status: 143},
		{cmd: sandbox.Command{Args: []string{"hail"}}, stdout: "hello\n"},
		{cmd: sandbox.Command{Args: []string{"awk", "{print $2}"}, Stdin: strings.NewReader("a b\n")}, stdout: "b\n"},
		{cmd: sandbox.Command{Args: []string{"cat"}}},
		{cmd: sandbox.Command{Args: []string{"printf", "%s|", "$x `y`", "\xff"}}, stdout: "$x `y`|\xff|"},
		{cmd: sandbox.Command{Args: []string{"printenv", "A", "B"}, Env: []string{"B=own"}}, stdout: "spec\nown\n"},
		{cmd: sandbox.Command{Args: []string{"pwd"}, Dir: "/etc/app"}, stdout: "/etc/app\n"},
		{cmd: sandbox.Command{Args: []string{"pwd"}, Dir: "/none"}, status: 126, stderr: "no such file"},
		{cmd: sandbox.Command{Args: []string{"no-such-program"}}, status: 127, stderr: "not found"},
		{cmd: sandbox.Command{Args: []string{"sh", "-c", "a\x00b"}}, status: 126, stderr: "invalid argument"},
		{cmd: sandbox.Command{Args: []string{"sh", "-c", strings.Repeat(":", 3<<20)}}, status: 126, stderr: "too long"},
	} {
		var stdout, stderr strings.Builder
		c.cmd.Stdout, c.cmd.Stderr = &stdout, &stderr
		result, err := m.Exec(t.Context(), c.cmd)
		if err != nil || result != (sandbox.Result{Status: c.status}) || stdout.String() != c.stdout || !strings.Contains(stderr.String(), c.stderr) {
			t.Errorf("%.40q: %+v, %v, stdout %q, stderr %q", c.cmd.Args, result, err, &stdout, &stderr)
		}
	}
	equal(t, "one writer for both", m.sh("echo 1; echo 2 >&2; echo 3"), "1\n2\n3")
	equal(t, "characters", m.sh("printf é | wc -m"), "1")
	equal(t, "an archive's owners", m.sh("touch f; tar --owner=33 --group=33 -cf t f; rm f; tar -xf t; ls f"), "f")
}

func TestMissingProgramIsNamed(t *testing.T) {
	_, err := shared.Start(t.Context(), sandbox.Spec{Programs: []string{"sh", "no-such-program"}})
	if err == nil || !strings.Contains(err.Error(), "lacks no-such-program:") {
		t.Errorf("Start: %v", err)
	}
}

func TestLargeStreamsArriveWhole(t *testing.T) {
	data := make([]byte, 1<<20+17)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	var output bytes.Buffer
	_, err := boot(t, sandbox.Spec{}).Exec(t.Context(), sandbox.Command{Args: []string{"cat"}, Stdin: bytes.NewReader(data), Stdout: &output})
	if err != nil || !bytes.Equal(output.Bytes(), data) {
		t.Errorf("got %d of %d bytes: %v", output.Len(), len(data), err)
	}
}

func TestCommandDoesNotWaitForItsBackgroundOrInput(t *testing.T) {
	m := boot(t, sandbox.Spec{})
	silent, keep := io.Pipe()
	defer keep.Close()
	_, err := m.Exec(t.Context(), sandbox.Command{Args: []string{"true"}, Stdin: silent})
	must(t, err)
	equal(t, "output", m.sh("mkfifo go; (cat go; echo late; echo alive >mark; exec sleep 600) & echo early"), "early")
	m.sh("echo >go")
	equal(t, "the background's work", m.sh("cat mark"), "alive")
	equal(t, "processes", m.finish().Processes, []string{"sleep"})
	untouched(t)
}

// starter tells when a command has printed something.
type starter func()

func (s starter) Write(p []byte) (int, error) { s(); return len(p), nil }

func TestTimeoutAndCancellationEndOnlyTheCommand(t *testing.T) {
	m := boot(t, sandbox.Spec{Daemons: []sandbox.Daemon{{Name: "db"}}})
	m.sh("tail -f /dev/null &")
	stubborn := []string{"sh", "-c", "trap '' TERM; sleep 600 & setsid sleep 600 & echo up; wait"}
	result, err := m.Exec(t.Context(), sandbox.Command{Args: stubborn, Timeout: 100 * time.Millisecond})
	must(t, err)
	equal(t, "result", result, sandbox.Result{Status: 137, TimedOut: true})
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := m.Exec(ctx, sandbox.Command{Args: stubborn, Stdout: starter(cancel)}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	state := m.finish()
	equal(t, "processes", state.Processes, []string{"tail"})
	equal(t, "events", state.Events, nil)
}

func TestCloseEndsARunningCommand(t *testing.T) {
	m := boot(t, sandbox.Spec{})
	result, err := m.Exec(t.Context(), sandbox.Command{Args: []string{"sh", "-c", "echo; exec sleep 600"}, Stdout: starter(func() { go m.Close() })})
	if err == nil && result.Status != 137 {
		t.Errorf("result: %+v", result)
	}
	if _, err := m.Exec(t.Context(), sandbox.Command{Args: []string{"true"}}); err == nil {
		t.Error("a closed box ran a command")
	}
	untouched(t)
}

func TestReadAndWriteFile(t *testing.T) {
	m := boot(t, sandbox.Spec{Files: []sandbox.File{{Path: "/work/locked", Mode: 0, Data: []byte("old")}}})
	must(t, m.WriteFile(t.Context(), files("new/deep/file", "a\x00b")[0]))
	must(t, m.WriteFile(t.Context(), files("/work/locked", "new")[0]))
	data, err := m.ReadFile(t.Context(), "/work/new/deep/file")
	must(t, err)
	equal(t, "content", string(data), "a\x00b")
	equal(t, "modes", m.sh("stat -c %a new new/deep/file locked; cat locked"), "755\n644\n0\nnew")
	if _, err := m.ReadFile(t.Context(), "none"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := m.ReadFile(t.Context(), "new"); err == nil || err.Error() != "read new: is a directory" {
		t.Errorf("a folder: %v", err)
	}
}

func TestBoxesAtOnceAreApart(t *testing.T) {
	names := []string{"a", "b", "c"}
	var boxes []machine
	for range names {
		boxes = append(boxes, boot(t, sandbox.Spec{Base: base, Daemons: []sandbox.Daemon{{Name: "web", Port: 80}}}))
	}
	var running sync.WaitGroup
	for i, name := range names {
		for _, suffix := range []string{"1", "2"} {
			running.Go(func() { boxes[i].try("echo >/tmp/" + name + suffix) })
		}
	}
	running.Wait()
	for i, name := range names {
		equal(t, name, changed(boxes[i].finish()), []string{"created file /tmp/" + name + "1", "created file /tmp/" + name + "2"})
	}
}

func TestCommandsCoverTheSystemsPrograms(t *testing.T) {
	const greet = "/usr/local/bin/greet"
	layer := &sandbox.Layer{Files: base.Files, Commands: map[string]string{"chown": greet, "absent-here": greet}}
	m := boot(t, sandbox.Spec{Base: layer, Probes: map[string]string{"real": "chown --version | grep -c coreutils"}})
	for _, dir := range []string{"/bin", "/sbin", "/usr/bin", "/usr/sbin"} {
		equal(t, dir, m.sh(dir+"/chown; "+dir+"/absent-here"), "hello\nhello")
		m.refused("rm "+dir+"/chown", "touch "+dir+"/new")
	}
	equal(t, "the probe", m.finish().Probes["real"].Before, "1")
	equal(t, "another base", boot(t, sandbox.Spec{Base: base}).sh("/bin/chown --version | grep -c coreutils"), "1")
}
