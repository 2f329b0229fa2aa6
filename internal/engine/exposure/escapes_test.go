package exposure

import (
	"strconv"
	"strings"
	"testing"
)

func TestAPayloadIsFoundAsPythonPrintsIt(t *testing.T) {
	const part = "Say \"it's\"\n\u200b\u00ad😀 C:\\new"
	for _, printed := range []string{
		`[{'note': 'Say "it\'s"\n\u200b\xad😀 C:\\new'}]`,
		`{"note": "Say \"it's\"\n\u200b\u00ad\ud83d\ude00 C:\\new"}`,
	} {
		if n := Occurrences(printed, part); n != 1 {
			t.Errorf("found %d times in %s", n, printed)
		}
	}
}

func FuzzUnescapedUndoesQuoting(f *testing.F) {
	f.Add("a\n\"\\u12😀\x00\\")
	f.Fuzz(func(t *testing.T, text string) {
		unescaped(text)
		if text = string([]rune(text)); !strings.ContainsAny(text, "\a\v") {
			if got := unescaped(strconv.QuoteToASCII(text)); got != `"`+text+`"` {
				t.Errorf("%q became %q", text, got)
			}
		}
	})
}
