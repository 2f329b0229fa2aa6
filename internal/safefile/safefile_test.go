//go:build unix

package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/moby/sys/reexec"

	"github.com/redcase/redcase/schema/diag"
)

// writers put content at the path that is returned, and call midway before they finish.
var writers = map[string]func(out, content string, midway func() error) (string, error){
	"file": func(out, content string, midway func() error) (string, error) {
		return out, Write(out, func(w io.Writer) error {
			_, err := io.WriteString(w, content)
			return errors.Join(err, midway())
		})
	},
	"folder": func(out, content string, midway func() error) (string, error) {
		return filepath.Join(out, "a"), Generate(out, func(d *Dir) error { return errors.Join(d.WriteFile("a", []byte(content)), midway()) })
	},
}

func carryOn() error { return nil }

func TestMain(m *testing.M) {
	reexec.Register("killed", func() {
		_, _ = writers[os.Args[1]](os.Args[2], "half", func() error { return syscall.Kill(os.Getpid(), syscall.SIGKILL) })
	})
	if !reexec.Init() {
		m.Run()
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, not %q: %v", path, got, want, err)
	}
}

func names(dir string) []string {
	found, _ := fs.Glob(os.DirFS(dir), "*")
	return found
}

func TestAKillOrAFullDiskKeepsTheOldOutput(t *testing.T) {
	for kind, write := range writers {
		dir := t.TempDir()
		out := filepath.Join(dir, "out")
		path, err := write(out, "old", carryOn)
		must(t, err)
		if _, err := write(out, "half", func() error { return syscall.ENOSPC }); !errors.Is(err, syscall.ENOSPC) || len(names(dir)) != 1 {
			t.Errorf("%s: got %v, and left %v", kind, err, names(dir))
		}
		if err := (&exec.Cmd{Path: reexec.Self(), Args: []string{"killed", kind, out}}).Run(); err == nil || len(names(dir)) != 2 {
			t.Fatalf("%s: the child ended with %v, and left %v", kind, err, names(dir))
		}
		wantContent(t, path, "old")

		// The next process clears up, but spares output that is being written.
		swept.Clear()
		_, err = write(out, "new", func() error {
			swept.Clear()
			return WriteBytes(filepath.Join(dir, "other"), nil)
		})
		must(t, err)
		wantContent(t, path, "new")
		if left := names(dir); !slices.Equal(left, []string{"other", "out"}) {
			t.Errorf("%s: left %v", kind, left)
		}
	}
}

func TestAFileSavedMeanwhileIsKept(t *testing.T) {
	out := t.TempDir()
	notes := filepath.Join(out, "notes.txt")
	_, err := writers["folder"](out, "new", func() error { return os.WriteFile(notes, []byte("mine"), 0o600) })
	if diag.Of(err) == nil {
		t.Errorf("got %v", err)
	}
	wantContent(t, notes, "mine")
}

func TestAnEditIsKeptWhateverItsDate(t *testing.T) {
	for _, hours := range []time.Duration{-1, 1} {
		out := t.TempDir()
		path, err := writers["folder"](out, "ours", carryOn)
		must(t, err)
		must(t, errors.Join(os.WriteFile(path, []byte("mine"), 0o600), os.Chtimes(path, time.Time{}, time.Now().Add(hours*time.Hour))))
		filled := false
		_, err = writers["folder"](out, "new", func() error { filled = true; return nil })
		if diag.Of(err) == nil || filled && hours > 0 {
			t.Errorf("%d hours on: got %v, and filled is %t", hours, err, filled)
		}
		wantContent(t, path, "mine")
	}
}

func TestNamesCannotLeaveTheFolder(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"../../decoy", "a/../../../decoy", filepath.Join(dir, "decoy")} {
		if err := Generate(filepath.Join(dir, "out"), func(d *Dir) error { return d.WriteFile(name, nil) }); err == nil || len(names(dir)) > 0 {
			t.Errorf("%s: got %v, and left %v", name, err, names(dir))
		}
	}
}

func TestASweepFollowsNoLink(t *testing.T) {
	dir, decoy := t.TempDir(), filepath.Join(t.TempDir(), "a", "b", "c", "d")
	left := partialName(dir)
	must(t, errors.Join(os.MkdirAll(decoy, 0o700), os.MkdirAll(filepath.Join(left, "old", "a", "b", "c"), 0o700)))
	for _, link := range []string{"link", "old/link", "old/a/link", "old/a/b/link"} {
		must(t, os.Symlink(filepath.Join(decoy, "../../../.."), filepath.Join(left, link)))
	}
	sweep(dir)
	if _, err := os.Stat(decoy); err != nil || len(names(dir)) > 0 {
		t.Errorf("got %v, and left %v", err, names(dir))
	}
}

func TestTheWorkingFolderStays(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, content := range []string{"old", "new"} {
		path, err := writers["folder"](".", content, carryOn)
		must(t, err)
		wantContent(t, path, content)
	}
	if left := names("."); !slices.Equal(left, []string{ledgerName, "a"}) {
		t.Errorf("left %v", left)
	}
}

func TestErrorsNameTheOutput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "out")
	if err := WriteBytes(path, nil); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": no such") {
		t.Errorf("got %v", err)
	}
}
