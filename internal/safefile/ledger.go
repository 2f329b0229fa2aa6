package safefile

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/schema"
)

// ledgerName is the file in which a generated folder lists its content, so
// that a later run can tell its own files from a user's additions and edits.
const ledgerName = ".redcase-output"

const ledgerVersion = 1

type ledger struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"`
}

// written is a file that the ledger will vouch for.
type written struct {
	name string
	sum  [sha256.Size]byte
}

// writeLedger streams a [ledger], which can list a million files.
func writeLedger(w io.Writer, files []written) error {
	slices.SortFunc(files, func(a, b written) int { return strings.Compare(a.name, b.name) })
	out, comma := bufio.NewWriterSize(w, 1<<16), ""
	fmt.Fprintf(out, `{"version":%d,"files":{`, ledgerVersion)
	for _, file := range files {
		name, _ := json.Marshal(file.name) // Any string encodes.
		fmt.Fprintf(out, `%s%s:"%x"`, comma, name, file.sum)
		comma = ","
	}
	fmt.Fprint(out, "}}")
	return out.Flush()
}

// CheckOurs refuses a folder that holds a file which its ledger does not list, or which was saved
// since. It spares work that would be refused in the end: every byte is compared before anything is replaced.
func CheckOurs(dir string) error { return checkOurs(dir, false) }

// diskWorkers is how many files are worked on at once where most of the time goes in waiting for the disk.
const diskWorkers = 16

func checkOurs(dir string, everyByte bool) error {
	info, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return Refuse(dir, "it is not a folder")
	}
	files := os.DirFS(dir)
	var known ledger
	if data, err := fs.ReadFile(files, ledgerName); err == nil && schema.Decode(data, &known) != nil {
		return Refuse(dir, "%s is damaged", ledgerName)
	}
	if known.Version > ledgerVersion {
		return Refuse(dir, "a newer redcase wrote it")
	}
	listed := func(_ context.Context, visit func(string) error) error {
		return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err == nil && entry.IsDir() && IsPartial(name):
				return fs.SkipDir
			case err != nil || entry.IsDir() || name == ledgerName:
				return err
			case known.Files[name] == "" || !entry.Type().IsRegular():
				return Refuse(dir, "redcase cannot make %s again", name)
			}
			return visit(name)
		})
	}
	finished, ledgerErr := fs.Stat(files, ledgerName)
	untouched := func(name string) bool {
		info, err := fs.Stat(files, name)
		return err == nil && ledgerErr == nil && !info.ModTime().After(finished.ModTime())
	}
	return ordered.Each(context.Background(), diskWorkers, listed, func(name string) error {
		if !everyByte && untouched(name) {
			return nil
		}
		sum, err := sumOf(files, name)
		if err == nil && sum != known.Files[name] {
			return Refuse(dir, "%s was edited", name)
		}
		return err
	})
}

func sumOf(files fs.FS, name string) (string, error) {
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	// Most files are small, and a file left to copy itself takes a large buffer.
	_, err = io.CopyBuffer(sum, struct{ io.Reader }{file}, make([]byte, 8<<10))
	return hex.EncodeToString(sum.Sum(nil)), err
}
