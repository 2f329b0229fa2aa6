// Package freeze writes and reads a release of a suite: the archive of its proved cases.
//
// An archive is a zip file. Its comment, the last bytes of the file, ends with the
// SHA-256 of all the bytes before, so no change to it goes unseen.
package freeze

import (
	"crypto/sha256"

	"github.com/redcase/redcase/schema"
)

const (
	// Format is the version of the archive format that this release writes.
	Format = 2
	// firstFormat is the version whose goals were proved on the end state alone. They are judged so, and stay in it.
	firstFormat = 1
	// HostFormat is the version of an archive's sidecar.
	HostFormat = 1
)

const (
	manifestName = "manifest.json"
	indexName    = "index.jsonl"
	sealPrefix   = "redcase sha256:"
	digestLength = len("sha256:") + 2*sha256.Size
	sealLength   = len(sealPrefix) + 2*sha256.Size
)

func casesName(goalID string) string { return "goals/" + goalID + "/cases.json" }
func proofName(goalID string) string { return "goals/" + goalID + "/proof.json" }

// Manifest describes an archive.
type Manifest struct {
	Format int          `json:"format"`
	Suite  schema.Suite `json:"suite"`
	// Digest is the suite's: see [Digester].
	Digest string `json:"digest"`
	Cases  int    `json:"cases"`
	// Members has the digest of every other file in the archive, uncompressed.
	Members map[string]string `json:"members"`
	// Parts has, for each goal whose world is stored in parts, their digests.
	Parts map[string][]string `json:"parts,omitempty"`
}

// Digest returns the digest of a suite with these cases.
func Digest(entries []schema.Entry) string { return schema.SuiteDigest(entries) }
