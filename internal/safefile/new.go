package safefile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/redcase/redcase/schema/diag"
)

// WriteNew writes a file that the user may go on to edit, making its folder.
// One that is already there is left alone, and is a fault if it differs.
func WriteNew(path string, data []byte) error {
	return CopyNew(path, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
}

// CopyNew is [WriteNew] for content that may be too large to hold in memory.
func CopyNew(path string, content *io.SectionReader) error {
	if _, name := filepath.Split(path); name == "" {
		return diag.Usagef("%q names a folder; give a file's name", path)
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return Write(path, func(w io.Writer) error {
			_, err := io.Copy(w, content)
			return err
		})
	} else if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() == content.Size() {
		if same, err := holds(path, content); err != nil || same {
			return err
		}
	}
	return Refuse(path, "it holds something else")
}

// holds reports whether the file at path has just this content.
func holds(path string, content io.Reader) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	found, wanted := sha256.New(), sha256.New()
	if _, err := io.Copy(found, file); err != nil {
		return false, err
	}
	if _, err := io.Copy(wanted, content); err != nil {
		return false, err
	}
	return bytes.Equal(found.Sum(nil), wanted.Sum(nil)), nil
}
