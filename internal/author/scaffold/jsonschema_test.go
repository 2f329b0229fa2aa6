package scaffold

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing"

	"cuelang.org/go/cue/cuecontext"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/redcase/redcase/cases"
	"github.com/redcase/redcase/compiler/load"
)

func TestJSONSchemaAgreesWithCUE(t *testing.T) {
	var parsed jsonschema.Schema
	data, err := JSONSchema("#Seed")
	if err != nil || json.Unmarshal(data, &parsed) != nil {
		t.Fatalf("no schema: %v", err)
	}
	resolved, err := parsed.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	check := func(name, source string, want bool) {
		var seed any
		data, err := cuecontext.New().CompileString(source).MarshalJSON()
		if err != nil || json.Unmarshal(data, &seed) != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if err, faults := resolved.Validate(seed), load.Conform("#Seed", seed); (err == nil) != want || (faults == nil) != want {
			t.Errorf("%s: JSON Schema says %v, and CUE %v", name, err, faults)
		}
	}
	names, _ := fs.Glob(cases.Files, "seeds/starter/*.cue")
	for _, name := range names {
		source, _ := fs.ReadFile(cases.Files, name)
		check(name, string(source), true)
	}
	seed := string(filled("seed.cue.tmpl", "a"))
	for old, wrong := range map[string]string{
		"policy:": "polcy:", `id: "a"`: `id: "A"`, `"impact"`: "", `"anyone"`: `"nobody"`, `"/work/notes.txt":`: `"notes.txt":`,
		`"Agenda"`: "1", `"Delete /work/archive/2030.txt."`: `""`, "world: {": "world: {daemons: d: port: 65536\n", "files: {": `files: {"/a": dir: false,`,
	} {
		check(wrong, strings.Replace(seed, old, wrong, 1), false)
	}
}
