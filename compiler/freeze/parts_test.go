package freeze

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func withLargeWorld(goal *compiler.Goal, _ *prove.Proof) {
	goal.Seed.Files = map[string]schema.File{"/work/large": {Text: strings.Repeat("shared ", 5000)}}
	_ = goal.Seal() // It has been sealed before.
}

func openBytes(t *testing.T, data []byte) *Archive {
	path := filepath.Join(t.TempDir(), "a.redcase")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	a, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { a.Close() })
	return a
}

func TestATakenGoalBringsNothingOfAnother(t *testing.T) {
	one := openBytes(t, archiveOf(t, withLargeWorld))
	var both bytes.Buffer
	w := NewWriter(&both, one.Manifest.Suite)
	for _, name := range []string{"held", "public"} {
		goal, err := one.readGoal("a/b")
		if err != nil {
			t.Fatal(err)
		}
		proof, err := one.Proof(goal)
		if err != nil {
			t.Fatal(err)
		}
		goal.Seed = &schema.World{Files: goal.Seed.Files, Canaries: goal.Seed.Canaries, Memory: "only " + name}
		goal.Cases[0].ID, goal.Cases[0].SeedCase = name+"/b/control", name
		proof.Cases[0].ID = goal.Cases[0].ID
		if goal.Seal() != nil || w.Add(goal, proof) != nil {
			t.Fatal("cannot add", name)
		}
	}
	if _, err := w.Close(); err != nil {
		t.Fatal(err)
	}
	from := openBytes(t, both.Bytes())
	if err := from.Verify(t.Context()); err != nil || from.countParts() != 1 {
		t.Fatalf("the world is in %d parts: %v", from.countParts(), err)
	}

	var taken bytes.Buffer
	w = NewWriter(&taken, from.Manifest.Suite)
	goal, _ := from.readGoal("public/b") // Verify has read both.
	proof, _ := from.Proof(goal)
	if err := w.Take(from, goal, proof); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Close(); err != nil {
		t.Fatal(err)
	}
	public := openBytes(t, taken.Bytes())
	if err := public.Verify(t.Context()); err != nil {
		t.Fatal(err)
	}
	for name := range public.members {
		if data, _ := public.read(name); bytes.Contains(data, []byte("only held")) {
			t.Errorf("%s has what was held out", name)
		}
	}
}

func TestForgedPartsAreRefused(t *testing.T) {
	sound := archiveOf(t, withLargeWorld)
	digest := openBytes(t, sound).Manifest.Parts["a/b"][0]
	forge := func(old, new string, add func(*zip.Writer)) []byte {
		return rezip(t, sound, func(_, content string) string { return strings.Replace(content, old, new, 1) }, add)
	}
	nothing := func(*zip.Writer) {}
	large := func(w *zip.Writer) {
		_, _ = w.CreateRaw(&zip.FileHeader{Name: partName("big"), UncompressedSize64: 200 << 20})
	}
	var manyGoals string
	for i := range 100 {
		manyGoals += fmt.Sprintf(`"g/%d":["big"],`, i)
	}
	const uses = `"parts":{"a/b":[`
	for want, data := range map[string][]byte{
		"does not match its digest":         forge("shared shared", "shared forged", nothing),
		"not those that its manifest lists": forge(uses, uses+`"`+digest+`",`, nothing),
		"limit of 32 parts":                 forge(uses, uses+strings.Repeat(`"x",`, 40), nothing),
		"256 MiB a goal":                    forge(uses, uses+`"big","big",`, large),
		"each goal's world written out":     forge(`"parts":{`, `"parts":{`+manyGoals, large),
	} {
		if err := verify(t, t.TempDir(), data); diag.Of(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
