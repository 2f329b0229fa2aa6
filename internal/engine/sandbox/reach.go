package sandbox

import (
	"iter"
	"path"
)

// Reach is all that a box's commands, probes and file calls can have learnt about its files, or done to them.
// Its paths have no link on the way, and need not exist.
type Reach struct {
	// Named has each path that was looked up, with those on the way to it.
	Named map[string]bool
	// Whole has those that were listed, moved or removed.
	Whole map[string]bool
}

// Covers reports whether the commands might have done otherwise if a path had been different, or had come or gone.
// It leaves aside what a file system says of itself: inode numbers, free room, and a folder's size and count of links.
func (r *Reach) Covers(name string) bool {
	for folder := name; !r.Whole[folder]; folder = path.Dir(folder) {
		if len(folder) <= 1 {
			return r.Named[name]
		}
	}
	return true
}

// MadeFolders returns the folders that a box has only for the sake of some files. Their absence is something that a command
// can learn. there reports whether the layers below have a folder.
func MadeFolders(files iter.Seq[string], there func(folder string) bool) (made []string) {
	known := map[string]bool{"/": true, Workdir: true, Home: true, "/tmp": true}
	for name := range files {
		for folder := path.Dir(path.Clean("/" + name)); !known[folder] && !there(folder); folder = path.Dir(folder) {
			known[folder], made = true, append(made, folder)
		}
	}
	return made
}
