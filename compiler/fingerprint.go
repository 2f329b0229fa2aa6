package compiler

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"

	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/compiler/pack"
)

// Fingerprinter tells when the sources of the suite in Dir change, or its packs.
type Fingerprinter struct {
	Dir string
	// packs are the paths of the packs on this machine, as of the fingerprint last.
	packs []string
	last  string
}

// Fingerprint returns a text that changes when they do. Unless they have, it reads none of them.
func (f *Fingerprinter) Fingerprint() string {
	if f.current() != f.last {
		f.packs = localPacks(f.Dir)
		f.last = f.current()
	}
	return f.last
}

func (f *Fingerprinter) current() string {
	whole := fingerprintSuite(f.Dir)
	for _, path := range f.packs {
		whole += fingerprintFile(path) + fingerprintSuite(path)
	}
	// Fetching a pack that the lock pins already changes only the cache.
	if dir, err := pack.CacheDir(); err == nil {
		whole += fingerprintFile(dir)
	}
	return whole
}

func fingerprintFile(name string) string {
	info, err := os.Stat(name)
	if err != nil {
		return ""
	}
	return stamp(name, info)
}

func stamp(name string, info fs.FileInfo) string {
	return fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano(), info.Mode())
}

func fingerprintSuite(dir string) string {
	root, tree, err := openRoot(dir)
	if err != nil {
		return err.Error()
	}
	defer root.Close()
	names, sum := []string{SuiteFile, lock.Name}, sha256.New()
	for _, folder := range []string{"seeds", "worlds", "templates"} {
		paths, problems := tree.List(folder)
		names = append(names, paths...)
		fmt.Fprintln(sum, problems)
	}
	note := func(name string, info fs.FileInfo) { fmt.Fprint(sum, stamp(name, info)) }
	for _, name := range names {
		if info, err := fs.Stat(tree.FS, name); err == nil {
			note(name, info)
		}
	}
	fmt.Fprintln(sum, tree.StatFolders(note))
	return string(sum.Sum(nil))
}
