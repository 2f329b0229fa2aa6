//go:build ci

package export_test

import (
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
