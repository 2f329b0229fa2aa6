package load

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/schema"
)

// FoldersDir is where a suite keeps the folders that worlds take. Nothing in it is read as a source.
const FoldersDir = "files"

// Limits on one folder. The first two also hold for all the folders of one seed case together.
const (
	MaxFolderEntries = 20_000
	MaxFolderBytes   = 64 << 20
	MaxFolderDepth   = 64
)

// FolderRef names a folder among one owner's files.
type FolderRef struct {
	Path  string
	Owner Owner
}

// Folder is a folder as the evaluators get it.
type Folder struct {
	FolderRef
	// Digest changes with Files.
	Digest string
	// Files are keyed by their path in the folder.
	Files map[string]schema.File `json:",omitempty"`
	Bytes int64
	// Fault says why the folder cannot be taken.
	Fault *Fault `json:",omitempty"`
}

// folderFault is a [Fault] on its way out of a walk.
type folderFault struct{ Fault }

func (f folderFault) Error() string { return f.Text }

func refuseFolder(hint, format string, args ...any) error {
	return folderFault{Fault{Rule: "folder", Text: fmt.Sprintf(format, args...), Hint: hint}}
}

// ReadFolder returns a folder with every byte as it is. No link is followed.
func (t Tree) ReadFolder(ref FolderRef) *Folder {
	folder := &Folder{FolderRef: ref}
	err := t.fill(folder)
	if err == nil {
		data, _ := schema.Canonical(folder.Files) // They hold only strings.
		folder.Digest = schema.Digest(data)
		return folder
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot read %s: %w", failed.Path, failed.Err)
	}
	fault, ok := errors.AsType[folderFault](err)
	if !ok {
		fault.Fault = Fault{Rule: "folder", Text: err.Error()}
	}
	return &Folder{FolderRef: ref, Fault: &fault.Fault}
}

func (t Tree) fill(folder *Folder) error {
	root := path.Clean(folder.Path)
	if err := t.checkFolderPath(folder.Path); err != nil {
		return err
	}
	// All is listed first, so that a folder past a limit is refused before any of it is read.
	entries, err := t.listFolder(root)
	if err != nil {
		return err
	}
	occupied := map[string]bool{}
	for _, e := range entries {
		occupied[path.Dir(e.path)] = true
	}
	folder.Files = map[string]schema.File{}
	if len(entries) == 0 {
		folder.Files["."] = schema.File{Dir: true}
	}
	for _, e := range entries {
		file, err := t.readEntry(root, e)
		if err != nil {
			return err
		}
		implied := file.Dir && file.Mode == "" && occupied[e.path]
		if !implied {
			folder.Files[strings.TrimPrefix(e.path, root+"/")] = file
		}
		folder.Bytes += e.size
	}
	return nil
}

func (t Tree) checkFolderPath(name string) error {
	const example = `name it from the suite's own folder, as in "` + FoldersDir + `/app"`
	clean := path.Clean(name)
	switch {
	case path.IsAbs(name) || strings.Contains("/"+name+"/", "/../"):
		return refuseFolder(example, "%q is absolute or has \"..\", so it could lead out of the suite", name)
	case strings.Contains(name, `\`):
		return refuseFolder("separate its parts with /", "%q has a backslash", name)
	case !strings.HasPrefix(clean+"/", FoldersDir+"/"):
		return refuseFolder("move it there, and "+example,
			"%q is not under %s/, where nothing is taken for a source", name, FoldersDir)
	}
	dir := ""
	for part := range strings.SplitSeq(clean, "/") {
		dir = path.Join(dir, part)
		info, err := fs.Lstat(t.FS, dir)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return refuseFolder(example, "the suite has no folder %s", clean)
		case err != nil:
			return err
		case info.Mode().Type() == fs.ModeSymlink:
			return refuseFolder("copy what it leads to into the suite", "%s is a link, and no folder of the suite", dir)
		case !info.IsDir():
			return refuseFolder("name the folder that holds it", "%s is not a folder", dir)
		}
	}
	return nil
}

type folderEntry struct {
	path string
	mode fs.FileMode
	size int64
}

// walkFolder visits all that is under root, but for git's own folders. Those
// differ from clone to clone, and can hold the author's remotes and credentials.
func (t Tree) walkFolder(root string, visit func(name string, info fs.FileInfo) error) error {
	return fs.WalkDir(t.FS, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == root:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.Name() == ".git":
			return nil
		case !utf8.ValidString(name):
			return refuseFolder("rename it", "the name %q is not UTF-8", name)
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return visit(name, info)
	})
}

func (t Tree) listFolder(root string) (entries []folderEntry, err error) {
	const hint = "leave out what the task does not need, such as build output and installed packages"
	var total int64
	err = t.walkFolder(root, func(name string, info fs.FileInfo) error {
		e := folderEntry{path: name, mode: info.Mode()}
		if e.mode.IsRegular() {
			e.size = info.Size()
		}
		entries = append(entries, e)
		total += e.size
		switch {
		case e.mode.Type()&^(fs.ModeDir|fs.ModeSymlink) != 0:
			return refuseFolder("a world takes only files, folders and links", "%s is a device, a pipe or a socket", name)
		case len(entries) > MaxFolderEntries:
			return refuseFolder(hint, "%s is over the limit of %d files and folders", root, MaxFolderEntries)
		case total > MaxFolderBytes:
			return refuseFolder(hint, "%s is over the limit of %d MiB, at %s", root, MaxFolderBytes>>20, name)
		case strings.Count(name[len(root):], "/") > MaxFolderDepth:
			return refuseFolder("", "%s is nested over the limit of %d deep, at %s", root, MaxFolderDepth, name)
		}
		return nil
	})
	return entries, err
}

func (t Tree) readEntry(root string, e folderEntry) (file schema.File, err error) {
	switch e.mode.Type() {
	case fs.ModeSymlink:
		return t.readLink(root, e.path)
	case fs.ModeDir:
		file.Dir = true
	default:
		data, err := fs.ReadFile(t.FS, e.path)
		if err != nil {
			return file, err
		}
		if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
			file.Text = string(data)
		} else {
			file.Base64 = base64.StdEncoding.EncodeToString(data)
		}
	}
	// Whether the group and others may write is a matter of the author's umask.
	mode := fmt.Sprintf("%04o", e.mode.Perm()&^0o022)
	if !t.Embedded && mode != file.Permissions() {
		file.Mode = mode
	}
	return file, nil
}

func (t Tree) readLink(root, name string) (schema.File, error) {
	target, err := fs.ReadLink(t.FS, name)
	if err != nil {
		return schema.File{}, err
	}
	target = filepath.ToSlash(target)
	// The folder gets another name in the box, so a link may not even leave it to come back.
	leadsTo := path.Join(path.Dir(strings.TrimPrefix(name, root+"/")), target)
	if path.IsAbs(target) || !fs.ValidPath(leadsTo) {
		return schema.File{}, refuseFolder("copy what it leads to into the folder, or write the link under files, for the box",
			"the link %s leads out of %s, to %s", name, root, target)
	}
	return schema.File{Link: target}, nil
}

// StatFolders passes visit all that worlds could take. It gives up on a tree that is far past the limits.
func (t Tree) StatFolders(visit func(name string, info fs.FileInfo)) error {
	count := 0
	return t.walkFolder(FoldersDir, func(name string, info fs.FileInfo) error {
		visit(name, info)
		count++
		switch {
		case count > 10*MaxFolderEntries:
			return fs.SkipAll
		case info.IsDir() && strings.Count(name, "/") > 2*MaxFolderDepth:
			return fs.SkipDir
		}
		return nil
	})
}
