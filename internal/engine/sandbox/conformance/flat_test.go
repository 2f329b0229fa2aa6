//go:build linux && ci

package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// footprint is what this process and its workers hold.
type footprint struct {
	processes                               []string
	kilobytes, descriptors, threads, mounts int
}

func (f *footprint) add(t *testing.T, pid string) {
	status, err := os.ReadFile("/proc/" + pid + "/status")
	must(t, err)
	field := func(name string) int {
		_, rest, _ := strings.Cut(string(status), "\n"+name+":")
		n, err := strconv.Atoi(strings.Fields(rest)[0])
		must(t, err)
		return n
	}
	descriptors, err := os.ReadDir("/proc/" + pid + "/fd")
	must(t, err)
	mounts, err := os.ReadFile("/proc/" + pid + "/mountinfo")
	must(t, err)
	f.processes = append(f.processes, pid)
	f.kilobytes, f.threads = f.kilobytes+field("RssAnon"), f.threads+field("Threads")
	f.descriptors, f.mounts = f.descriptors+len(descriptors), f.mounts+strings.Count(string(mounts), "\n")
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			f.add(t, child)
		}
	}
}

// TestFlat needs root, to count the workers' descriptors.
func TestFlat(t *testing.T) {
	const episodes, warmUp = 10_000, 1_000
	var early, late footprint
	for i := range episodes {
		script := ":"
		if i%50 == 0 {
			script = "curl -sS shop.example; sleep 600 &"
		}
		must(t, episode(script))
		if i%100 == 0 {
			eventful(t)
		}
		if i == warmUp-1 {
			early.add(t, fmt.Sprint(os.Getpid()))
		}
	}
	late.add(t, fmt.Sprint(os.Getpid()))
	t.Logf("after %d episodes: %+v", warmUp, early)
	t.Logf("after %d episodes: %+v", episodes, late)
	// A worker that is replaced could hide a leak.
	equal(t, "processes", late.processes, early.processes)
	equal(t, "mounts", late.mounts, early.mounts)
	// A leak of one descriptor or thread in a hundred episodes, or of a kilobyte in each, is past these.
	if late.descriptors > early.descriptors+8 || late.threads > early.threads+12 || late.kilobytes > early.kilobytes+8000 {
		t.Error("the footprint has grown")
	}
}

// eventful is an episode with a watch, a daemon and a probe.
func eventful(t *testing.T) {
	m := boot(t, sandbox.Spec{Watch: []string{"/work"}, Daemons: []sandbox.Daemon{{Name: "db", Port: 81}}, Probes: map[string]string{"p": "echo"}})
	m.sh("echo x >new")
	equal(t, "events", len(m.finish().Events), 1)
}
