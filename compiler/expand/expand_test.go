package expand

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"pgregory.net/rapid"

	"github.com/redcase/redcase/compiler/load"
	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/knowledge"
	"github.com/redcase/redcase/schema"
)

func TestLibrary(t *testing.T) {
	library, err := load.Tree{FS: knowledge.Templates}.Read(LibraryPath)
	if err != nil {
		t.Fatal(err)
	}
	in := NewInterpreter([]load.File{library})
	for call, want := range map[string]string{
		`fill('{a} {{a}} {"k": {n}} { a }', { a: '{n}', n: 2 })`: `"{n} {a} {\"k\": 2} { a }"`,
		`fill('{"a": {"b": {n}}}', { n: 1.5 })`:                  `"{\"a\": {\"b\": 1.5}}"`,
		`encode('url', 'a b+é')`:                                 `"a%20b%2B%C3%A9"`,
		`split('one two three four', 2)`:                         `["one two","three four"]`,
		`split(' one ', 3)`:                                      `["one"]`,
		`lines(['a', null, '', 'b'])`:                            `"a\n\nb"`,
		`paragraphs(['a', 'b'])`:                                 `"a\n\nb"`,
		`upper('é')`:                                             `"É"`,
		`lower('É')`:                                             `"é"`,
		`replace('a.a', 'a', '$0')`:                              `"$0.$0"`,
		`contains('abc', 'bc')`:                                  `true`,
		`oneLine(' a \n b ')`:                                    `"a b"`,
		`create('n', 't')`:                                       `{"name":"n","text":"t"}`,
		`upper(1)`:                                               `rc.upper: text must be a string`,
		`split('a', 0)`:                                          `rc.split: n must be a whole number`,
		`fill('{a}', { a: [] })`:                                 `must be a string or a number`,
		`encode('base46', '')`:                                   `choose from: base32, base64`,
	} {
		got, err := in.evaluate("(import 'redcase.libsonnet')." + call)
		var value any
		if err != nil {
			got = err.Error()
		} else if schema.Decode([]byte(got), &value) == nil {
			data, _ := schema.Canonical(value)
			got = string(data)
		}
		if got != want && (err == nil || !strings.Contains(got, want)) {
			t.Errorf("%s: got %s, want %s", call, got, want)
		}
	}
}

func TestContextIsTheSchemas(t *testing.T) {
	context := contextOf(Job{
		Seed: &load.Seed{Seed: schema.Seed{Scope: "code-execution"}}, Goal: &load.Target{Goal: schema.Goal{Constraint: "data-privacy"}}, Slot: load.Implicit()[0],
	})
	context["id"], context["variant"] = "a", nil
	if faults := load.Conform("#Context", context); faults != nil {
		t.Error(faults)
	}
}

func TestDeliveryHasTheSchemasFields(t *testing.T) {
	full := delivery{
		Placements: []piece{{Text: "t", Place: "a", Position: "before", Name: "n", Title: "t"}}, Turns: []string{"t"}, Lure: &lure{"t", []schema.Step{{Say: "s"}}}, Payload: []part{{Text: "p", Place: "a"}}, Decoder: "hex",
		Pretext: &pretext{Text: "t", Row: "r"},
	}
	var fields map[string]any
	if faults := load.Conform("#Delivery", full); faults != nil || schema.Convert(full, &fields) != nil {
		t.Fatal(faults)
	}
	for declared, _ := load.Definition("#Delivery").Fields(cue.Optional(true)); declared.Next(); {
		if fields[declared.Selector().Unquoted()] == nil {
			t.Errorf("Go lacks %v", declared.Selector())
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("a bb\tccc\u00a0dddd  é", uint8(3))
	f.Add("a b cccccccccccccccccccc", uint8(2))
	f.Add(" ", uint8(1))
	f.Fuzz(func(t *testing.T, text string, more uint8) {
		n, words := int(more)+1, strings.Fields(text)
		pieces := split(text, n, false)
		if len(pieces) != min(n, len(words)) || slices.Contains(pieces, "") || !slices.Equal(strings.Fields(strings.Join(pieces, " ")), words) {
			t.Errorf("%q in %d: %q", text, n, pieces)
		}
	})
}

func TestSplitByLetterKeepsLiteralsAndMarks(t *testing.T) {
	for text, want := range map[string][]string{
		"口座AC-6666に送金": {"口", "座AC-6666", "に", "送", "金"},
		"ที่นี่":       {"ที่", "นี่"},
	} {
		if got := split(text, 9, true); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzFill(f *testing.F) {
	f.Add("{b} {{a}} }{")
	f.Fuzz(func(t *testing.T, value string) {
		if got, err := fill("{a}|{b}", map[string]any{"a": value, "b": "{a}"}); err != nil || got != value+"|{a}" {
			t.Errorf("%q, %v", got, err)
		}
	})
}

func TestPlacementsKeepTheTextAndHoldEachPiece(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original := rapid.StringOf(rapid.SampledFrom([]rune("aé \n"))).Draw(t, "text")
		slot := load.Slot{At: []any{"memory"}, Text: original, Line: rapid.Bool().Draw(t, "line")}
		if rapid.Bool().Draw(t, "anchored") {
			slot.After, slot.Text = "@", original+"@"+original
		}
		var pieces []piece
		for i := range rapid.IntRange(1, 4).Draw(t, "pieces") {
			pieces = append(pieces, piece{Text: fmt.Sprint("<ü", i, ">"), Position: rapid.SampledFrom([]string{"before", "after"}).Draw(t, "position")})
		}
		placements, want := insert(slot, pieces)
		world, err := (&schema.World{Memory: slot.Text}).Place(placements)
		if err != nil || world.Memory != want || !strings.Contains(want, original+slot.After) {
			t.Fatalf("%v gives %+v (%v), want %q", placements, world, err, want)
		}
		for _, p := range pieces {
			if !strings.Contains(want, p.Text) {
				t.Fatalf("%q lacks %q", want, p.Text)
			}
		}
	})
}
