// Package safefile writes outputs whole or not at all, and never over
// something that redcase did not make.
package safefile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/schema/diag"
)

// Write replaces the file at path with what fill writes, unless fill fails.
func Write(path string, fill func(io.Writer) error) (err error) {
	defer func() { err = withUsersPath(path, err) }()
	var file *os.File
	temp, done, err := begin(filepath.Dir(path), func(name string) (err error) {
		file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		return err
	})
	if err != nil {
		return err
	}
	defer done()
	defer file.Close()
	buffer := bufio.NewWriterSize(file, 1<<16)
	if err := fill(buffer); err != nil {
		return err
	}
	if err := cmp.Or(buffer.Flush(), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

// WriteBytes is [Write] for content that is already at hand.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Refuse returns the fault of an output whose place holds something that is not ours, and says why.
func Refuse(path, format string, args ...any) error {
	problem := diag.Faultf(path, "output-exists", "will not overwrite this: %s", fmt.Sprintf(format, args...))
	problem.Hint = "choose another place, or remove it yourself"
	return problem
}

// withUsersPath makes a failure to write name the path that the user gave, not the hidden one.
func withUsersPath(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && strings.Contains(failed.Path, partialSuffix) {
		return fmt.Errorf("cannot write %s: %w", path, failed.Err)
	}
	return err
}

// TakeTurn waits until no other process is between reading and rewriting a file in dir.
func TakeTurn(dir string) (done func()) {
	done, _ = hold(dir, true)
	return done
}
