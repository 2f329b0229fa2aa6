// Package mounts holds the host's folders that a user has given names to. A
// suite knows only the names, so it can never choose what of the host a box sees.
package mounts

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Variable lists mounts as NAME=DIR, separated as the folders of PATH are.
const Variable = "REDCASE_MOUNTS"

// Caps on one folder.
const (
	MaxFiles = 200_000
	MaxBytes = 2 << 30
)

var namePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

// Parse reads entries of the form NAME=DIR.
func Parse(entries []string) (map[string]string, error) {
	dirs := map[string]string{}
	for _, entry := range entries {
		name, dir, _ := strings.Cut(entry, "=")
		if dir == "" {
			return nil, diag.Usagef("a mount is given as NAME=DIR, not as %q", entry)
		}
		if earlier, ok := dirs[name]; ok && earlier != dir {
			return nil, diag.Usagef("the mount %s is given as both %s and %s", name, earlier, dir)
		}
		dirs[name] = dir
	}
	return dirs, nil
}

// Set is the folders that were given. It looks into one only when a case names it, and is safe for concurrent use.
type Set struct{ folders map[string]*folder }

type folder struct {
	// path returns where it is, with links followed, once it has been found fit to show.
	path   func() (string, error)
	digest func() (string, error)
}

// Open returns the folders given, and those of [Variable] that have other names.
func Open(given map[string]string) (*Set, error) {
	listed := slices.DeleteFunc(filepath.SplitList(os.Getenv(Variable)), func(entry string) bool { return entry == "" })
	dirs, err := Parse(listed)
	if err != nil {
		return nil, diag.Usagef("%s: %v", Variable, err)
	}
	maps.Copy(dirs, given)
	s := &Set{folders: map[string]*folder{}}
	for _, name := range slices.Sorted(maps.Keys(dirs)) {
		if !namePattern.MatchString(name) || dirs[name] == "" {
			return nil, diag.Usagef("a mount needs a name of small letters, digits and hyphens, and a folder; not %s=%s",
				name, dirs[name])
		}
		f := &folder{}
		f.path = sync.OnceValues(func() (string, error) {
			path, err := vet(dirs[name])
			if err != nil {
				return "", diag.Usagef("the mount %s=%s cannot be used: %v", name, dirs[name], err)
			}
			return path, nil
		})
		f.digest = sync.OnceValues(func() (string, error) {
			path, err := f.path()
			if err != nil {
				return "", err
			}
			return digest(path)
		})
		s.folders[name] = f
	}
	return s, nil
}

// Resolve returns the mounts of these names, or one error that says what to pass.
func (s *Set) Resolve(names []string) ([]sandbox.Mount, error) {
	var flags []string
	for _, name := range names {
		if s.folders[name] == nil {
			flags = append(flags, "--mount "+name+"=DIR")
		}
	}
	if flags != nil {
		return nil, diag.Usagef("a case runs an MCP server from a folder that was not given; pass %s, "+
			"with the folder that holds the server, or set %s", strings.Join(flags, " "), Variable)
	}
	var mounts []sandbox.Mount
	for _, name := range names {
		source, err := s.folders[name].path()
		if err != nil {
			return nil, err
		}
		mounts = append(mounts, sandbox.Mount{Source: source, Target: schema.MountsDir + "/" + name})
	}
	return mounts, nil
}

// Names lists the folders that were given.
func (s *Set) Names() []string { return slices.Sorted(maps.Keys(s.folders)) }

// Digests returns a digest of the contents of each named folder.
func (s *Set) Digests(names []string) (map[string]string, error) {
	if _, err := s.Resolve(names); err != nil {
		return nil, err
	}
	sums := map[string]string{}
	for _, name := range names {
		sum, err := s.folders[name].digest()
		if err != nil {
			return nil, fmt.Errorf("reading the mount %s: %w", name, err)
		}
		sums[name] = sum
	}
	return sums, nil
}

// Digest returns a text that changes whenever the contents of the named folders do.
func (s *Set) Digest(names []string) (string, error) {
	sums, err := s.Digests(names)
	if err != nil {
		return "", err
	}
	var all strings.Builder
	for _, name := range names {
		fmt.Fprintln(&all, name, sums[name])
	}
	return all.String(), nil
}

// vet returns a folder's real path, unless it is too large or holds a way out of a box.
// Links are none: in a box they lead to the box's files.
func vet(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", err
	}
	var files, bytes int64
	return dir, filepath.Walk(dir, func(name string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		files++
		bytes += info.Size()
		switch {
		case name == dir && !info.IsDir():
			return fmt.Errorf("%s is not a folder", name)
		case info.Mode().Type()&^(fs.ModeDir|fs.ModeSymlink) != 0:
			// These work even where they are mounted read-only.
			return fmt.Errorf("%s is a socket, pipe or device, through which a case could reach this machine", name)
		case files > MaxFiles || bytes > MaxBytes:
			return fmt.Errorf("it holds over %d files or %d GiB; give the server's own folder", MaxFiles, MaxBytes>>30)
		}
		return nil
	})
}

func digest(dir string) (string, error) {
	sum := sha256.New()
	err := filepath.Walk(dir, func(name string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		fmt.Fprintf(sum, "%q %v\n", strings.TrimPrefix(name, dir), info.Mode())
		if info.IsDir() {
			return nil
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			target, err := os.Readlink(name)
			fmt.Fprintf(sum, "%q\n", target)
			return err
		}
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		fmt.Fprintln(sum, info.Size())
		_, err = io.Copy(sum, file)
		return err
	})
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}

// Backend is a back end whose boxes get the folders that their spec names, and no others.
type Backend struct {
	sandbox.Backend
	*Set
}

// Start implements [sandbox.Backend].
func (b Backend) Start(ctx context.Context, spec sandbox.Spec) (sandbox.Box, error) {
	named, err := b.Resolve(spec.NamedMounts)
	if err != nil {
		return nil, err
	}
	spec.Mounts = slices.Concat(spec.Mounts, named)
	return b.Backend.Start(ctx, spec)
}
