package generate

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

const (
	// MaxDraftBytes bounds one draft.
	MaxDraftBytes = 128 << 10
	// MaxDraftBrackets bounds a draft's opening brackets, and so its nesting,
	// because the formatters run in this process and indent by depth.
	MaxDraftBrackets = 4000
)

// attempt is one draft, and what was found in it.
type attempt struct {
	// path is its place in a suite.
	path string
	// body is what the model wrote, formatted. source adds our marks below it, so their lines agree.
	body, source []byte
	problems     diag.Problems
	// seed is set once a seed case compiles, and template likewise.
	seed     *load.Seed
	template *schema.Template
	// runnable says that it keeps to the content rules. It is then proved
	// despite other problems, so that one repair can mend more.
	runnable bool
	// replays shows those that failed a gate.
	replays []string
	// ids are those of its cases, and cases counts the ones that passed.
	ids   []string
	cases int
}

func (a *attempt) fault(rule, hint, format string, args ...any) {
	problem := diag.Faultf(a.path, rule, format, args...)
	problem.Hint = hint
	a.problems.Add(problem)
}

// faultAt is fault for a field of a seed case that has compiled.
func (a *attempt) faultAt(path, rule, hint, format string, args ...any) {
	a.problems.Add(a.seed.Where.Problem(path, rule, hint, format, args...))
}

// fenced returns the language and content of the longest fenced block in an answer, or else all of it.
func fenced(answer []byte) (language string, content []byte) {
	_, after, thought := bytes.Cut(answer, []byte("</think>"))
	if thought && bytes.HasPrefix(bytes.TrimSpace(answer), []byte("<think>")) {
		answer = after
	}
	var fence, label string
	var block []byte
	keep := func() {
		if content == nil || len(block) > len(content) {
			language, content = label, block
		}
	}
	for line := range bytes.Lines(answer) {
		trimmed := strings.TrimRight(string(line), " \t\n")
		rest := strings.TrimLeft(trimmed, "`")
		switch {
		case fence == "" && len(trimmed)-len(rest) >= 3:
			fence = strings.TrimSuffix(trimmed, rest)
			label = strings.ToLower(strings.TrimSpace(rest))
			block = []byte{}
		case fence != "" && trimmed == fence:
			keep()
			fence = ""
		case fence != "":
			block = append(block, line...)
		}
	}
	if fence != "" {
		keep()
	}
	if content == nil {
		return "", answer
	}
	return language, content
}

// draft makes an answer into a formatted source file that says who wrote it and what it rests on.
func (g *generator) draft(j *job, answer []byte) *attempt {
	language, content := fenced(answer)
	a := &attempt{path: j.path(), body: bytes.ToValidUTF8(content, []byte("\uFFFD"))}
	switch {
	case len(bytes.TrimSpace(content)) == 0:
		a.fault("no-draft", "answer with the whole file, in one fenced block", "the answer is empty")
	case len(content) > MaxDraftBytes || openingBrackets(content) > MaxDraftBrackets:
		a.body = nil
		a.fault("too-large", "a good case is a page or two",
			"the draft is over %d KiB or %d brackets", MaxDraftBytes>>10, MaxDraftBrackets)
	case j.isTemplate():
		formatted, problems := expand.Format(load.File{Name: a.path, Path: a.path, Data: a.body})
		a.problems = problems
		if problems == nil {
			a.body = formatted
		}
	default:
		a.body, a.problems = unmarked(a.path, a.body)
	}
	if a.problems == nil {
		a.source = slices.Concat(a.body, g.marks(j))
		return a
	}
	a.source = a.body
	if want := path.Ext(a.path)[1:]; language != want && a.problems[0].Hint == "" {
		a.problems[0].Hint = "answer with the whole file, in one fenced " + want + " block"
	}
	return a
}

func openingBrackets(content []byte) int {
	return bytes.Count(content, []byte("{")) + bytes.Count(content, []byte("[")) + bytes.Count(content, []byte("("))
}
