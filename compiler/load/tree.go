package load

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Tree is a folder of sources.
type Tree struct {
	// FS must not follow links out of the folder.
	FS fs.FS
	// Dir goes before paths in messages.
	Dir string
	// Embedded says that the files are in the binary, which keeps no modes.
	Embedded bool
}

// Name returns what messages call a path.
func (t Tree) Name(name string) string { return filepath.Join(t.Dir, filepath.FromSlash(name)) }

// Holds reports whether a name in a message is that of one of the tree's sources.
func (t Tree) Holds(name string) bool {
	inside, err := filepath.Rel(t.Dir, name)
	if err != nil {
		return false
	}
	_, err = fs.Lstat(t.FS, filepath.ToSlash(inside))
	return err == nil
}

// List returns the paths under a folder, which may be missing. Hidden files are editors' and git's.
func (t Tree) List(dir string) (paths []string, problems diag.Problems) {
	if _, err := fs.Lstat(t.FS, dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	// Every error becomes a problem, so the walk itself cannot fail.
	_ = fs.WalkDir(t.FS, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			problems.Add(t.unreadable(name, err))
		case name != dir && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular():
			paths = append(paths, name)
		case !entry.IsDir():
			if err := t.check(name); err != nil {
				problems.Add(diag.Of(err)...)
			} else {
				paths = append(paths, name)
			}
		}
		return nil
	})
	return paths, problems
}

func (t Tree) unreadable(name string, cause error) diag.Problem {
	if inner, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = inner.Err
	}
	problem := diag.Faultf(t.Name(name), "unreadable", "cannot read this: %v", cause)
	if info, err := fs.Lstat(t.FS, name); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		problem.Hint = "a link must be relative, and lead to a file inside the suite"
	}
	return problem
}

// check refuses what reading would hang on, or run out of memory on.
func (t Tree) check(name string) error {
	info, err := fs.Stat(t.FS, name)
	switch {
	case err != nil:
		return t.unreadable(name, err)
	case !info.Mode().IsRegular():
		return t.unreadable(name, errors.New("it is not a regular file"))
	case info.Size() > MaxFileBytes:
		return diag.Faultf(t.Name(name), "too-large", "the file is over the limit of %d MiB", MaxFileBytes>>20)
	default:
		return nil
	}
}

// Read returns a file, the same however it was saved. Its errors are problems.
func (t Tree) Read(name string) (File, error) {
	file := File{Name: t.Name(name), Path: name}
	if err := t.check(name); err != nil {
		return file, err
	}
	data, err := fs.ReadFile(t.FS, name)
	if err == nil {
		file.Data, err = text.Source(data)
	}
	if err != nil {
		return file, t.unreadable(name, err)
	}
	return file, file.checkEncoding()
}
