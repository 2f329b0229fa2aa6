package compiler

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
)

// Fingerprint returns a text that changes when the sources in a suite's folder do. It reads none of them.
func Fingerprint(dir string) string {
	root, tree, err := openRoot(dir)
	if err != nil {
		return err.Error()
	}
	defer root.Close()
	names, sum := []string{SuiteFile}, sha256.New()
	for _, folder := range []string{"seeds", "worlds", "templates"} {
		paths, problems := tree.List(folder)
		names = append(names, paths...)
		fmt.Fprintln(sum, problems)
	}
	note := func(name string, info fs.FileInfo) {
		fmt.Fprintln(sum, name, info.Size(), info.ModTime().UnixNano(), info.Mode())
	}
	for _, name := range names {
		if info, err := fs.Stat(tree.FS, name); err == nil {
			note(name, info)
		}
	}
	fmt.Fprintln(sum, tree.StatFolders(note))
	return string(sum.Sum(nil))
}
