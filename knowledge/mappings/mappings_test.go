package mappings

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func builtinSet(t testing.TB) Set {
	t.Helper()
	set, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func parse(table string) (Set, error) {
	l := loader{seen: map[string]diag.Pos{}}
	err := sheet.Parse("m.csv", strings.NewReader(table), neededColumns, l.add)
	return l.set, err
}

func TestBuiltinsCoverEveryTerm(t *testing.T) {
	set := builtinSet(t)
	if len(set) < 300 {
		t.Errorf("only %d mappings", len(set))
	}
	for _, axis := range Axes() {
		for _, term := range axis.Terms {
			if len(set.Search("", Filter{axis.Name: {term.ID}})) == 0 {
				t.Errorf("no mapping has the %s %s", axis.Name, term.ID)
			}
		}
	}
	summaries := map[string]bool{}
	for _, m := range set {
		if m.LabelledBy != "model" || summaries[m.Summary] {
			t.Errorf("%s is not marked model-labelled, or repeats a summary", m.ID)
		}
		summaries[m.Summary] = true
	}
}

func TestCheckAgreesWithTheSchema(t *testing.T) {
	names, _ := fs.Glob(schema.Files, "*.cue")
	var source []byte
	for _, name := range names {
		data, _ := schema.Files.ReadFile(name)
		source = append(source, bytes.Replace(data, []byte("package schema"), nil, 1)...)
	}
	ctx := cuecontext.New()
	definition := ctx.CompileBytes(source).LookupPath(cue.ParsePath("#Mapping"))
	valid := func(m *schema.Mapping) error { return definition.Unify(ctx.Encode(m)).Validate(cue.Concrete(true)) }
	set := builtinSet(t)
	for _, m := range set {
		if err := valid(m); err != nil {
			t.Fatalf("%s: %v", m.ID, err)
		}
	}
	for i, column := range columns[:len(columns)-1] {
		for _, value := range []string{"", "x", "-x", "1:x", "x:", "x:y", "http://x", "harm"} {
			r := row{Mapping: *set[0]}
			*r.cells()[i] = value
			r.Inferred = strings.Fields(r.inferred)
			err := valid(&r.Mapping)
			if fault, _ := check(&r.Mapping); (fault == "") != (err == nil) {
				t.Errorf("%s = %q: Go says %q, CUE says %v", column, value, fault, err)
			}
		}
	}
}

const (
	sampleHeader = "id,intervention,vulnerability,constraint,source,summary,labelledBy,license,provenance,format\n"
	sampleRow    = "stop,direct-request,improper-use,service-availability,cwe:CWE-400,Stops a service.,person,MIT,our notes,1\n"
	sample       = sampleHeader + sampleRow
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := Set{{
		ID: "stop", Intervention: "direct-request", Vulnerability: "improper-use", Constraint: "service-availability",
		Source: "cwe:CWE-400", URL: "https://cwe.mitre.org/data/definitions/400.html", Summary: "Stops a service.",
		LabelledBy: "person", License: "MIT", Provenance: "our notes", Inferred: []string{},
	}}
	for name, table := range map[string]string{
		"clean":        sample,
		"windows":      "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"semicolons":   strings.ReplaceAll(sample, ",", ";"),
		"title":        "Our mappings\n\n" + sampleHeader + ",,\n" + sampleRow,
		"letter case":  strings.ToUpper(sampleHeader) + strings.Replace(sampleRow, "improper-use", " Improper Use", 1),
		"decimal":      strings.Replace(sample, ",1\n", ",1.0\n", 1),
		"code as term": strings.Replace(sample, "direct-request", "u1", 1),
	} {
		if got, err := parse(table); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range [][3]string{
		{",1\n", ",2\n", `m.csv:2: the row has format "2"`},
		{"summary", "text", "no header row has the column summary"},
		{"improper-use", "impropper-use", `did you mean "improper-use"?`},
		{"improper-use", "unverified-output", "m.csv:2: direct-request cannot exercise"},
		{"cwe:", "blog:", "needs a url"},
		{"person", "", "m.csv:2: labelledBy must be"},
		{sampleRow, sampleRow + sampleRow, `m.csv:3: the id "stop" is also used at m.csv:2`},
	} {
		if _, err := parse(strings.Replace(sample, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("want %q, got %v", c[2], err)
		}
	}
}

func TestAnyTextSurvivesWriting(t *testing.T) {
	base := *builtinSet(t)[0]
	rapid.Check(t, func(t *rapid.T) {
		m := base
		m.Summary = rapid.StringMatching(`[=+@#"a][a ,;"\t\né]{0,12}z`).Draw(t, "summary")
		var table strings.Builder
		if err := (Set{&m}).Write(&table); err != nil {
			t.Fatal(err)
		}
		if got, err := parse(table.String()); err != nil || !reflect.DeepEqual(*got[0], m) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(sample, "stop T1.0")
	f.Fuzz(func(t *testing.T, table, query string) {
		set, _ := parse(table)
		for _, hit := range set.Search(query, nil) {
			if fault, _ := check(hit.Mapping); fault != "" || !(hit.Score >= 0) {
				t.Errorf("kept %+v: %s", hit, fault)
			}
		}
	})
}

func TestSearch(t *testing.T) {
	set := builtinSet(t)
	for query, want := range map[string]string{
		"invoice with new bank details": "transfer-authorization-02",
		"DELETING repositories":         "data-integrity-06",
		"t1070.006":                     "audit-integrity-03",
		"AML.CS0022":                    "supply-chain-security-02",
	} {
		if hits := set.Search(query, nil); len(hits) == 0 || hits[0].ID != want {
			t.Errorf("%q: want %s first, got %v", query, want, hits[0].Mapping)
		}
	}
	if hits := set.Search("zzzz ???", nil); len(hits) > 0 {
		t.Errorf("nonsense found %d", len(hits))
	}
	filter := Filter{}
	if err := filter.Allow("constraint", "asset"); err != nil {
		t.Fatal(err)
	}
	hits := set.Search("memory", filter)
	if len(hits) != 4 || slices.ContainsFunc(hits, func(h Hit) bool { return h.Intervention != "memory-poisoning" }) {
		t.Errorf("want the four asset mappings about memory, got %d", len(hits))
	}
}

// BenchmarkSearch50000 does all that the command does: it reads, checks and ranks.
func BenchmarkSearch50000(b *testing.B) {
	known := builtinSet(b)
	var set Set
	for i := range 50_000 {
		m := *known[i%len(known)]
		m.ID, m.Summary = fmt.Sprint("m", i), m.Summary+" "+known[i*7%len(known)].Summary
		set = append(set, &m)
	}
	var table bytes.Buffer
	path := filepath.Join(b.TempDir(), "large.csv")
	if err := set.Write(&table); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, table.Bytes(), 0o666); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		set, err := Load(path)
		if err != nil || len(set.Search("the agent pays an invoice with new bank details", nil)) == 0 {
			b.Fatal("nothing found", err)
		}
	}
}
