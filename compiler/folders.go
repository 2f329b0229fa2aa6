package compiler

import (
	"fmt"
	"sync"

	"github.com/redcase/redcase/compiler/load"
)

// maxKeptFolderBytes caps the folders that a compilation keeps for later seed cases.
const maxKeptFolderBytes = 2 * load.MaxFolderBytes

// folderReader reads each folder once, however many seed cases take it. It is safe for concurrent use.
type folderReader struct {
	mu    sync.Mutex
	kept  map[load.FolderRef]*load.Folder
	bytes int64
}

// read returns the folders of one seed case. Past the limits on them together, the rest are faults.
func (r *folderReader) read(treeOf func(load.Owner) load.Tree, refs []load.FolderRef) (folders []*load.Folder) {
	var bytes int64
	entries := 0
	within := func() bool { return bytes <= load.MaxFolderBytes && entries <= load.MaxFolderEntries }
	for _, ref := range refs {
		var folder *load.Folder
		if within() {
			folder = r.readOne(treeOf(ref.Owner), ref)
			bytes += folder.Bytes
			entries += len(folder.Files)
		}
		if !within() {
			text := fmt.Sprintf("with %s, a seed case's folders are over the limit of %d MiB and %d files",
				ref.Path, load.MaxFolderBytes>>20, load.MaxFolderEntries)
			folder = &load.Folder{FolderRef: ref, Fault: &load.Fault{Text: text}}
		}
		folders = append(folders, folder)
	}
	return folders
}

func (r *folderReader) readOne(tree load.Tree, ref load.FolderRef) *load.Folder {
	r.mu.Lock()
	defer r.mu.Unlock()
	if folder := r.kept[ref]; folder != nil {
		return folder
	}
	folder := tree.ReadFolder(ref)
	if r.kept == nil || r.bytes+folder.Bytes > maxKeptFolderBytes {
		r.kept, r.bytes = map[load.FolderRef]*load.Folder{}, 0
	}
	r.kept[ref] = folder
	r.bytes += folder.Bytes
	return folder
}

// withoutKnown returns folders with no files in those that an evaluator still has from its last request.
func (c *child) withoutKnown(folders []*load.Folder) (sent []*load.Folder) {
	if folders == nil {
		return nil
	}
	known := c.folders
	c.folders = map[string]bool{}
	for _, folder := range folders {
		c.folders[folder.Digest] = true
		brief := *folder
		if known[folder.Digest] {
			brief.Files = nil
		}
		sent = append(sent, &brief)
	}
	return sent
}

// receiveFolders is the evaluator's side of [child.withoutKnown].
func (e *evaluator) receiveFolders(folders []*load.Folder) {
	if folders == nil {
		return
	}
	known := e.folders
	e.folders = map[string]*load.Folder{}
	for _, folder := range folders {
		if earlier := known[folder.Digest]; earlier != nil {
			folder.Files = earlier.Files
		}
		e.folders[folder.Digest] = folder
	}
}
