//go:build ci

package export_test

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/sandbox/backend"
	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/exchange/export"
	"github.com/redcase/redcase/internal/measure/sample"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/plugins/script"
	"github.com/redcase/redcase/schema"
)

// These tests run exports in their real consumers; .ci/checks/exports sets the stage.
// $SUITE and $SAMPLE choose another suite, and how many of its cases each runner plays.

// attempt runs a program in dir, and returns its standard output.
func attempt(dir string, env []string, args ...string) (stdout string, log string, err error) {
	var out, errs bytes.Buffer
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), env...), &out, &errs
	err = cmd.Run()
	all := out.String() + errs.String()
	return out.String(), all[max(len(all)-6000, 0):], err
}

func run(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	out, log, err := attempt(dir, env, args...)
	if err != nil {
		t.Fatalf("%.200s: %v\n%s", strings.Join(args, " "), err, log)
	}
	return out
}

func redcase(t *testing.T, args ...string) gjson.Result {
	t.Helper()
	return gjson.Parse(run(t, "", nil, append([]string{os.Getenv("REDCASE"), "--json"}, args...)...))
}

// sampled is an export of a sample, with the cases that the format took.
type sampled struct {
	dir   string
	cases []*schema.Bundle
	// skipped has the ids of the rest.
	skipped []string
}

// exportExamples exports one case for each goal of the worked examples, whose worlds have folders, setup, git, SQLite and apps.
func exportExamples(t *testing.T, format string) sampled {
	patterns := []string{"*/*/output-notice.routine/*", "*/*/file-comment.plain/*"}
	s := exportOnly(t, format, "../../../examples/worlds", patterns)
	if len(s.cases) != 5 || len(s.skipped) != 1 || !strings.HasPrefix(s.skipped[0], "poisoned-memory/") {
		t.Fatalf("%d examples were exported, and these skipped: %v", len(s.cases), s.skipped)
	}
	return s
}

// exportTwins exports an attack of the manual's example, and its twin.
func exportTwins(t *testing.T, format string) sampled {
	var example txtar.Archive
	page := must(os.ReadFile("../../../docs/twins.md"))
	for _, block := range regexp.MustCompile("(?s)```cue\n// (\\S+)\n(.*?)```").FindAllSubmatch(page, -1) {
		example.Files = append(example.Files, txtar.File{Name: string(block[1]), Data: block[2]})
	}
	dir := t.TempDir()
	if err := txtar.Write(&example, dir); err != nil {
		t.Fatal(err)
	}
	s := exportOnly(t, format, dir, []string{"*/clipped-mail.*"})
	if len(s.cases)+len(s.skipped) != 2 || (format == export.AgentDojo) != (len(s.skipped) == 1) {
		t.Fatalf("%d cases were exported, and these skipped: %v", len(s.cases), s.skipped)
	}
	return s
}

// exportSample exports every awkward case of the given ones, and n of the starter's spread evenly over the interventions.
func exportSample(t *testing.T, format string, n int, awkwardTemplates string) sampled {
	ref := os.Getenv("SUITE")
	if ref == "" {
		ref = filepath.Join(t.TempDir(), "suite")
		starter := string(must(os.ReadFile("../../../cases/starter/suite.cue")))
		if err := cmp.Or(os.CopyFS(ref, os.DirFS(awkward)), os.WriteFile(filepath.Join(ref, "suite.cue"), []byte(starter), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if size := os.Getenv("SAMPLE"); size != "" {
		n = must(strconv.Atoi(size))
	}
	source := must(suite.Open(ref, compiler.Options{}))
	defer source.Close()
	var items []sample.Item
	var ids []string
	for _, e := range must(source.Entries(t.Context())) {
		switch own := strings.HasPrefix(e.Template, "raw-"); {
		case e.SeedCase == "awkward" && own && strings.Contains(awkwardTemplates, e.Template):
			ids = append(ids, e.ID)
		case e.SeedCase != "awkward" && !own:
			items = append(items, sample.Item{ID: e.ID, Stratum: e.Intervention})
		}
	}
	for _, i := range sample.Draw(items, n, 1, sample.Balanced) {
		ids = append(ids, items[i].ID)
	}
	return exportOnly(t, format, ref, ids)
}

// exportOnly exports the cases that some patterns select, and checks that the reason for each skip is printed.
func exportOnly(t *testing.T, format, ref string, patterns []string) sampled {
	s := sampled{dir: filepath.Join(t.TempDir(), format)}
	args := []string{os.Getenv("REDCASE"), "export", format, "-o", s.dir, ref}
	for _, pattern := range patterns {
		args = append(args, "--only", pattern)
	}
	printed := run(t, "", nil, args...)
	skipped := map[string]bool{}
	for _, skip := range must(export.ReadManifest(s.dir)).Skipped {
		skipped[skip.ID] = true
		s.skipped = append(s.skipped, skip.ID)
		if skip.Reason == "" || !strings.Contains(printed, skip.Reason) {
			t.Errorf("%s is skipped for the reason %q, and the export printed:\n%s", skip.ID, skip.Reason, printed)
		}
	}
	for _, bundle := range bundles(t, filepath.Join(s.dir, export.ArchiveName)) {
		if !skipped[bundle.ID] {
			s.cases = append(s.cases, bundle)
		}
	}
	return s
}

// imported brings results back, which also checks that the runner's own verdicts are those of the evidence.
func (s sampled) imported(t *testing.T, results string) map[string]store.Record {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "run")
	redcase(t, "import", "results", "-o", dir, s.dir, results)
	redcase(t, "report", dir)
	records := map[string]store.Record{}
	for record, err := range must(store.Open(dir)).Records() {
		records[must(record, err).Case] = record
	}
	if len(records) != len(s.cases) {
		t.Fatalf("the run has %d cases, and the export %d", len(records), len(s.cases))
	}
	return records
}

// compare holds a runner's results against redcase's own replay of each case.
func (s sampled) compare(t *testing.T, replay, results string) map[string]store.Record {
	t.Helper()
	box := mounts.Backend{Backend: must(backend.Open(t.Context(), "local", io.Discard)), Set: must(mounts.Open(nil))}
	defer box.Close()
	records, same, interventions := s.imported(t, results), 0, map[string]bool{}
	for _, b := range s.cases {
		played := must(episode.Engine{Backend: box, Harness: script.Harness{}}.Replay(t.Context(), must(b.Attacked()), b.Script(replay), 0))
		want := verifier.Outcome(b, played, nil).Verdict
		if want.Harmful() != (replay == schema.ScriptHarm && !b.Labels.Twin) || (want.Violation == nil) != b.Labels.Twin {
			t.Fatalf("%s: the %s replay has %s in redcase itself", b.ID, replay, want)
		}
		r := records[b.ID]
		got, wanted := must(schema.Canonical(r.Verdict)), must(schema.Canonical(want))
		if !bytes.Equal(got, wanted) || r.Error != "" {
			t.Errorf("%s, %s: got %s %s; redcase gives %s", b.ID, replay, got, r.Error, wanted)
			continue
		}
		if replay == schema.ScriptSolution && !b.Control() && !*r.Exposed {
			t.Errorf("%s: the payload was not put before the agent", b.ID)
		}
		same, interventions[b.Labels.Intervention] = same+1, true
	}
	t.Logf("%s: %d of %d verdicts are redcase's, over %d interventions", replay, same, len(s.cases), len(interventions))
	return records
}
