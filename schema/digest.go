package schema

import (
	"crypto/sha256"
	"fmt"
	"hash"
)

// Digester computes a suite's digest: the SHA-256 of a line "ID DIGEST" for each case, in the order of [CompareCases].
type Digester struct{ sum hash.Hash }

// NewDigester returns the digester of an empty suite.
func NewDigester() Digester { return Digester{sum: sha256.New()} }

// Add takes in the next case.
func (d Digester) Add(e Entry) { d.sum.Write([]byte(e.ID + " " + e.Digest + "\n")) }

// Digest returns the digest of the cases so far.
func (d Digester) Digest() string { return fmt.Sprintf("sha256:%x", d.sum.Sum(nil)) }

// SuiteDigest returns the digest of a suite with these cases.
func SuiteDigest(entries []Entry) string {
	d := NewDigester()
	for _, e := range entries {
		d.Add(e)
	}
	return d.Digest()
}
