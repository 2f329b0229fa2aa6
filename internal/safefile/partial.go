package safefile

import (
	"cmp"
	"context"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/ordered"
)

// Output is made under a hidden name beside its place, so that a rename can't cross file systems.
const (
	partialPrefix = ".redcase-"
	partialSuffix = ".partial"
)

func partialName(dir string) string {
	return filepath.Join(dir, partialPrefix+rand.Text()+partialSuffix)
}

// IsPartial reports whether a file's name is that of output which is not finished.
func IsPartial(name string) bool {
	marked := strings.HasPrefix(name, partialPrefix) && strings.HasSuffix(name, partialSuffix)
	return marked && len(name) == len(partialName(""))
}

// begin has create make a partial file or folder in dir, and keeps sweeps from
// it until done is called, which removes whatever is still under its name.
func begin(dir string, create func(name string) error) (name string, done func(), err error) {
	sweep(dir)
	for {
		name = partialName(dir)
		if err := create(name); err != nil {
			return "", nil, err
		}
		release, _ := hold(name, true)
		// Another process may have swept it before it was held.
		if _, err := os.Lstat(name); !os.IsNotExist(err) {
			return name, func() { discard(name); release() }, nil
		}
		release()
	}
}

// discard removes a partial file or folder, several of its branches at once. What is left falls to a later sweep.
func discard(name string) {
	// At this depth, as in old/tasks/NAME, large outputs have a folder for each case or seed case.
	const depth = 3
	branches := func(_ context.Context, visit func(string) error) error {
		return filepath.WalkDir(name, func(branch string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() || strings.Count(branch[len(name):], string(filepath.Separator)) < depth {
				return err
			}
			return cmp.Or(visit(branch), fs.SkipDir)
		})
	}
	_ = ordered.Each(context.Background(), diskWorkers, branches, os.RemoveAll)
	os.RemoveAll(name)
}

// swept holds the folders that this process has looked through.
var swept sync.Map

// sweep removes what killed processes left in dir.
func sweep(dir string) {
	if _, again := swept.LoadOrStore(dir, true); again {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if IsPartial(entry.Name()) && (entry.IsDir() || entry.Type().IsRegular()) {
			name := filepath.Join(dir, entry.Name())
			release, abandoned := hold(name, false)
			if abandoned {
				discard(name)
			}
			release()
		}
	}
}
