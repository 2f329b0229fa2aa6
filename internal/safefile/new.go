package safefile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteNew writes a file that the user may go on to edit, making its folder.
// One that is already there is left alone, and is a fault if it differs.
func WriteNew(path string, data []byte) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return WriteBytes(path, data)
	} else if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() == int64(len(data)) {
		if old, err := os.ReadFile(path); err != nil || bytes.Equal(old, data) {
			return err
		}
	}
	return Refuse(path, "it holds something else")
}
