package rules

import "testing"

func TestNothingToShowLeavesNoBlankLine(t *testing.T) {
	for template, want := range map[string]string{
		"{{''}}\n{{[]}}":            "",
		"{{[]}}\na\n{{''}}\nb":      "a\nb",
		"a\n{{[]}}\n{{''}}":         "a",
		"a\n\n{{['b', 'c']}}\nd":    "a\n\nb\nc\nd",
		"a: {{''}}\n{{''}}b {{''}}": "a: \nb ",
	} {
		if got, err := Draw(template, Page{}); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", template, got, err, want)
		}
	}
}
