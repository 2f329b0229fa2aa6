package safefile

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
)

// Dir is a folder being filled. Names are slash-separated and cannot leave it:
// it starts empty, is closed to other users, and has no way to make a link.
// It is safe for concurrent use.
type Dir struct {
	path  string
	mu    sync.Mutex
	files []written
}

// Generate fills a folder of output. It replaces an earlier one only if that is as redcase left it.
func Generate(dir string, fill func(*Dir) error) error {
	return build(dir, func(d *Dir) error {
		if err := fill(d); err != nil {
			return err
		}
		return d.Stream(ledgerName, 0o666, func(w io.Writer) error { return writeLedger(w, d.files) })
	})
}

// Create fills a folder that the user will edit. It is never replaced afterwards.
func Create(dir string, fill func(*Dir) error) error { return build(dir, fill) }

// CreateWith is [Create] for a writer that needs a path to fill. It replaces nothing, not even earlier output.
func CreateWith(dir string, fill func(temp string) error) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return Refuse(dir, "it holds %s", entries[0].Name())
	}
	return build(dir, func(d *Dir) error { return fill(d.path) })
}

func build(name string, fill func(*Dir) error) (err error) {
	defer func() { err = withUsersPath(name, err) }()
	dir, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	if err := CheckOurs(name); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	beside := filepath.Dir(dir)
	if mustStay(dir) {
		beside = dir
	}
	temp, done, err := begin(beside, func(name string) error { return os.Mkdir(name, 0o700) })
	if err != nil {
		return err
	}
	defer done()
	// The old content goes here, so that it too is swept if the process is killed.
	fresh, old := filepath.Join(temp, "new"), filepath.Join(temp, "old")
	if err := os.Mkdir(fresh, 0o777); err != nil {
		return err
	}
	if err := fill(&Dir{path: fresh}); err != nil {
		return err
	}
	// Filling can take minutes, in which someone may have saved a file there.
	if err := checkOurs(name, true); err != nil {
		return err
	}
	if beside == dir {
		return swapContent(fresh, dir, old)
	}
	if err := os.Rename(dir, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err = os.Rename(fresh, dir)
	if err != nil {
		_ = os.Rename(old, dir) // there may be none
	}
	return err
}

// mustStay reports whether dir is a folder that can't be replaced as a whole: a
// mount point, one in a folder that is not the user's, or the one their shell is in.
func mustStay(dir string) bool {
	info, err := os.Stat(dir)
	if err != nil {
		return false
	}
	if here, err := os.Stat("."); err == nil && os.SameFile(info, here) {
		return true
	}
	probe, done, err := begin(dir, func(name string) error { return os.Mkdir(name, 0o777) })
	if err != nil {
		return false
	}
	defer done()
	moved := partialName(filepath.Dir(dir))
	defer os.Remove(moved)
	return os.Rename(probe, moved) != nil
}

// swapContent moves what dir holds to old, and then what fresh holds to dir. The ledger is
// among the last to go and the first to come, so a folder left midway is still known to be ours.
func swapContent(fresh, dir, old string) error {
	going, err := os.ReadDir(dir)
	coming, unread := os.ReadDir(fresh)
	if err := cmp.Or(err, unread, os.Mkdir(old, 0o777)); err != nil {
		return err
	}
	for _, entry := range slices.Backward(going) {
		if err == nil && !IsPartial(entry.Name()) {
			err = os.Rename(filepath.Join(dir, entry.Name()), filepath.Join(old, entry.Name()))
		}
	}
	for _, entry := range coming {
		if err == nil {
			err = os.Rename(filepath.Join(fresh, entry.Name()), filepath.Join(dir, entry.Name()))
		}
	}
	return err
}

// WriteFile adds a file.
func (d *Dir) WriteFile(name string, data []byte) error {
	return d.Stream(name, 0o666, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream adds a file with the given mode and whatever fill writes.
func (d *Dir) Stream(name string, mode fs.FileMode, fill func(io.Writer) error) error {
	name = path.Clean(name)
	local, err := filepath.Localize(name)
	if err != nil {
		return fmt.Errorf("cannot write %q: %w", name, err)
	}
	local = filepath.Join(d.path, local)
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	file, err := os.OpenFile(local, flags, mode)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(local), 0o777)
		if err == nil {
			file, err = os.OpenFile(local, flags, mode)
		}
	}
	if err != nil {
		return err
	}
	sum := sha256.New()
	if err := errors.Join(fill(io.MultiWriter(file, sum)), file.Close()); err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.files = append(d.files, written{name: name, sum: [sha256.Size]byte(sum.Sum(nil))})
	return nil
}
