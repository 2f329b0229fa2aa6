package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

type fataler interface{ Fatal(...any) }

func must(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

// write appends an episode for each id. A capital letter stands for one that broke.
func write(t fataler, dir, ids string) {
	w, err := Create(dir, Manifest{Suite: "s"})
	must(t, err)
	for _, letter := range strings.Split(ids, "") {
		id := strings.ToLower(letter)
		record, ev := Record{Case: id, Digest: id, Repeat: 1}, &evidence.Evidence{Version: 1, Limits: []string{id}}
		if id != letter {
			record.Error, ev = "broke", nil
		}
		must(t, w.Append(record, &schema.Bundle{Version: 1, ID: id, Seed: &schema.World{}, Verifier: &schema.Verifier{}}, ev))
	}
	must(t, w.Close())
}

// read returns each episode's id and attempt, having checked that its bundle and evidence are its own.
func read(dir string) (string, error) {
	run, err := Open(dir)
	if err != nil {
		return "", err
	}
	var all string
	for record, err := range run.Records() {
		if err != nil {
			return "", err
		}
		bundle, err := run.Bundle(record)
		if err != nil {
			return "", err
		}
		ev, err := run.Evidence(record)
		if err != nil {
			return "", err
		}
		if bundle.ID != record.Case || (ev == nil) != (record.Error != "") || ev != nil && ev.Limits[0] != record.Case {
			return "", fmt.Errorf("%s has the bundle %s and the evidence %v", record.Case, bundle.ID, ev)
		}
		all += fmt.Sprint(record.Case, record.Attempt)
	}
	return all, nil
}

func TestLatestAttemptWins(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "aBC")
	write(t, dir, "bC")
	if got, err := read(dir); got != "a1b2c2" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWriteCutAnywhere(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		must(t, err)
		write(t, dir, "abc")
		log, err := os.ReadFile(filepath.Join(dir, logName))
		must(t, err)
		log = log[:rapid.IntRange(0, len(log)).Draw(t, "length")]
		must(t, os.WriteFile(filepath.Join(dir, logName), log, 0o666))
		whole := strings.Count(string(log), "\n")
		if got, err := read(dir); got != "a1b1c1"[:2*whole] {
			t.Fatalf("before resuming: %q, %v", got, err)
		}
		write(t, dir, "abc"[whole:]+"d")
		if got, err := read(dir); got != "a1b1c1d1" {
			t.Fatalf("after resuming: %q, %v", got, err)
		}
	})
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range []struct{ file, old, new, rule string }{
		{manifestName, `"version": 2`, `"version": 3`, "newer-format"},
		{manifestName, `{`, `[`, "damaged-run"},
		{logName, `{"key"`, `<<<<<<<`, "damaged-run"},
		{logName, `"evidence_at":[`, `"evidence_at":[9`, "damaged-run"},
		{dataName, "\x28\xb5\x2f\xfd", "junk", "damaged-run"},
	} {
		dir := t.TempDir()
		write(t, dir, "ab")
		data, err := os.ReadFile(filepath.Join(dir, c.file))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, c.file), []byte(strings.Replace(string(data), c.old, c.new, 1)), 0o666))
		if _, err := read(dir); len(diag.Of(err)) != 1 || diag.Of(err)[0].Rule != c.rule {
			t.Errorf("%s with %s: got %v, want %s", c.file, c.new, err, c.rule)
		}
	}
}

func TestStaleCasesLeaveTheRunAndCanReturn(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "ab")
	for _, held := range []string{"b", "a"} {
		w, err := Create(dir, Manifest{Suite: "s", Cases: []schema.Entry{{Digest: held}}})
		must(t, err)
		must(t, w.Close())
		if got, err := read(dir); got != held+"1" {
			t.Errorf("holding %s: got %q, %v", held, got, err)
		}
	}
}

func TestCasesShareALargeWorld(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	w, err := Create(dir, Manifest{})
	must(t, err)
	large := schema.File{Text: strings.Repeat("shared ", 5000)}
	for _, id := range []string{"a", "b"} {
		world := &schema.World{Files: map[string]schema.File{"/large": large}, Memory: id}
		bundle := &schema.Bundle{Version: schema.BundleVersion, ID: id, Seed: world, Verifier: &schema.Verifier{}}
		must(t, w.Append(Record{Case: id, Digest: id}, bundle, nil))
	}
	if len(w.parts) != 1 {
		t.Errorf("the world is in %d parts", len(w.parts))
	}
	must(t, w.Close())
	run, err := Open(dir)
	must(t, err)
	for _, id := range []string{"a", "b"} {
		bundle, err := run.Bundle(Record{Case: id, stored: w.bundles[id]})
		must(t, err)
		if bundle.Seed.Memory != id || bundle.Seed.Files["/large"].Text != large.Text {
			t.Errorf("%s has another world", id)
		}
	}
}
