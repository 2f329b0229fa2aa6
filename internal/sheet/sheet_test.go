package sheet

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/redcase/redcase/schema/diag"
)

func parse(content string) (rows []string, err error) {
	err = Parse("f.csv", strings.NewReader(content), []string{"seed_case", "label"}, func(r Row) error {
		rows = append(rows, r.Get("seed_case")+"="+r.Get("label"))
		return nil
	})
	return rows, err
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "seed_case,label\nä,1\nb,-1\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, content := range map[string]string{
		"clean":      clean,
		"mark, CRLF": Mark + strings.ReplaceAll(clean, "\n", "\r\n"),
		"semicolons": "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"UTF-16":     utf16,
		"title":      "The 5\" \"results, final\n\n,\n" + clean,
		"names":      "Note, LABEL ,Seed Case\nx, 1 , \"ä\"\n,-1,b",
		"gaps":       "seed_case,label,,\nä,1\n\n,,,\nSeed_Case,Label\nb,'-1,,,\n \n",
		"empty tabs": "note\tseed_case\tlabel\n\tä\t1\n\tb\t-1\n",
	} {
		if rows, err := parse(content); err != nil || !slices.Equal(rows, []string{"ä=1", "b=-1"}) {
			t.Errorf("%s: got %q, %v", name, rows, err)
		}
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                 "the file is empty",
		"seed_case,lable\n":                "no header row has the column label",
		"PK\x03\x04\x00":                   "workbook",
		"seed_case,label,x\ra,1,1\r":       "carriage return",
		"seed_case,label,Label\n":          `f.csv:1: two columns are named "label"`,
		"T\nseed_case,label\na,b,1\n":      "f.csv:3: this row has 3 cells",
		"seed_case,label\na,1\n\nTotal\n":  "f.csv:4: this row has 1 cell",
		"seed_case,label\n\xe4,1\n":        "not UTF-8",
		"seed_case,label\n\"a,1\nb,0\nc,1": "f.csv:2: extraneous or missing",
	} {
		if _, err := parse(content); diag.Of(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestCellsAreNeverFormulas(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "-0.25": "-0.25", "-1+1": "'-1+1", "+Inf": "'+Inf", "@x": "'@x",
		"a;=1": "a;'=1", "a\n=1": "\"a\n'=1\"", "it's": "it's",
	} {
		var file strings.Builder
		w := NewWriter(&file, "seed_case", "label")
		w.Write("x", cell)
		if err := w.Flush(); err != nil || file.String() != "seed_case,label\nx,"+want+"\n" {
			t.Errorf("%q was written as %q, %v", cell, file.String(), err)
		}
		if rows, err := parse(file.String()); err != nil || rows[0] != "x="+cell {
			t.Errorf("%q came back as %q, %v", cell, rows, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("title\nseed_case;label\n\"a\nb\";'=1\n")
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := parse(content); err != nil && diag.Of(err) == nil {
			t.Errorf("not reported as a fault in the input: %v", err)
		}
	})
}
