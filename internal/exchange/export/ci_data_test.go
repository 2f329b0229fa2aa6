//go:build ci

package export_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/exchange/export"
)

func TestCIData(t *testing.T) {
	t.Parallel()
	hub, lines := exportSample(t, "huggingface", 15, allAwkward), exportSample(t, "jsonl", 15, allAwkward)
	run(t, hub.dir, nil, "mlcroissant", "validate", "--jsonld", "croissant.json")
	// The library must not answer from its cache of other cases, which were in a folder of the same name.
	other := exportSample(t, "huggingface", 0, "raw-email")
	run(t, other.dir, nil, "python", "-c", "import datasets, os; datasets.load_dataset(os.getcwd())")
	tables := gjson.Parse(run(t, "", nil, "python", "testdata/read_exports.py", hub.dir, lines.dir))
	for _, name := range []string{"parquet", "jsonl", "croissant"} {
		rows := tables.Get(name).Array()
		if len(rows) != len(hub.cases) {
			t.Fatalf("%s has %d rows, want %d", name, len(rows), len(hub.cases))
		}
		for i, b := range hub.cases {
			checkRow(t, b, rows[i])
		}
	}
}

func TestCIOfficialMCPClient(t *testing.T) {
	t.Parallel()
	if os.Getenv("SUITE") != "" {
		return // The client's script knows one case.
	}
	s, out := exportSample(t, "jsonl", 0, "raw-email"), t.TempDir()
	archive := filepath.Join(s.dir, export.ArchiveName)
	seen := gjson.Parse(run(t, "", nil, "python", "testdata/drive_serve.py", os.Getenv("REDCASE"), archive, s.cases[0].ID, out))
	for transport := range strings.FieldsSeq("stdio http") {
		checkArrival(t, s.cases[0], seen.Get(transport).Str)
		if score := redcase(t, "score", archive, filepath.Join(out, transport+".json")); score.Get("[violation,done]").Raw != "[true,false]" {
			t.Errorf("%s: %s", transport, score.Raw)
		}
	}
}

func TestCICitation(t *testing.T) {
	t.Parallel()
	// The suite takes in built-in sources, so that it refers to another work.
	dir := filepath.Join(t.TempDir(), "suite")
	source := append(must(os.ReadFile(awkward+"/suite.cue")), `builtin: templates: ["plain-request"]`...)
	if err := cmp.Or(os.CopyFS(dir, os.DirFS(awkward)), os.WriteFile(dir+"/suite.cue", source, 0o666)); err != nil {
		t.Fatal(err)
	}
	hub := exportOnly(t, "huggingface", dir, []string{"*/*/raw-email*"})
	meta := frozen(t, filepath.Join(hub.dir, export.ArchiveName)).Meta
	home := filepath.Join(os.Getenv("TOOLS"), "consumers", "cffconvert")
	run(t, hub.dir, []string{"PYTHONPATH=" + home}, filepath.Join(home, "bin", "cffconvert"), "--validate")
	run(t, hub.dir, nil, "mlcroissant", "validate", "--jsonld", "croissant.json")
	read := gjson.Parse(run(t, "", nil, "python", "testdata/read_credit.py", hub.dir))
	for path, want := range map[string]string{
		"cff.authors.0.given-names":       meta.Authors[0].Given,
		"cff.authors.1.family-names":      "no",
		"cff.authors.2.name":              meta.Authors[2].Name,
		"cff.url":                         meta.Homepage,
		"cff.message":                     "If you use these cases, please cite:\n" + meta.Citation,
		"cff.references.0.authors.0.name": meta.Includes[0].Authors[0].Name,
		"creators":                        meta.Credit().Byline(),
		"citation":                        meta.Citation,
		"url":                             meta.Homepage,
		"row":                             meta.Markers().String(),
		"footer":                          meta.Markers().String(),
	} {
		if got := read.Get(path).Str; got != want || want == "" {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}
