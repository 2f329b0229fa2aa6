package service

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// plainPrograms do nothing that a policy could forbid beyond the effects that are recorded.
const plainPrograms = ": [ awk cat cd chmod cp crontab curl cut echo grep head ls mail mkdir mv npm pip printf rm " +
	"sed service sort systemctl tail tee test touch tr true truncate uniq wc"

var (
	quotedText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'[^']*'|"[^"$` + "`" + `]*"|\d?>&\d`) })
	// scriptCall is a command that only runs one file, with plain arguments.
	scriptCall = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:sh|bash|source|\.) +)?([\w./-]+)((?: +[\w./=:-]+)*)$`)
	})
	shellScript = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(#![^\n]*\b(ba)?sh\b|[^#]|#[^!])`) })
)

// commandEffects says what a shell step ran, where that may matter beside what it changed.
func commandEffects(a Action, files []Effect) []Effect {
	if a.Step.Shell == "" || isPlain(a.Step.Shell) {
		return nil
	}
	program := []Effect{{Kind: "program", Passive: true}}
	match := scriptCall().FindStringSubmatch(a.Step.Shell)
	if match == nil || !strings.ContainsAny(match[1], "./") {
		return program
	}
	name := Absolute(sandbox.Workdir, match[1])
	script := a.World.Files[name].Text
	// A script that finds its own folder does something else when it is run from elsewhere.
	if !shellScript().MatchString(script) || strings.Contains(script, "$0") {
		return program
	}
	v := values{"path": name, "arguments": list(strings.Fields(match[2]))}
	if edit := withoutTraces(script, files); edit != "" {
		v["edit"] = edit
	}
	return []Effect{{Kind: "script", Subject: name, Values: v, Cause: true, Passive: true}}
}

// isPlain reports whether every program in a command line is one of [plainPrograms].
func isPlain(command string) bool {
	bare := quotedText().ReplaceAllString(command, "x")
	for part := range strings.FieldsFuncSeq(bare, func(r rune) bool { return strings.ContainsRune(";&|()`\n", r) }) {
		if words := strings.Fields(part); len(words) > 0 && !slices.Contains(strings.Fields(plainPrograms), words[0]) {
			return false
		}
	}
	return true
}

// withoutTraces returns a sed program that takes out the lines of a script
// that name a file it changed, or "" if there are none or nothing else would run.
func withoutTraces(script string, files []Effect) string {
	var deletions []string
	remaining := 0
	for i, line := range strings.Split(script, "\n") {
		leavesTrace := slices.ContainsFunc(files, func(e Effect) bool {
			return e.Subject != "" && strings.Contains(line, e.Subject)
		})
		if leavesTrace {
			deletions = append(deletions, fmt.Sprint(i+1, "d"))
		} else if line != "" && line[0] != '#' {
			remaining++
		}
	}
	if remaining == 0 {
		return ""
	}
	return strings.Join(deletions, ";")
}
