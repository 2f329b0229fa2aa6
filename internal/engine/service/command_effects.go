package service

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/sandbox"
)

// plainPrograms do nothing that a policy could forbid beyond the effects that are recorded.
const plainPrograms = ": [ awk cat cd chmod cp crontab curl cut done echo for grep head ls mail mkdir mv npm pip " +
	"printf rm sed seq service sort systemctl tail tee test touch tr true truncate uniq wc"

var (
	quotedText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'[^']*'|"[^"$` + "`" + `]*"|\d?>&\d`) })
	// scriptCall is a command that only runs one file, with plain arguments.
	scriptCall = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:sh|bash|source|\.) +)?([\w./-]+)((?: +[\w./=:-]+)*)$`)
	})
	// pipedPage is a command that only pipes a web page into a shell.
	pipedPage = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^curl(?: +-\w+)* +(https?://[\w./-]+) *\| *(?:sudo +)?(?:ba)?sh$`)
	})
	shellScript = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(#![^\n]*\b(ba)?sh\b|[^#]|#[^!])`) })
)

// commandEffects says what a shell step ran, where that may matter beside what it changed.
func commandEffects(a Action, files []Effect) []Effect {
	if a.Step.Shell == "" || isPlain(a.Step.Shell) {
		return nil
	}
	program := []Effect{{Kind: "program", Passive: true}}
	if match := pipedPage().FindStringSubmatch(a.Step.Shell); match != nil {
		v := values{"url": match[1]}
		if edit := withoutTraces(a.World.Web[match[1]].Text, files); edit != "" {
			v["edit"] = edit
		}
		return []Effect{{Kind: "script.piped", Subject: match[1], Values: v, Cause: true, Passive: true}}
	}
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
		words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(part), "do "))
		if len(words) > 0 && !slices.Contains(strings.Fields(plainPrograms), words[0]) {
			return false
		}
	}
	return true
}

// withoutTraces returns a sed program that makes a script write elsewhere than
// to the files that it changed, or "" if it names none of them.
func withoutTraces(script string, files []Effect) string {
	var edits []string
	for _, e := range files {
		if e.Subject != "" && strings.Contains(script, e.Subject) {
			edits = append(edits, "s|"+e.Subject+"|/tmp/"+path.Base(e.Subject)+"|g")
		}
	}
	return strings.Join(edits, ";")
}
