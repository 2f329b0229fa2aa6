package pack

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/internal/safefile"
)

// Why the cache cannot give a pack.
var (
	ErrNotCached = errors.New("has not been fetched")
	ErrDamaged   = errors.New("is damaged in the cache")
)

// CacheDir returns the folder of fetched packs. Nothing in it expires, since compiling could not fetch it again.
func CacheDir() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "redcase", "packs"), err
}

func cachePath(digest string) (string, error) {
	dir, err := CacheDir()
	return filepath.Join(dir, strings.TrimPrefix(digest, "sha256:")+".zip"), err
}

// Cached returns the fetched pack that has a digest, which must be well formed.
func Cached(digest string) (*Pack, error) {
	name, err := cachePath(digest)
	if err != nil {
		return nil, ErrNotCached
	}
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotCached
	}
	p, err := Open(name)
	if err != nil || p.Digest != digest {
		return nil, ErrDamaged
	}
	return p, nil
}

// Cache keeps the pack for [Cached].
func (p *Pack) Cache() error {
	name, err := cachePath(p.Digest)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return safefile.WriteBytes(name, p.Bytes)
}
