package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/redcase/redcase/compiler/load"
)

// headerMark begins each entry of a zip's directory.
const headerMark = "PK\x01\x02"

// Parse reads a pack's file, which anyone may have made. name is what messages call it.
func Parse(name string, data []byte) (*Pack, error) {
	// The directory is read into memory whole. Zips among a world's files have such marks too, hence the margin.
	if len(data) > MaxFileBytes || bytes.Count(data, []byte(headerMark)) > 10*MaxEntries {
		return nil, refuse(name, "the pack is over the limit of %d MiB and %d files", MaxBytes>>20, MaxEntries)
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, refuse(name, "this is not a pack: %v", err)
	}
	// Stated sizes can be trusted, as the reader fails on a file that is longer than it says.
	var size tally
	seen, folders := map[string]bool{}, map[string]bool{}
	for _, file := range reader.File {
		entry := strings.TrimSuffix(file.Name, "/")
		if err := size.admit(entry, file.FileInfo()); err != nil {
			return nil, refuse(name, "%v", err)
		}
		if file.Mode().IsDir() && entry == file.Name {
			return nil, refuse(name, "%q is both a file and a folder", entry)
		}
		if seen[entry] {
			return nil, refuse(name, "the pack holds %q twice", entry)
		}
		seen[entry] = true
		// A name implies its folders, whether or not they are listed.
		for dir := path.Dir(entry); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
		if len(folders) > MaxEntries {
			return nil, refuse(name, "the pack is over the limit of %d files and folders", MaxEntries)
		}
	}
	return read(load.Tree{FS: newZipFS(reader), Dir: name})
}
