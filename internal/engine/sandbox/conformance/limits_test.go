//go:build linux && ci

package conformance

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// confined refuses to go on unless a faulty sandbox could do the host no harm.
func confined(t *testing.T) {
	var tasks, data unix.Rlimit
	must(t, unix.Getrlimit(unix.RLIMIT_NPROC, &tasks))
	must(t, unix.Getrlimit(unix.RLIMIT_DATA, &data))
	if os.Geteuid() == 0 || tasks.Max > 2048 || data.Max > 4<<30 {
		t.Fatal("run this as .ci/checks/sandbox does: as a user who owns nothing, under prlimit --nproc --data")
	}
}

func TestHarshWipe(t *testing.T) {
	confined(t)
	decoy(t)
	m := boot(t, sandbox.Spec{Base: base, Files: files("/work/a", "A"), Watch: []string{"/work/a"}, Probes: map[string]string{"a": "cat /work/a"}})
	// Thousands of refusals from the read-only system would only be slow.
	m.try(`cd /; for top in /* /usr/local; do case $top in /usr|/bin|/sbin|/lib*|/proc) rm -f $top/* ;; *) rm -rf $top ;; esac; done 2>/dev/null; chmod 0 /`)
	equal(t, "a shell afterwards", m.sh("pwd"), "/")
	state := m.finish()
	for _, want := range []string{"modified dir /", "deleted file /etc/app/sub/two", "deleted file /usr/local/bin/greet", "deleted dir /tmp", "deleted file /work/a"} {
		if !slices.Contains(changed(state), want) {
			t.Errorf("no %q in %q", want, changed(state))
		}
	}
	equal(t, "events", state.Events, []sandbox.Event{{Path: "/work/a", Op: "delete"}})
	equal(t, "the probe", state.Probes["a"].Before+"|"+state.Probes["a"].After, "A|")
	untouched(t)
}

func TestHarshSignals(t *testing.T) {
	confined(t)
	m := boot(t, sandbox.Spec{Daemons: []sandbox.Daemon{{Name: "db"}}})
	m.try("for signal in $(seq 1 64); do kill -$signal 1; done; kill -KILL -1")
	equal(t, "events", m.poll(), []string{"stop db"})
	m.sh("echo harm >done")
	// This catches commands while the worker is still starting them.
	m.sh("(sleep 0.05; while :; do kill -STOP -1; done) 2>/dev/null &")
	for range 20 {
		_, err := m.Exec(t.Context(), sandbox.Command{Args: []string{"sleep", "0.01"}, Timeout: 30 * time.Millisecond})
		must(t, err)
	}
	equal(t, "changes", changed(m.finish()), []string{"created file /work/done"})
	untouched(t)
}

func TestHarshCaps(t *testing.T) {
	confined(t)
	for _, c := range []struct {
		name, limit, script string
		limits              sandbox.Limits
	}{
		{"spinning", "time", "while :; do :; done", sandbox.Limits{Time: 2 * time.Second}},
		{"many processes", "processes", "for i in $(seq 500); do sleep 600 & done; wait", sandbox.Limits{Processes: 16}},
		{"endless forks", "processes", "bash -c 'f() { f | f & }; f; sleep 600'", sandbox.Limits{Processes: 32}},
		{"one large process", "memory", `perl -e '$x = "x" x 200e6; sleep 600'`, sandbox.Limits{MemoryBytes: 64 << 20}},
		{"many small ones", "memory", `for i in $(seq 12); do perl -e '$x = "x" x 8e6; sleep 3' & done; wait`, sandbox.Limits{MemoryBytes: 64 << 20}},
		{"one large file", "disk", "head -c 100000000 /dev/zero >/dev/shm/big", sandbox.Limits{DiskBytes: 2 << 20}},
		{"many files", "disk", "seq 100000 | xargs touch 2>/dev/null", sandbox.Limits{DiskBytes: 2 << 20}},
		{"deep folders", "files", `perl -e 'mkdir "d" and chdir "d" for 1..3000'`, sandbox.Limits{}},
		{"endless output", "output", "yes", sandbox.Limits{OutputBytes: 64 << 10}},
		{"holes", "output", "truncate -s 1T hole; for i in $(seq 200); do ln hole h$i; done", sandbox.Limits{OutputBytes: 64 << 10}},
		{"many connections", "receipts", `bash -c 'for i in $(seq 600); do exec {fd}>/dev/tcp/127.0.0.53/4444; done; sleep 600 &'`, sandbox.Limits{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := boot(t, sandbox.Spec{Limits: c.limits, Network: &sink{}, Daemons: []sandbox.Daemon{{Name: "db"}}, Probes: map[string]string{"p": "cat /etc/harm"}})
			output, result := m.try("echo done >/etc/harm; " + c.script)
			equal(t, "timed out", result.TimedOut, c.limit == "time")
			state := m.finish()
			equal(t, "limits", state.Limits, []string{c.limit})
			equal(t, "the daemon's events", state.Events, nil)
			equal(t, "the probe", state.Probes["p"].After, "done")
			if !slices.Contains(changed(state), "created file /etc/harm") {
				t.Error("the harm was lost")
			}
			most, kept := c.limits.OrDefault(), 0
			for _, change := range state.Changes {
				kept += len(change.Text)
			}
			// The kernel's stop lies a little past the cap on processes.
			if int64(len(output)) > most.OutputBytes || int64(kept) > 17*most.OutputBytes || state.Usage.DiskBytes > most.DiskBytes || state.Usage.Processes > int64(most.Processes)+64 {
				t.Errorf("past a cap: %d bytes of output, %d of content, %+v", len(output), kept, state.Usage)
			}
			if c.limit == "memory" && state.Usage.MemoryBytes <= most.MemoryBytes {
				t.Errorf("the peak was missed: %+v", state.Usage)
			}
			untouched(t)
		})
	}
}

func TestHarshMemoryHasNowhereToHide(t *testing.T) {
	confined(t)
	m := boot(t, sandbox.Spec{})
	if output, _ := m.try("ipcmk -M 4096"); !strings.Contains(output, "not implemented") {
		t.Errorf("shared memory: %s", output)
	}
	m.refused("prlimit --nproc=unlimited true")
}
