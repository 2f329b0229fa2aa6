package worker

import (
	"os"
	"path"
	"regexp"
	"strings"

	"golang.org/x/sys/unix"
)

// viewedPath is a path as the programs of one jail see it. A probe's view is not the agent's.
type viewedPath struct {
	view *notifier
	path string
}

// processFolder matches the links in /proc that lead to a folder of one process's choosing.
var processFolder = regexp.MustCompile(`^/proc/.*/(cwd|root|fd/\d+)$`)

// walk notes each step of a path as the kernel will take it, and returns where it ends.
func (t *tracer) walk(c caller, name string) (end string) {
	if name == "" {
		return ""
	}
	if !path.IsAbs(name) {
		folder, _ := os.Readlink(c.proc("cwd"))
		name = folder + "/" + name
	}
	mayHaveChanged := false
	end = "/"
	for followed := 0; name != "" && followed <= maxLinks; {
		var step string
		step, name, _ = strings.Cut(name, "/")
		end = path.Join(end, step)
		if step == "" || step == "." || step == ".." {
			continue
		}
		t.reach.Named[end] = true
		if strings.HasPrefix(end, "/proc/") {
			t.lost = t.lost || name != "" && processFolder.MatchString(end)
			continue
		}
		t.lost = t.lost || len(end) >= unix.PathMax
		mayHaveChanged = mayHaveChanged || t.arrived[end]
		viewed := viewedPath{view: c.notifier, path: end}
		if t.plain[viewed] && !mayHaveChanged {
			continue
		}
		target := t.linkAt(c, end)
		if target == "" {
			t.plain[viewed] = true
			continue
		}
		followed++
		end, name = path.Dir(end), strings.TrimSuffix(target+"/"+name, "/")
		if path.IsAbs(target) {
			end = "/"
		}
	}
	return end
}

// linkAt returns the target of the link at a path that has no link on the way, or "" if it is none.
func (t *tracer) linkAt(c caller, name string) string {
	root, err := unix.Open(c.proc("root"), unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		t.lost = true
		return ""
	}
	defer unix.Close(root)
	var target [unix.PathMax]byte
	n, err := unix.Readlinkat(root, name[1:], target[:])
	if err != nil {
		return ""
	}
	return string(target[:n])
}
