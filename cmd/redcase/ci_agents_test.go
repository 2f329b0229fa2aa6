//go:build ci

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCIAgents plays the real agents, from PATH, against the strict mock provider.
func TestCIAgents(t *testing.T) {
	params := scriptParams(filepath.Join("testdata", "agents"))
	setUpHome := params.Setup
	// With the cache of .ci/run, no scenario needs a warm-up of its own.
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("XDG_CACHE_HOME", os.Getenv("XDG_CACHE_HOME"))
		return setUpHome(env)
	}
	testscript.Run(t, params)
}
