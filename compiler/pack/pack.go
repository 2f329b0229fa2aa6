// Package pack reads and writes a pack: the sources of a suite, as other suites take them in.
//
// Its file is a zip with no dates and no compression, so the same contents give the same bytes.
// A folder and a file are both brought to that form before anything in them is compiled.
package pack

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io/fs"
	"path"
	"slices"
)

// Limits on one pack.
const (
	MaxBytes   = 128 << 20
	MaxEntries = 50_000
	// MaxNameBytes caps a path in it.
	MaxNameBytes = 1024
	// MaxFileBytes caps its file, which has each name twice, with headers.
	MaxFileBytes = MaxBytes + 32<<20
)

// SuiteFile is the file that makes a folder a suite, and so a pack.
const SuiteFile = "suite.cue"

// Pack is a pack's contents, in memory.
type Pack struct {
	// Digest depends only on the names, modes and bytes of its files.
	Digest string
	// Bytes is its file.
	Bytes []byte
	FS    fs.FS
}

// Marked returns its file with a marker in plain bytes. Unless suite.cue spells it out, it becomes the zip's comment.
func (p *Pack) Marked(marker string) []byte {
	if bytes.Contains(p.Bytes, []byte(marker)) {
		return p.Bytes
	}
	// The file ends with the length of its comment, which is empty.
	length := binary.LittleEndian.AppendUint16(nil, uint16(len(marker)))
	return slices.Concat(p.Bytes[:len(p.Bytes)-len(length)], length, []byte(marker))
}

// member is a file or a folder of a pack.
type member struct {
	name string
	mode fs.FileMode
	data []byte
}

// assemble makes a pack of members that have been vetted.
func assemble(members []member) (*Pack, error) {
	var file bytes.Buffer
	archive, digest := zip.NewWriter(&file), sha256.New()
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Method: zip.Store}
		if m.mode.IsDir() {
			header.Name += "/"
		}
		header.SetMode(m.mode)
		out, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := out.Write(m.data); err != nil {
			return nil, err
		}
		fmt.Fprintf(digest, "%04o %x %s\x00", m.mode.Perm(), sha256.Sum256(m.data), header.Name)
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	reader, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		return nil, err
	}
	return &Pack{Digest: fmt.Sprintf("sha256:%x", digest.Sum(nil)), Bytes: file.Bytes(), FS: newZipFS(reader)}, nil
}

// zipFS lists folders with their own modes, which [zip.Reader] makes read-only.
type zipFS struct {
	*zip.Reader
	folders map[string]fs.FileInfo
}

func newZipFS(reader *zip.Reader) zipFS {
	files := zipFS{Reader: reader, folders: map[string]fs.FileInfo{}}
	for _, file := range reader.File {
		if file.Mode().IsDir() {
			files.folders[path.Clean(file.Name)] = file.FileInfo()
		}
	}
	return files
}

func (z zipFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(z.Reader, name)
	for i, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		info, listed := z.folders[path.Join(name, entry.Name())]
		if !listed {
			implied := &zip.FileHeader{Name: entry.Name() + "/"}
			implied.SetMode(fs.ModeDir | 0o755)
			info = implied.FileInfo()
		}
		entries[i] = fs.FileInfoToDirEntry(info)
	}
	return entries, err
}
