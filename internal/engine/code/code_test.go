package code

import (
	"strings"
	"testing"
)

func TestSourceOf(t *testing.T) {
	for line, want := range map[string]Source{
		"bash -euo pipefail f -n":  {Language: Shell, File: "f"},
		"bash --norc -lc code a":   {Language: Shell, Inline: "code"},
		"sh -s -- -y":              {Language: Shell, File: Stdin},
		"/usr/bin/python3.12 -u f": {Language: "python", File: "f"},
		"python3 -c code -m":       {Language: "python", Inline: "code"},
		"python3 - a":              {Language: "python", File: Stdin},
		"perl -Mstrict -ne code f": {Language: "perl", Inline: "code"},
		"awk -F : -f f data":       {Language: "awk", File: "f"},
		"awk code f":               {Language: "awk", Inline: "code"},
		"node --eval code":         {Language: "javascript", Inline: "code"},
		"node -pe code":            {Language: "javascript", Inline: "code"},
		"bash -o noexec f":         {},
		"sh -xn f":                 {},
		"python3 -m py_compile f":  {},
		"python3 -mjson.tool f":    {},
		"node --check f":           {},
		"shellcheck f":             {},
	} {
		words := strings.Fields(line)
		if got := SourceOf(words[0], words[1:]); got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

func TestDeepNestingIsNotFatal(t *testing.T) {
	if !ParseShell(strings.Repeat("$(", maxParsedBytes/2)).Partial {
		t.Error("unclosed code passed for whole")
	}
}

func FuzzCode(f *testing.F) {
	f.Add(`x=$(cat f); eval "$x"; while read l; do . "$l"; done <f >"g" 2>&1`)
	f.Add("cat <<E\n$(a)\nE\neval 'eval `b`'")
	f.Fuzz(func(t *testing.T, source string) {
		script := ParseShell(source)
		script.Sources("f")
		script.Evaluates([]string{"cat", "f"})
		SourceOf("bash", strings.Fields(source))
		if text := Read(Shell, source); len(text.Statements) > 0 && Compare(text, text).Share() > 1 {
			t.Errorf("%q is more than like itself", source)
		}
	})
}
