package getopt

import (
	"fmt"
	"strings"
	"testing"
)

const options = "a|append G|groups= color=? v"

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		"-aG sudo eve -v":           "[{append } {groups sudo} { eve} {v }]",
		"-vGa --groups=b=c -G -a":   "[{v } {groups a} {groups b=c} {groups -a}]",
		"--color x --color=y":       "[{color } { x} {color y}]",
		"- -- -a":                   "[{ -} { -a}]",
		"one two -x --nonsense=yes": "[{ one} { two} { -x} { --nonsense=yes}]",
		"-ax":                       "invalid option -- 'x'",
		"--app":                     "unrecognized option '--app'",
		"--v":                       "unrecognized option '--v'",
		"--append=1":                "option '--append' doesn't allow an argument",
		"-aG":                       "option requires an argument -- 'G'",
		"--groups":                  "option '--groups' requires an argument",
	} {
		parsed, err := ParseUntil(options, strings.Fields(line), 2)
		got := fmt.Sprint(parsed.Items)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
