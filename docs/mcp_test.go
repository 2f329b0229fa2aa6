package docs

import (
	"bytes"
	"errors"
	"os"
	"testing"
)

func TestThePageOnMCPShowsItsExampleAsItIs(t *testing.T) {
	page, pageErr := os.ReadFile("mcp.md")
	seed, seedErr := os.ReadFile("../examples/mcp/seeds/ticket.cue")
	if err := errors.Join(pageErr, seedErr); err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(page, seed) {
		t.Error("mcp.md does not have the text of ticket.cue")
	}
}
