package registry

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/opencontainers/go-digest"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema/diag"
)

// cache is the folder of what was pulled: manifests and files by their digests, and what each tag last named.
// Nothing in it expires, since it may be all that a machine has. Processes can share it, as each write is a rename.
type cache string

func openCache() (cache, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder to pull into: %w", err)
	}
	return cache(filepath.Join(dir, "redcase", "oci")), nil
}

func (c cache) blob(d digest.Digest) string { return filepath.Join(string(c), "sha256", d.Encoded()) }

// tagFile is named by a hash, as tags differ by case and hosts have colons.
func (c cache) tagFile(ref Reference) string {
	return filepath.Join(string(c), "tags", digest.FromString(ref.String()).Encoded())
}

// has reports whether a blob is there. One that has changed is removed, and is a fault of ref.
func (c cache) has(ref Reference, d digest.Digest) (bool, error) {
	path := c.blob(d)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	found, err := digest.FromReader(file)
	file.Close()
	if err != nil || found == d {
		return err == nil, err
	}
	problem := diag.Faultf(ref.String(), "wrong-digest",
		"its copy in the cache does not match its digest, so it is damaged or was tampered with: %s", path)
	problem.Hint = "the copy has been removed; run this again where the registry can be reached"
	if os.Remove(path) != nil {
		problem.Hint = "remove the copy, and run this again where the registry can be reached"
	}
	return false, problem
}

// lastPulled returns the digest that a tag named when it was last pulled, or "".
func (c cache) lastPulled(ref Reference) digest.Digest {
	data, _ := os.ReadFile(c.tagFile(ref))
	if d := digest.Digest(data); isSHA256(d) {
		return d
	}
	return ""
}

func (c cache) write(path string, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("cannot write to the cache: %w", err)
	}
	return safefile.Write(path, fill)
}

func (c cache) writeBytes(path string, data []byte) error {
	return c.write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
