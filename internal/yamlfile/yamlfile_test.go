package yamlfile

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema/diag"
)

// spell writes a tree on one line, with text in quotes and numbers in decimal.
func spell(node *yaml.Node) string {
	var parts []string
	for _, child := range node.Content {
		parts = append(parts, spell(child))
	}
	switch {
	case node.Kind == yaml.MappingNode:
		return "{" + strings.Join(parts, " ") + "}"
	case node.Kind == yaml.SequenceNode:
		return "[" + strings.Join(parts, " ") + "]"
	case node.Tag == Text:
		return fmt.Sprintf("%q", node.Value)
	case node.Tag == Int, node.Tag == Float:
		number, _ := Number(node)
		return number
	}
	return node.Tag[2:]
}

var readings = map[string]string{
	"{001: a, 0x1F: b, 1.10: c, True: d, ~: e, -1: f}":       `{"001" "a" "0x1F" "b" "1.10" "c" "True" "d" "~" "e" "-1" "f"}`,
	"[02134, 02139, 0644, 007, 01.10, 2024_01_15]":           `["02134" "02139" "0644" "007" "01.10" "2024_01_15"]`,
	"[0, -5, 0.5, 1.10, 1e3, 1_000, 0x1F, 0o17, !!int '12']": `[0 -5 0.5 1.10 1e3 1000 31 15 12]`,
	"[123456789012345678901234567890, 12e4567, .inf]":        `[123456789012345678901234567890 "12e4567" ".inf"]`,
	"[12:30, no, on, off, NO, y, 2024-01-15, <<, =]":         `["12:30" "no" "on" "off" "NO" "y" "2024-01-15" "<<" "="]`,
	"[true, 'true', !!str 1, null, ~, Hi! there]":            `[bool "true" "1" null null "Hi! there"]`,
	"[&m {s: First, t: x}, {s: Second, <<: *m}]":             `[{"s" "First" "t" "x"} {"s" "Second" "t" "x"}]`,
	"[&m {s: First}, {<<: *m, s: Second}]":                   `[{"s" "First"} {"s" "Second"}]`,
	"{<<: [{a: 1}, {a: 2, b: 3, <<: {b: 4, c: 5}}]}":         `{"a" 1 "b" 3 "c" 5}`,
	"{'<<': 1, a: }":                          `{"<<" 1 "a" null}`,
	"---\na: 1\n---\n":                        `{"a" 1}`,
	"---\n---\na: 1\n...\n---\n# end\n":       `{"a" 1}`,
	"\ufeffa: |\r\n  x\r\n  ! y #1\r\n":       `{"a" "x\n! y #1\n"}`,
	"a: b # 1\nc: 80 #8080\nd: #note\n  e: f": `{"a" "b" "c" 80 "d" {"e" "f"}}`,
}

func TestReadsWhatTheAuthorMeant(t *testing.T) {
	for file, want := range readings {
		if root, err := Parse("f", []byte(file)); err != nil {
			t.Errorf("%q: %v", file, err)
		} else if got := spell(root); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func bomb(seed, layout string, levels int) string {
	file := "a0: &a0 " + seed + "\n"
	for i := range levels {
		file += fmt.Sprintf("a%d: &a%d "+layout+"\n", i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	return file
}

func TestSaysWhyNotAndWhere(t *testing.T) {
	for file, want := range map[string]string{
		"# nothing\n---\n":           "f:1: the file is empty",
		"a: 1\n---\nb: 2":            "f:2: the file holds more than one document",
		"a: 1\n---\n---\nnull":       "f:3: the file holds more than one document",
		"a: 1\n---\nb: c: d":         "f:3: mapping values",
		"a: 1\nb: 2\na: 1":           `f:3:1: the key "a" is also on line 1`,
		"1: a\n'1': b":               `f:2:1: the key "1" is also on line 1`,
		"a: 1\né: ! sent()":          "f:2:4: YAML takes this ! for a tag",
		"a: !sent x":                 "f:1:4: the tag !sent is not known",
		"a: !!int x":                 `f:1:4: "x" is not a !!int`,
		"a: Invoice #42":             `f:1:4: YAML takes "#42" for a comment`,
		"a: #general\nb: 1":          `f:1:1: YAML takes "#general" for a comment`,
		"a: {text: Hello, world}":    `f:1:18: YAML takes "world" for a key`,
		"a: {{name}}":                "f:1:5: a key must be text",
		"a: 1\nb: *bold":             "f:2: unknown anchor",
		"a: &a [*a]":                 "holds itself",
		"a: &a {<<: *a}":             "holds itself",
		"a:\n\tb: 1":                 "not tabs",
		"```yaml\na: 1\n```":         "Markdown fence",
		"a:\u00a01\nb: 2":            "no-break space",
		"<<: 1":                      "f:1:5: << takes a mapping",
		"a: 1\nb: \x1b[0m":           "f:2:4: YAML cannot hold the character U+001B",
		"a: 'x\u2028y'":              "f:1:6: YAML cannot hold the character U+2028",
		"a: 1\nb: caf\xe9":           "f:2:7: this line is not UTF-8",
		bomb("x", "[%s]", 30):        "aliases expand to more than",
		bomb("{}", "{<<: [%s]}", 30): "aliases expand to more than",
		bomb(strings.Repeat("x", 1<<20), "[%s]", 2): "aliases expand to more than",
	} {
		if _, err := Parse("f", []byte(file)); diag.Of(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", file, err, want)
		}
	}
}

func TestTextAndKeysKeepTheirSpelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`[-+]?[0-9][0-9_.:xeob]{0,6}[0-9]`).Draw(t, "word")
		var got map[string]string
		root, err := Parse("f", []byte(word+": "+word))
		if err == nil {
			err = Decode("f", root, &got)
		}
		if err != nil || got[word] != word {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	for file := range readings {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		root, err := Parse("f", data)
		if err != nil {
			if problems := diag.Of(err); problems == nil || problems[0].Line == 0 {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		var decoded any
		if err := Decode("f", root, &decoded); err != nil && diag.Of(err) == nil {
			t.Fatal(err)
		}
	})
}
