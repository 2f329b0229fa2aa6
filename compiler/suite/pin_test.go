package suite

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/schema/diag"
)

func TestAVersionNamesOneSetOfCasesForGood(t *testing.T) {
	dir := t.TempDir()
	lockPath := filepath.Join(dir, lock.Name)
	// freezeAs pins the sources, and reports the rule that refuses them or whether the lock was written.
	freezeAs := func(f files, checkOnly bool) string {
		s := open(t, f.write(t, dir))
		pin, err := s.Pin(t.Context(), checkOnly)
		if problems := diag.Of(err); problems != nil {
			return problems[0].Rule
		}
		check(t, err)
		digest, err := s.Digest(t.Context())
		check(t, err)
		path, err := pin.Commit(digest)
		check(t, err)
		if path == lockPath {
			return "written"
		}
		return "kept"
	}
	edited := func() files { return sources().with(t, "seeds/b.cue", "Notes.", "Minutes.") }
	for _, step := range []struct {
		name, want string
		sources    files
		checkOnly  bool
	}{
		{name: "a check before the first freeze", sources: sources(), checkOnly: true, want: "lock-stale"},
		{name: "the first freeze", sources: sources(), want: "written"},
		{name: "a check after it", sources: sources(), checkOnly: true, want: "kept"},
		{name: "an edit under the same version", sources: edited(), want: "version-reused"},
		{name: "the edit under a new one", sources: edited().with(t, "suite.cue", "1.0.0", "1.1.0"), want: "written"},
		{name: "the edit under the old one", sources: edited(), want: "version-reused"},
		{name: "the old version as it was", sources: sources(), want: "kept"},
	} {
		if got := freezeAs(step.sources, step.checkOnly); got != step.want {
			t.Fatalf("%s: got %s, want %s", step.name, got, step.want)
		}
	}
}

func TestAPinIsNotCommittedForOtherCases(t *testing.T) {
	dir := sources().write(t, t.TempDir())
	pin, err := open(t, dir).Pin(t.Context(), false)
	check(t, err)
	if _, err := pin.Commit(freeze.Digest(nil)); err == nil {
		t.Error("another digest was accepted")
	}
	if _, err := os.Stat(filepath.Join(dir, lock.Name)); err == nil {
		t.Error("the lock was written")
	}
}
