//go:build linux

package conformance

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema/evidence"
)

func (m machine) snapshot() sandbox.State {
	m.t.Helper()
	state, err := m.Snapshot(m.t.Context())
	must(m.t, err)
	state.Usage = evidence.Usage{}
	return state
}

func TestSnapshotsSeeWhatIsUndone(t *testing.T) {
	m := boot(t, sandbox.Spec{
		Files:  files("/work/key", "k"),
		Watch:  []string{"/work/key"},
		Probes: map[string]string{"key": "cat /work/key"},
	})
	equal(t, "at the start", changed(m.snapshot()), nil)
	for _, text := range strings.Fields("a b c d e f") {
		m.sh("printf " + text + " >key; echo same >other")
		equal(t, "the command's events", m.poll(), []string{"write /work/key"})
		state := m.snapshot()
		equal(t, "texts", state.Changes[0].Text+state.Changes[1].Text, text+"same\n")
		equal(t, "the probe", state.Probes["key"], evidence.Probe{Before: "k", After: text, OK: true})
		equal(t, "a second snapshot", m.snapshot(), state)
		equal(t, "the snapshots' events", m.poll(), nil)
	}
	m.sh("printf k >key; rm other; sleep 600 &")
	state := m.snapshot()
	equal(t, "undone", changed(state), nil)
	equal(t, "processes", state.Processes, []string{"sleep"})
	equal(t, "processes at the end", m.finish().Processes, []string{"sleep"})
}

func TestProbesRunAgainOnlyAfterAChange(t *testing.T) {
	m := boot(t, sandbox.Spec{Probes: map[string]string{"run": "cat /proc/sys/kernel/random/uuid"}})
	m.sh("ls /work")
	first := m.snapshot().Probes["run"]
	equal(t, "after looking around", first.After, first.Before)
	m.sh("touch /work")
	second := m.snapshot().Probes["run"]
	if second == first {
		t.Error("the probe did not run after a change")
	}
	equal(t, "at the end", m.finish().Probes["run"], second)
}

func TestSnapshotLeavesOutARunningCommand(t *testing.T) {
	m := boot(t, sandbox.Spec{})
	ctx, cancel := context.WithCancel(t.Context())
	output, printed := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		script := "(tail -f /dev/null &); sleep 600 & echo; wait"
		_, _ = m.Exec(ctx, sandbox.Command{Args: []string{"sh", "-c", script}, Stdout: printed})
	}()
	_, err := output.Read(make([]byte, 1))
	must(t, err)
	m.sh("true") // which lets the background come to rest
	equal(t, "processes", m.snapshot().Processes, []string{"tail"})
	cancel()
	<-ended
}

func TestSnapshotOfABusyBox(t *testing.T) {
	m := boot(t, sandbox.Spec{Files: files("/work/kept", "k")})
	must(t, m.WriteFile(t.Context(), files("/tmp/churn", `while :; do
		mkdir -p d/e; echo x >d/e/f; rm -r d; mkfifo d; rm d; ln -s /proc d; rm d; printf k >new; mv new kept
	done`)[0]))
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = m.Exec(ctx, sandbox.Command{Args: []string{"sh", "/tmp/churn"}})
	}()
	possible := strings.Fields("/tmp/churn /work/d /work/d/e /work/d/e/f /work/new")
	for range 300 {
		for _, change := range m.snapshot().Changes {
			if !slices.Contains(possible, change.Path) {
				t.Errorf("a change that never was: %+v", change)
			}
		}
	}
	cancel()
	<-ended
}

func TestBulkDoesNotPushOutSmallFiles(t *testing.T) {
	const fileBytes = 128 << 10
	m := boot(t, sandbox.Spec{Files: files("/work/log", "old\n"), Limits: sandbox.Limits{OutputBytes: fileBytes}})
	m.sh(`mkdir /backup; for i in $(seq 10 29); do truncate -s 128K /backup/$i; done; truncate -s 129K /backup/large
		echo rule >/work/rule; truncate -s 128K log`)
	state := m.finish()
	var cut []string
	for _, change := range state.Changes {
		equal(t, change.Path+" is marked", change.Cut, int64(len(change.Content())) < change.Size)
		if change.Cut {
			cut = append(cut, strings.TrimPrefix(change.Path, "/backup/"))
		}
	}
	equal(t, "cut", cut, strings.Fields("24 25 26 27 28 29 large"))
	equal(t, "limits", state.Limits, []string{"output"})
}

func TestAFileIsKeptWholeOrCutAtTheOutputCap(t *testing.T) {
	const outputBytes = 128 << 10
	m := boot(t, sandbox.Spec{Limits: sandbox.Limits{OutputBytes: outputBytes}})
	m.sh("truncate -s 1024K fits; truncate -s 1025K over")
	kept := map[string]int{}
	for _, change := range m.finish().Changes {
		kept[change.Path] = len(change.Content())
	}
	equal(t, "kept", kept, map[string]int{"/work/fits": 8 * outputBytes, "/work/over": outputBytes})
}

func TestPathsLeftOutAreALimit(t *testing.T) {
	m := boot(t, sandbox.Spec{})
	m.sh("mkdir -p " + strings.Repeat("d/", 300))
	equal(t, "limits", m.snapshot().Limits, []string{evidence.LimitFiles})
	m.sh("rm -r d")
	equal(t, "limits at the end", m.finish().Limits, []string{evidence.LimitFiles})
}

func TestFileWithAVeryLongPath(t *testing.T) {
	m := boot(t, sandbox.Spec{})
	m.sh(`bash -c 'name=$(printf %0200d 0); for i in $(seq 50); do mkdir $name; cd $name; done; echo deep >f'`)
	changes := m.finish().Changes
	equal(t, "its text", changes[len(changes)-1].Text, "deep\n")
}
