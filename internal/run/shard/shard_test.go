package shard

import (
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
)

func TestEachDigestHasOneShard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		digest, n, holders := rapid.String().Draw(t, "digest"), rapid.IntRange(1, 20).Draw(t, "n"), 0
		for k := 1; k <= n; k++ {
			if (Shard{k, n}).Holds(digest) {
				holders++
			}
		}
		if holders != 1 || !(Shard{}).Holds(digest) {
			t.Fatalf("%d shards hold it", holders)
		}
	})
}

// Machines with different releases must agree: SHA-256 of "abc" begins ba7816bf8f01cfea.
func TestAssignmentIsFixed(t *testing.T) {
	if part, err := Parse("11/16"); err != nil || !part.Holds("abc") {
		t.Error(part, err)
	}
}
