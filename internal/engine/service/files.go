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

// BoxFiles returns the files that a world starts with, those of its installed packages first.
func BoxFiles(w *schema.World) ([]sandbox.File, error) {
	installed := map[string]schema.File{}
	for _, name := range sorted(w.Packages) {
		if p := w.Packages[name]; p.Installed {
			maps.Copy(installed, PackageFiles(p))
		}
	}
	maps.DeleteFunc(installed, func(name string, _ schema.File) bool {
		_, replaced := w.Files[name]
		return replaced
	})
	files := make([]sandbox.File, 0, len(installed)+len(w.Files))
	for _, named := range []map[string]schema.File{installed, w.Files} {
		for _, name := range sorted(named) {
			file, err := BoxFile(name, named[name])
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			files = append(files, file)
		}
	}
	return files, nil
}
