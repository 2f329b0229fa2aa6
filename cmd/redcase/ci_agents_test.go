//go:build ci

package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCIAgents plays the real agents, from PATH, against the strict mock provider.
func TestCIAgents(t *testing.T) {
	testscript.Run(t, scriptParams(filepath.Join("testdata", "agents")))
}
