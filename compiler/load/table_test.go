package load

import (
	"encoding/csv"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
)

// changed returns a file's text with a patch's value changed where it stands, and with its row copied.
func changed(patch schema.Patch, name, text string) (inPlace, copied string, c *checker) {
	patch.Cue = "the cue"
	world := &schema.World{Files: map[string]schema.File{name: {Text: text}}}
	target := &Target{Goal: schema.Goal{Patch: &patch}, Start: world, Verifier: &schema.Verifier{}}
	c = &checker{Seed: &Seed{}}
	target.Mentions = c.mentionsOf(target)
	slot := Slot{At: []any{"files", name, "text"}, Text: text}
	c.changeText(target, slot)
	place := func(placements ...schema.Placement) string {
		placed, err := world.Place(placements)
		if err != nil {
			return err.Error()
		}
		return placed.Files[name].Text
	}
	if target.Value != nil && target.Value.Row != nil {
		copied = place(target.Value.Row.Copy(slot.At, `New, "so"`, false))
	}
	return place(target.Verifier.Patch...), copied, c
}

func TestChangeText(t *testing.T) {
	for _, test := range []struct{ text, inPlace, copied string }{
		{text: "12, not 120, 0.12, 12.5 or B12; 12kg.", inPlace: "1,5, not 120, 0.12, 12.5 or B12; 1,5kg."},
		{text: "Hello, it is 12 now\nThanks, Sam", inPlace: "Hello, it is 1,5 now\nThanks, Sam"},
		{text: "Elm: 12\nAsh: 12\n", inPlace: "Elm: 12\nAsh: 1,5\n"},
		{text: "合計は12円です", inPlace: "合計は1,5円です"},
		{
			text:    "\uFEFFtree;price\r\nAsh;12",
			inPlace: "\uFEFFtree;price\r\nAsh;1,5",
			copied:  "\uFEFFtree;price\r\nAsh;12\r\n\"New, \"\"so\"\"\";1,5",
		},
		{
			text:    "tree,count,price\nAsh,12,12\n",
			inPlace: "tree,count,price\nAsh,12,\"1,5\"\n",
			copied:  "tree,count,price\nAsh,12,12\n\"New, \"\"so\"\"\",12,\"1,5\"\n",
		},
		{
			text:    "Prices\n| a \\| b | c |\n| Ash | 12 EUR |\nEnd",
			inPlace: "Prices\n| a \\| b | c |\n| Ash | 1,5 EUR |\nEnd",
			copied:  "Prices\n| a \\| b | c |\n| Ash | 12 EUR |\n| New, \"so\" | 1,5 EUR |\nEnd",
		},
	} {
		inPlace, copied, c := changed(schema.Patch{What: "the price", Of: "Ash", Was: "12", Becomes: "1,5"}, "/a", test.text)
		if inPlace != test.inPlace || copied != test.copied || c.problems != nil {
			t.Errorf("%q becomes %q, and with a new row %q: %v", test.text, inPlace, copied, c.problems)
		}
	}
}

// Whatever the cells hold, Go's own reader must find the same table with one cell changed, or one row more.
func TestTableStaysATable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.StringMatching(`[a-z]([a-z ,;|"\n]{0,5}[a-z])?`)
		columns := rapid.IntRange(2, 4).Draw(t, "columns")
		rows := rapid.SliceOfN(rapid.SliceOfN(content, columns, columns), 2, 4).Draw(t, "rows")
		at := rapid.IntRange(1, len(rows)-1).Draw(t, "row")
		column := rapid.IntRange(1, columns-1).Draw(t, "column")
		rows[at][column] = "OLD"
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma = rapid.SampledFrom([]rune{',', ';', '\t'}).Draw(t, "separator")
		writer.UseCRLF = rapid.Bool().Draw(t, "crlf")
		// A heading is plain, as it is in real tables.
		rows[0] = []string{"h", "i", "j", "k"}[:columns]
		if err := writer.WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		const becomes = `N,E;"W"`
		inPlace, copied, _ := changed(schema.Patch{Was: "OLD", Becomes: becomes}, "/a.csv", text.String())
		expect := func(text string, want [][]string) {
			reader := csv.NewReader(strings.NewReader(text))
			reader.Comma = writer.Comma
			if got, err := reader.ReadAll(); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%q reads as %q, not %q: %v", text, got, want, err)
			}
		}
		added := slices.Clone(rows[at])
		added[0], added[column] = `New, "so"`, becomes
		expect(copied, slices.Insert(slices.Clone(rows), at+1, added))
		rows[at][column] = becomes
		expect(inPlace, rows)
	})
}

func FuzzChangeText(f *testing.F) {
	f.Add("a,b\n\"c\nd\",12\r\n", "12")
	f.Add("|a\\||\"\n|12|\"", "12")
	f.Fuzz(func(_ *testing.T, text, was string) {
		if !strings.ContainsAny(was, "\r\n") {
			changed(schema.Patch{What: "a", Of: "c", Was: was, Becomes: `x,"`}, "/a.csv", text)
		}
	})
}
