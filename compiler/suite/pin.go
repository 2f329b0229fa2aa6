package suite

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"syscall"

	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema/diag"
)

// Pin is a version that the suite's lock file has room for.
type Pin struct {
	digest string
	// path and lock are set when the lock file has to change.
	path string
	lock *lock.Lock
}

// Pin checks the suite's version against its lock file. With check, the lock must need no change.
func (s *Suite) Pin(ctx context.Context, check bool) (*Pin, error) {
	entries, err := s.Entries(ctx)
	if err != nil {
		return nil, err
	}
	pin := &Pin{digest: freeze.Digest(entries)}
	if s.Frozen != nil {
		return pin, nil
	}
	file, err := s.Source.ReadOptional(lock.Name)
	if err != nil {
		return nil, err
	}
	locked, err := lock.Parse(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	changed, err := locked.Admit(s.Meta.Version, entries)
	if changed && check {
		problem := diag.Faultf(file.Name, "lock-stale", "does not record the cases of version %s", s.Meta.Version)
		problem.Hint = "run redcase freeze -o FILE, and commit the lock file"
		return nil, problem
	}
	if changed && s.Source.Dir != "" {
		pin.path, pin.lock = filepath.Join(s.Source.Dir, lock.Name), locked
	}
	return pin, err
}

// Commit records the version, given the digest of the cases that were proved.
// It returns the lock file's path if it wrote it.
func (p *Pin) Commit(digest string) (string, error) {
	if digest != p.digest {
		return "", errors.New("the sources changed while they were being proved; freeze again")
	}
	if p.lock == nil {
		return "", nil
	}
	err := safefile.WriteBytes(p.path, p.lock.Bytes())
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		// Someone else's sources can be frozen, but their versions are not ours to record.
		return "", nil
	}
	return p.path, err
}
