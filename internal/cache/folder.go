package cache

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/redcase/redcase/internal/safefile"
)

// folderLife is how long a folder outlasts its last use.
const folderLife = 5 * 24 * time.Hour

// Folder returns the path of the folder that key names, for any build of redcase. If there is none yet,
// one caller fills it while the others, in any process, wait. It appears whole or not at all, and must not be changed.
func Folder(key string, fill func(dir string) error) (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	base = filepath.Join(base, "redcase", "folders")
	entry := filepath.Join(base, fmt.Sprintf("%.16x", sha256.Sum256([]byte(key))))
	if err := os.MkdirAll(entry, 0o700); err != nil {
		return "", err
	}
	defer safefile.TakeTurn(entry)()
	// The entry's date is that of its last use.
	_ = os.Chtimes(entry, time.Time{}, time.Now())
	dir := filepath.Join(entry, "files")
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	trimFolders(base)
	return dir, safefile.CreateWith(dir, fill)
}

func trimFolders(base string) {
	entries, _ := os.ReadDir(base)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > folderLife {
			_ = os.RemoveAll(filepath.Join(base, entry.Name()))
		}
	}
}
