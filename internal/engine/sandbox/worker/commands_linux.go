package worker

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// commandFolders are where the system keeps its programs.
func commandFolders() []string { return strings.Split(systemPath, ":") }

// stagedFolder returns where the worker keeps a folder of the system.
func stagedFolder(dir string) string { return systemDir + dir }

// prepareCommands makes, under dir, a view of each folder of programs in which
// some names are links. It returns the views by the folder that each is to cover.
func prepareCommands(dir string, links map[string]string, self string) (map[string]string, error) {
	if len(links) == 0 {
		return nil, nil
	}
	if err := unix.Mkdir(dir, 0o755); err != nil {
		return nil, err
	}
	views := map[string]string{}
	for i, folder := range commandFolders() {
		system, err := os.Stat(stagedFolder(folder))
		if err != nil {
			continue
		}
		tree := newFolder(0o755)
		for name, target := range links {
			if err := tree.add(sandbox.File{Path: name, Mode: fs.ModeSymlink, Data: []byte(target)}); err != nil {
				return nil, err
			}
		}
		// An overlay would not show the mount that hides redcase itself.
		if home, err := os.Stat(stagedFolder(path.Dir(self))); err == nil && os.SameFile(home, system) {
			if err := tree.add(sandbox.File{Path: path.Base(self), Mode: 0o644}); err != nil {
				return nil, err
			}
		}
		top, view := fmt.Sprintf("%s/links%d", dir, i), fmt.Sprintf("%s/view%d", dir, i)
		if err := tree.create(top); err != nil {
			return nil, err
		}
		if err := unix.Mkdir(view, 0o755); err != nil {
			return nil, err
		}
		// The kernel refuses a folder in which the host has mounted something. That one stays as it is.
		options := "userxattr,lowerdir=" + top + ":" + stagedFolder(folder)
		if unix.Mount("overlay", view, "overlay", unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV, options) == nil {
			views[folder] = view
		}
	}
	return views, nil
}
