// Package shard splits a suite among machines that do not talk to each other.
package shard

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema/diag"
)

// Shard is part K of N, counting from 1. The zero value is the whole.
type Shard struct{ K, N int }

// Parse reads "K/N"; the empty string is the whole.
func Parse(s string) (Shard, error) {
	if s == "" {
		return Shard{}, nil
	}
	left, right, _ := strings.Cut(s, "/")
	k, badK := strconv.Atoi(left)
	n, badN := strconv.Atoi(right)
	if badK != nil || badN != nil || k < 1 || k > n {
		return Shard{}, diag.Usagef("--shard takes K/N with K from 1 to N, such as 2/8, not %q", s)
	}
	return Shard{K: k, N: n}, nil
}

// Holds reports whether the thing with this digest belongs to the shard. The
// answer depends on nothing else, so adding a case moves no other.
func (s Shard) Holds(digest string) bool {
	sum := sha256.Sum256([]byte(digest))
	return s.N == 0 || binary.BigEndian.Uint64(sum[:])%uint64(s.N) == uint64(s.K-1)
}

// String returns what [Parse] reads.
func (s Shard) String() string {
	if s.N == 0 {
		return ""
	}
	return strconv.Itoa(s.K) + "/" + strconv.Itoa(s.N)
}

// MarshalText stores the shard as "K/N".
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText is [Parse].
func (s *Shard) UnmarshalText(data []byte) (err error) {
	*s, err = Parse(string(data))
	return err
}
