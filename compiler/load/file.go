// Package load reads a suite's sources, and checks all that can be checked without running them.
package load

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// MaxFileBytes caps one source file.
const MaxFileBytes = 32 << 20

// File is a source as the evaluators get it. They never open files themselves.
type File struct {
	// Name is what messages call it.
	Name string
	// Path is its slash-separated place in its tree.
	Path string
	// Data is UTF-8 with Unix line endings.
	Data []byte
}

// Ext returns a path's extension in small letters.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// Stem returns a path's last part without its extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// IsData reports whether a path names CUE, YAML or JSON.
func IsData(name string) bool {
	return slices.Contains([]string{".cue", ".yaml", ".yml", ".json"}, Ext(name))
}

// Tree is a folder of sources.
type Tree struct {
	// FS must not follow links out of the folder.
	FS fs.FS
	// Dir goes before paths in messages.
	Dir string
}

// Name returns what messages call a path.
func (t Tree) Name(name string) string { return filepath.Join(t.Dir, filepath.FromSlash(name)) }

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

func (f File) checkEncoding() error {
	// CUE would read such a file as one line, and so as one comment.
	if bytes.ContainsRune(f.Data, '\r') && !bytes.ContainsRune(f.Data, '\n') {
		return diag.Problem{Pos: diag.Pos{File: f.Name, Line: 1}, Rule: "encoding", Text: "the lines end in a bare CR", Hint: "save the file with LF or CRLF line endings"}
	}
	number := 0
	for line := range bytes.Lines(f.Data) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return diag.Problem{
				Pos: diag.Pos{File: f.Name, Line: number}, Rule: "encoding", Text: "this line is not UTF-8 text", Hint: "save the file as UTF-8",
			}
		}
	}
	return nil
}

var idLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^id:\s*["']?([a-z0-9][a-z0-9-]*)["']?(\s+#.*|\s*//.*)?\s*$`)
})

// PeekID returns a seed case's id without evaluating anything, or "" if it is not plain to see.
func (f File) PeekID() string {
	if Ext(f.Path) == ".json" {
		var top struct{ ID string }
		if json.Unmarshal(f.Data, &top) != nil {
			return ""
		}
		return top.ID
	}
	var ids []string
	for line := range bytes.Lines(f.Data) {
		if bytes.HasPrefix(line, []byte("id:")) {
			match := idLine().FindSubmatch(line)
			// In CUE, a bare word refers to another field.
			if match == nil || Ext(f.Path) == ".cue" && !bytes.Contains(line, fmt.Appendf(nil, "%q", match[1])) {
				return ""
			}
			ids = append(ids, string(match[1]))
		}
	}
	if len(ids) != 1 {
		return ""
	}
	return ids[0]
}
