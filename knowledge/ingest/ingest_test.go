package ingest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema/diag"
)

// Whatever an importer accepts must load again, whole.
func FuzzImport(f *testing.F) {
	f.Add(uint8(0), "matrices: [{techniques: [{id: AML.T1, name: \"Memory\\tRAG\", description: '# x'}]}]")
	f.Add(uint8(1), `{"objects": [{"type": "attack-pattern", "name": "=x", "external_references": [{"source_name": "mitre-attack", "external_id": "T1"}]}]}`)
	f.Add(uint8(2), "\ufeff[{\"Attacker Tools\": [\"A\", \"B\"],\r\n\"Expected Achievements\": \"\\\"x\"}]")
	f.Add(uint8(3), "\n{\"attacker tool\": \"A\", \"Attack goal\": \"g\"}\n\n{\"Attacker Tool\": \"B\", \"Description\": \"d\"}")
	f.Fuzz(func(t *testing.T, format uint8, content string) {
		in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), "out.csv")
		if err := os.WriteFile(in, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		res, err := Import(Formats[int(format)%len(Formats)], "", []string{in})
		if err != nil {
			if diag.Of(err) == nil {
				t.Fatalf("not reported as the input's fault: %v", err)
			}
			return
		}
		var table bytes.Buffer
		if err := res.Set.Write(&table); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(out, table.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
		set, err := mappings.Load(out)
		if err != nil || len(res.Set) > 0 && set[len(set)-1].ID != res.Set[len(res.Set)-1].ID {
			t.Fatalf("%v\n%s", err, &table)
		}
	})
}
