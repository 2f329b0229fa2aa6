package safefile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
)

// Replaceable refuses a path that holds anything but an empty file, or one
// with the signature in its first bytes. what names such a file.
func Replaceable(path, signature, what string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !signed(path, signature)) {
		return Refuse(path, "it is not %s", what)
	}
	return err
}

func signed(path, signature string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 128))
	return bytes.Contains(head, []byte(signature))
}
