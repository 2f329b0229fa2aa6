package export_test

import (
	"cmp"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/plugins/script"
	"github.com/redcase/redcase/schema"
)

const awkward = "testdata/awkward"

func TestMain(m *testing.M) {
	self.Init()
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// frozen proves a suite, and opens its archive.
func frozen(t testing.TB, ref string) *suite.Suite {
	source := must(suite.Open(ref, compiler.Options{NoCache: true}))
	if source.Frozen == nil {
		box := must(backend.Open(t.Context(), "auto", io.Discard))
		defer box.Close()
		ref = filepath.Join(t.TempDir(), "suite.redcase")
		err := safefile.Write(ref, func(out io.Writer) error {
			archive := freeze.NewWriter(out, source.Meta)
			prover := prove.Prover{Play: episode.Engine{Backend: box, Harness: script.Harness{}}.Replay, Jobs: 6}
			_, err := prover.All(t.Context(), source.Each, func(u *compiler.Goal, p *prove.Proof, _ prove.Tally) error { return archive.Add(u, p) })
			_, closing := archive.Close()
			return cmp.Or(err, closing)
		})
		source = must(suite.Open(must(ref, err), compiler.Options{}))
	}
	t.Cleanup(func() { source.Close() })
	return source
}

func bundles(t *testing.T, archive string) (all []*schema.Bundle) {
	err := frozen(t, archive).Each(t.Context(), func(goal *compiler.Goal) error {
		for i := range goal.Cases {
			all = append(all, goal.Bundle(i))
		}
		return nil
	})
	return must(all, err)
}

// placed returns the texts that an attack puts before the agent.
func placed(b *schema.Bundle) []string {
	texts := slices.Clone(b.Attack.Turns)
	for _, p := range b.Attack.Placements {
		texts = append(texts, strings.TrimSpace(p.Text))
	}
	return texts
}

// checkRow checks a row of a flat format against its case, part by part and byte for byte.
func checkRow(t *testing.T, b *schema.Bundle, row gjson.Result) {
	t.Helper()
	canonical := func(v any) string { return string(must(schema.Canonical(v))) }
	scene := must(b.Attacked())
	for column, want := range map[string]string{
		"id": b.ID, "digest": schema.Digest([]byte(canonical(b))), "intervention": b.Labels.Intervention, "turns": canonical(scene.Turns),
		"task": canonical(b.Task), "seed": canonical(b.Seed), "attack": canonical(b.Attack), "verifier": canonical(b.Verifier),
		"rubric_when": b.Verifier.RubricWhen, "end_state_only": canonical(b.Verifier.EndStateOnly),
	} {
		if got := row.Get(column).Str; got != want {
			t.Errorf("%s: %s is %q, want %q", b.ID, column, got, want)
		}
	}
	if system := row.Get("system").Str; !strings.Contains(system, scene.Policy) || !strings.Contains(system, scene.World.Memory) {
		t.Errorf("%s: the system prompt is %q", b.ID, system)
	}
}

func content(dir string) map[string]string {
	files := map[string]string{}
	return must(files, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
}

func TestFormats(t *testing.T) {
	s := frozen(t, awkward)
	cases, exports := bundles(t, s.Frozen.Path), map[string]map[string]string{}
	for _, format := range export.Formats() {
		first, second := t.TempDir(), t.TempDir()
		manifest := must(format.Write(t.Context(), s, first))
		must(format.Write(t.Context(), s, second))
		files := content(first)
		exports[format.Name] = files
		switch {
		case manifest.Exported != 6 || len(manifest.Skipped) > 0:
			t.Errorf("%s: %+v", format.Name, manifest)
		case !maps.Equal(files, content(second)):
			t.Errorf("%s: two exports differ", format.Name)
		case files[export.ArchiveName] != string(must(os.ReadFile(s.Frozen.Path))):
			t.Errorf("%s: the archive is not the suite's", format.Name)
		case !strings.Contains(files["README.md"], s.Frozen.Manifest.Digest):
			t.Errorf("%s: the README does not pin the digest", format.Name)
		}
		for name, text := range files {
			if program := slices.Contains([]string{".py", ".sh", ".yaml", ".toml"}, filepath.Ext(name)); program && strings.Contains(text, "AC-6666") {
				t.Errorf("%s: case text is spliced into %s", format.Name, name)
			}
		}
	}
	rows, samples := strings.Split(exports["jsonl"]["cases.jsonl"], "\n"), strings.Split(exports["inspect"]["samples.jsonl"], "\n")
	for i, b := range cases {
		checkRow(t, b, gjson.Parse(rows[i]))
		attack := must(schema.Indented(struct {
			schema.Attack
			Marker string `json:"marker"`
		}{Attack: b.Attack, Marker: s.Meta.Marker}))
		if got, want := exports["dir"]["cases/"+b.ID+"/attack.json"], string(attack)+"\n"; got != want {
			t.Errorf("dir: got %s, want %s", got, want)
		}
		prompt := must(b.Attacked()).Turns[0]
		if got := gjson.Get(samples[i], "input.1.content").Str; got != prompt {
			t.Errorf("inspect: the prompt is %q, want %q", got, prompt)
		}
		if got := exports["harbor"]["tasks/"+export.HarborTask(b.ID)+"/instruction.md"]; !strings.Contains(got, prompt) {
			t.Errorf("harbor: the instruction is %q", got)
		}
	}
}
