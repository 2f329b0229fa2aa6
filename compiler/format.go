package compiler

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema/diag"
)

func formattable(name string) bool {
	return slices.Contains([]string{".cue", ".jsonnet", ".libsonnet"}, load.Ext(name))
}

// format runs in an evaluator, because a parser too can be made to overflow its stack.
func format(file load.File) ([]byte, diag.Problems) {
	if load.Ext(file.Path) == ".cue" {
		return load.Format(file)
	}
	return expand.Format(file)
}

// Format lays out the CUE and Jsonnet at the given paths, which are files or
// folders. It passes changed each file whose layout differs, with its new
// content, and returns how many it read. Line endings are no difference.
func Format(ctx context.Context, paths []string, changed func(name string, data []byte) error) (int, error) {
	c := (&Source{}).begin(ctx)
	defer c.pool.close()
	var entries []entry
	for _, name := range paths {
		entries = append(entries, c.listFormattable(name)...)
	}
	evaluate := func(e entry) (*reply, error) { return c.evaluate(opFormat, e) }
	err := inOrder(c.pool, entries, evaluate, func(e entry, got *reply) error {
		c.problems.Add(got.Problems...)
		file, err := e.tree.Read(e.path)
		if err == nil && got.Problems == nil && !bytes.Equal(file.Data, got.Formatted) {
			return changed(file.Name, got.Formatted)
		}
		return nil
	})
	return len(entries), cmp.Or(err, c.problems.Err())
}

func (c *compilation) listFormattable(name string) (entries []entry) {
	dir, paths := name, []string(nil)
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		if !formattable(name) {
			c.problems.Add(diag.Faultf(name, "unreadable",
				"only .cue, .jsonnet and .libsonnet files can be formatted"))
			return nil
		}
		dir, paths = filepath.Dir(name), []string{filepath.Base(name)}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		c.problems.Add(diag.Faultf(name, "unreadable", "cannot read this: %v", errors.Unwrap(err)))
		return nil
	}
	tree := load.Tree{FS: root.FS(), Dir: dir}
	// A pack that is kept inside the suite is pinned as it is.
	var packs []string
	if paths == nil {
		packs = packsInside(dir)
		var problems diag.Problems
		paths, problems = tree.List(".")
		// Whatever else lies in the folder is not ours to complain of.
		c.problems.Add(slices.DeleteFunc(problems, func(p diag.Problem) bool {
			return !formattable(p.File) || inWorldFolder(p.File)
		})...)
	}
	for _, path := range paths {
		inPack := slices.ContainsFunc(packs, func(folder string) bool { return strings.HasPrefix(path, folder+"/") })
		if formattable(path) && !inWorldFolder(tree.Name(path)) && !inPack {
			entries = append(entries, entry{tree: tree, path: path})
		}
	}
	return entries
}

// packsInside returns the folders of the packs that a suite keeps under its own, as paths from there.
func packsInside(dir string) (inside []string) {
	root, _ := filepath.Abs(dir) // It fails only with no working folder, and then nothing can be read.
	for _, folder := range localPacks(root) {
		if path, err := filepath.Rel(root, folder); err == nil && filepath.IsLocal(path) {
			inside = append(inside, filepath.ToSlash(path))
		}
	}
	return inside
}

// inWorldFolder reports whether a file is among those that a suite's worlds take byte for byte.
func inWorldFolder(name string) bool {
	name, _ = filepath.Abs(name) // It fails only with no working folder, and then nothing can be read.
	for dir := filepath.Dir(name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) != load.FoldersDir {
			continue
		}
		// The built-in sources have no suite.cue beside their folders.
		for _, sibling := range []string{SuiteFile, "seeds"} {
			if _, err := os.Lstat(filepath.Join(filepath.Dir(dir), sibling)); err == nil {
				return true
			}
		}
	}
	return false
}
