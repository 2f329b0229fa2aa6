//go:build linux

package conformance

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/moby/sys/reexec"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/self"
)

func init() {
	// This stands in for redcase in mid-episode. Its argument marks the box's processes.
	self.Register("doomed", func() {
		ctx := context.Background()
		opened, err := backend.Open(ctx, backendName, io.Discard)
		if err != nil {
			panic(err)
		}
		box, err := opened.Start(ctx, sandbox.Spec{Daemons: []sandbox.Daemon{{Name: os.Args[1]}}})
		if err != nil {
			panic(err)
		}
		// A process has no command line while it starts a program, so the last shell to start is the one that says it is up.
		// Neither ends with sleep, which a shell may become, and so lose the mark.
		script := `trap '' HUP INT TERM; setsid sh -c 'echo up; sleep 600; :' "$0" & sleep 600; :`
		_, err = box.Exec(ctx, sandbox.Command{Args: []string{"sh", "-c", script, os.Args[1]}, Stdout: os.Stdout})
		panic(err)
	})
}

// marked counts the host's processes whose command line holds the mark.
func marked(mark string) (count int) {
	names, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, name := range names {
		if line, _ := os.ReadFile(name); strings.Contains(string(line), mark) {
			count++
		}
	}
	return count
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

func TestNothingOutlivesAKilledHost(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
		mark, temporary := fmt.Sprintf("mark-%d-%d", os.Getpid(), signal), t.TempDir()
		cmd := reexec.Command("doomed", mark)
		cmd.Env, cmd.Stderr = append(os.Environ(), "TMPDIR="+temporary), os.Stderr
		output, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		_, err = bufio.NewReader(output).ReadString('\n')
		must(t, err)
		if n := marked(mark); n < 4 {
			t.Errorf("saw %d processes, want the host, the daemon and two of the agent's", n)
		}
		if mounts, _ := os.ReadFile("/proc/self/mountinfo"); strings.Contains(string(mounts), "/box/upper") {
			t.Error("the host has a box's mount")
		}
		must(t, cmd.Process.Signal(signal))
		// A shell starts its background jobs with SIGINT ignored.
		backstop := time.AfterFunc(time.Second, func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait()
		backstop.Stop()
		eventually(t, "the box's processes are gone", func() bool { return marked(mark) == 0 })
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	}
}
