package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Open reads the pack at a path, which is its folder or its file.
func Open(name string) (*Pack, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		data, err := safefile.Read(name, MaxFileBytes)
		if err != nil {
			return nil, err
		}
		return Parse(name, data)
	}
	root, err := os.OpenRoot(name)
	if err != nil {
		return nil, refuse(name, "this is not a pack: %v", errors.Unwrap(err))
	}
	defer root.Close()
	return read(load.Tree{FS: root.FS(), Dir: name})
}

// RuleRefused is the rule of what cannot be a pack.
const RuleRefused = "bad-pack"

func refuse(file, format string, args ...any) diag.Problem {
	return diag.Faultf(file, RuleRefused, format, args...)
}

// read takes from a tree what belongs to a pack.
func read(tree load.Tree) (*Pack, error) {
	if _, err := fs.Lstat(tree.FS, SuiteFile); err != nil {
		return nil, refuse(tree.Dir, "this is not a pack: it has no %s", SuiteFile)
	}
	// All is listed first, so that a pack past a limit is refused before any of it is read.
	listed, err := list(tree)
	if err != nil {
		return nil, err
	}
	var members []member
	for _, m := range listed {
		if !m.mode.IsDir() {
			if m.data, err = content(tree, m.name); err != nil {
				return nil, err
			}
		}
		if m.name != lock.Name || m.data != nil {
			members = append(members, m)
		}
	}
	p, err := assemble(members)
	if err == nil && len(p.Bytes) > MaxFileBytes {
		return nil, refuse(tree.Dir, "with its names, the pack is over the limit of %d MiB", MaxFileBytes>>20)
	}
	return p, err
}

// list returns a tree's members without their data.
func list(tree load.Tree) (members []member, err error) {
	var size tally
	err = fs.WalkDir(tree.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return unreadable(tree, name, err)
		}
		if name == "." {
			return nil
		}
		if !belongs(name, entry) {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return unreadable(tree, name, err)
		}
		if err := size.admit(name, info); err != nil {
			return refuse(tree.Dir, "%v", err)
		}
		switch {
		case inWorldFolder(name):
			// Whether the group and others may write is a matter of the author's umask.
			members = append(members, member{name: name, mode: info.Mode().Type() | info.Mode().Perm()&^0o022})
		case !entry.IsDir():
			members = append(members, member{name: name, mode: 0o644})
		}
		return nil
	})
	return members, err
}

func inWorldFolder(name string) bool { return strings.HasPrefix(name, load.FoldersDir+"/") }

// belongs reports whether a path is part of a pack: what the compiler reads, and the notices that go with it.
func belongs(name string, entry fs.DirEntry) bool {
	top, _, nested := strings.Cut(name, "/")
	switch {
	case inWorldFolder(name):
		return entry.Name() != ".git"
	case strings.HasPrefix(entry.Name(), "."):
		return false
	case top == "seeds" || top == "worlds":
		return !nested || !entry.Type().IsRegular() || load.IsData(name)
	case top == "templates" || top == load.FoldersDir:
		return true
	case name == SuiteFile || name == lock.Name:
		return true
	default:
		notices := []string{"LICENSE", "LICENCE", "COPYING", "NOTICE", "README"}
		return !entry.IsDir() && slices.Contains(notices, strings.ToUpper(load.Stem(name)))
	}
}

// content returns a file as a pack holds it: a source the same however it was saved, and a lock with only its pins.
func content(tree load.Tree, name string) ([]byte, error) {
	data, err := fs.ReadFile(tree.FS, name)
	switch {
	case err != nil:
		return nil, unreadable(tree, name, err)
	case inWorldFolder(name):
		return data, nil
	case name == lock.Name:
		locked, err := lock.Parse(tree.Name(name), data)
		if err != nil {
			return nil, err
		}
		return locked.PinsOnly(), nil
	default:
		return asText(data), nil
	}
}

// asText returns a text without its byte-order mark and carriage returns. It keeps anything else as it is,
// and so too a text that a second pass would change again, since a pack's file must read back with its digest.
func asText(data []byte) []byte {
	once, err := text.Source(data)
	if err != nil || !utf8.Valid(once) {
		return data
	}
	if twice, err := text.Source(once); err != nil || !bytes.Equal(once, twice) {
		return data
	}
	return once
}

func unreadable(tree load.Tree, name string, cause error) error {
	if inner, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = inner.Err
	}
	return refuse(tree.Dir, "cannot read %q in the pack: %v", name, cause)
}

// tally counts a pack's entries against the limits.
type tally struct {
	entries int
	bytes   int64
}

// admit counts an entry, and says why a pack cannot have it.
func (t *tally) admit(name string, info fs.FileInfo) error {
	t.entries++
	shown := text.Clip(name, 120)
	switch {
	case !fs.ValidPath(name) || name != path.Clean(name) || name == ".":
		return fmt.Errorf("the name %q is not a plain path inside the pack", shown)
	case strings.ContainsRune(name, '\\') || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the name %q has a backslash or a control character", shown)
	case len(name) > MaxNameBytes || strings.Count(name, "/") > 2*load.MaxFolderDepth:
		return fmt.Errorf("the name %q is over the limit of %d bytes and %d parts", shown, MaxNameBytes, 2*load.MaxFolderDepth)
	case info.Mode().Type() == fs.ModeSymlink:
		return fmt.Errorf("%q is a link, and a pack holds only files and folders", shown)
	case info.Mode().Type()&^fs.ModeDir != 0:
		return fmt.Errorf("%q is a device, a pipe or a socket, and a pack holds only files and folders", shown)
	case t.entries > MaxEntries:
		return fmt.Errorf("the pack is over the limit of %d files and folders", MaxEntries)
	case info.IsDir():
		return nil
	case info.Size() < 0 || info.Size() > MaxBytes-t.bytes:
		return fmt.Errorf("the pack is over the limit of %d MiB, at %q", MaxBytes>>20, shown)
	}
	t.bytes += info.Size()
	return nil
}
