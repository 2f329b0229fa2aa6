package main

import (
	"bytes"
	"errors"
	"os"
	"testing"
)

func TestThePageOnConversationsHoldsItsExample(t *testing.T) {
	page, pageErr := os.ReadFile("../../docs/conversations.md")
	seed, seedErr := os.ReadFile("../../examples/worlds/seeds/poisoned-memory.cue")
	if err := errors.Join(pageErr, seedErr); err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(page, seed) {
		t.Error("docs/conversations.md does not hold examples/worlds/seeds/poisoned-memory.cue as it is")
	}
	if lines := bytes.Count(seed, []byte("\n")); lines > 40 {
		t.Errorf("the example has %d lines, and may have 40", lines)
	}
}
