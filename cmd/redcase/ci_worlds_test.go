//go:build ci

package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCIWorlds plays the scenarios whose worlds need git, Python, SQLite or ssh. $REPO is the repository's root.
func TestCIWorlds(t *testing.T) {
	repository, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		t.Fatal(err)
	}
	params := scriptParams(filepath.Join("testdata", "worlds"))
	common := params.Setup
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("REPO", repository)
		env.Setenv("REDCASE_SANDBOX", "local")
		return common(env)
	}
	testscript.Run(t, params)
}
