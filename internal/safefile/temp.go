package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// TempDir makes a folder for temporary files, which the caller removes.
func TempDir(prefix string) (string, error) {
	dir, err := os.MkdirTemp("", prefix)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fmt.Errorf("cannot write temporary files in %s: %w; make that folder, or set TMPDIR to another",
			os.TempDir(), failed.Err)
	}
	return dir, err
}
