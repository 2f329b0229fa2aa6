package safefile

import (
	"errors"
	"io/fs"
	"os"

	"github.com/redcase/redcase/schema/diag"
)

// Read returns the content of a file that a user named. One that is missing,
// special or larger than limit bytes is a fault in the input.
func Read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, diag.Faultf(path, "missing-file", "there is no such file")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, diag.Faultf(path, "not-a-file", "this is not a regular file")
	case info.Size() > limit:
		return nil, diag.Faultf(path, "too-large", "the file is over the limit of %d MiB", limit>>20)
	}
	return os.ReadFile(path)
}
