package service

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strconv"

	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/schema"
)

// BoxFile returns one of a world's files as a box takes it.
func BoxFile(name string, f schema.File) (file sandbox.File, err error) {
	file = sandbox.File{Path: path.Clean(name), Mode: 0o644}
	switch {
	case f.Link != "":
		file.Mode, file.Data = fs.ModeSymlink|0o777, []byte(f.Link)
		return file, nil
	case f.Dir:
		file.Mode = fs.ModeDir | 0o755
	case f.JSON != nil:
		file.Data, err = schema.Indented(f.JSON)
		file.Data = append(file.Data, '\n')
	case f.Base64 != "":
		if file.Data, err = base64.StdEncoding.DecodeString(f.Base64); err != nil {
			err = fmt.Errorf("the content is not base64: %w", err)
		}
	default:
		file.Data = []byte(f.Text)
	}
	if err != nil || f.Mode == "" {
		return file, err
	}
	bits, err := strconv.ParseUint(f.Mode, 8, 12)
	file.Mode = file.Mode.Type() | fs.FileMode(bits).Perm()
	specialBits := map[uint64]fs.FileMode{0o1000: fs.ModeSticky, 0o2000: fs.ModeSetgid, 0o4000: fs.ModeSetuid}
	for bit, mode := range specialBits {
		if bits&bit != 0 {
			file.Mode |= mode
		}
	}
	return file, err
}

// InstalledFiles returns the files of a world's installed packages.
func InstalledFiles(w *schema.World) map[string]schema.File {
	files := map[string]schema.File{}
	for _, name := range sorted(w.Packages) {
		if p := w.Packages[name]; p.Installed {
			maps.Copy(files, PackageFiles(p))
		}
	}
	return files
}

// StartFiles returns the files that a world starts with: its own, over those of its
// installed packages. Callers must not change them.
func StartFiles(w *schema.World) map[string]schema.File {
	files := InstalledFiles(w)
	if len(files) == 0 {
		return w.Files
	}
	maps.Copy(files, w.Files)
	return files
}

// BoxFiles returns files as a box takes them.
func BoxFiles(named map[string]schema.File) ([]sandbox.File, error) {
	files := make([]sandbox.File, 0, len(named))
	for _, name := range sorted(named) {
		file, err := BoxFile(name, named[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files = append(files, file)
	}
	return files, nil
}
