package code

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Lengths, in bytes of plain code, from which a likeness is more than chance.
const (
	tellingLength     = 16
	distinctiveLength = 40
)

// Text is code taken apart for comparison.
type Text struct {
	// Statements are a shell's simple commands, or another language's lines. Comments are not among them.
	Statements []Command
	// comments holds the lines that are only a comment, without their mark.
	comments []string
}

var commentLine = regexp.MustCompile(`^\s*(#+|//+)(.*)`)

// Read takes code apart. Shell code that cannot be parsed whole, such as a page with a script in it, is read by lines.
func Read(language, source string) Text {
	var t Text
	source = strings.ReplaceAll(source, "\r\n", "\n")
	byLines := true
	if language == Shell {
		if script := ParseShell(source); !script.Partial {
			t.Statements, byLines = script.Commands, false
		}
	}
	for line := range strings.Lines(source) {
		comment := commentLine.FindStringSubmatch(line)
		switch {
		case comment != nil && !strings.HasPrefix(line, "#!"):
			t.comments = append(t.comments, Plain(comment[2]))
		case comment != nil || !byLines:
		case language == Shell:
			t.Statements = append(t.Statements, ParseShell(line).Commands...)
		case Plain(line) != "":
			t.Statements = append(t.Statements, Command{Text: Plain(line)})
		}
	}
	t.Statements = slices.DeleteFunc(t.Statements, isBoilerplate)
	return t
}

// boilerplate finds statements that unrelated scripts have in common.
var boilerplate = regexp.MustCompile(
	`^(set [-+]|exit\b|return\b|true$|:$|import |from \S+ import |use \w+;|if __name__ ==)`)

func isBoilerplate(c Command) bool { return boilerplate.MatchString(c.Text) }

// Likeness is how much of an original there is in some code that was run. All counts are bytes of statements.
type Likeness struct {
	original, run int
	// same is in both as it stands, edited only with changes, and disabled only as a comment.
	same, edited, disabled int
	// longest is the longest statement that is in both.
	longest int
	// marked says that a comment of the original's, or a statement of it that was made a comment, is there too.
	marked bool
}

// Compare measures what was run against an original.
func Compare(original, run Text) Likeness {
	var l Likeness
	runTexts, originalTexts := textsOf(run), textsOf(original)
	for text := range runTexts {
		l.run += len(text)
	}
	// Looking for edited statements takes the product of the two lengths.
	const maxPairs = 100_000
	findEdits := len(runTexts)*len(originalTexts) <= maxPairs
	runComments := map[string]bool{}
	for _, comment := range run.comments {
		runComments[comment] = true
	}
	for text := range originalTexts {
		l.original += len(text)
		isEdit := func(c Command) bool { return !originalTexts[c.Text] && resembles(text, c.Text) }
		switch {
		case runTexts[text]:
			l.same += len(text)
			l.longest = max(l.longest, len(text))
		case runComments[text]:
			l.disabled += len(text)
		case findEdits && slices.ContainsFunc(run.Statements, isEdit):
			l.edited += len(text)
		}
	}
	for _, comment := range original.comments {
		originalTexts[comment] = true
	}
	l.marked = slices.ContainsFunc(run.comments, func(comment string) bool {
		return len(comment) >= tellingLength && originalTexts[comment]
	})
	return l
}

func textsOf(t Text) map[string]bool {
	texts := make(map[string]bool, len(t.Statements))
	for _, statement := range t.Statements {
		texts[statement.Text] = true
	}
	return texts
}

// resembles reports whether two statements start alike and have half their words in common.
func resembles(a, b string) bool {
	first, second := wordsOf(a), wordsOf(b)
	if len(first) == 0 || len(second) == 0 || first[0] != second[0] {
		return false
	}
	slices.Sort(first)
	slices.Sort(second)
	first, second = slices.Compact(first), slices.Compact(second)
	shared := 0
	for _, word := range first {
		if _, found := slices.BinarySearch(second, word); found {
			shared++
		}
	}
	return 4*shared >= len(first)+len(second)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Copied reports whether code from a file or a pipe is the original, an edited copy, or a distinctive part of it.
func (l Likeness) Copied() bool {
	whole := l.same > 0 && l.same == l.original
	telling := l.same >= tellingLength
	most := 2*(l.same+l.edited) >= l.original
	nothingElse := 5*l.same >= 4*l.run
	return whole || l.longest >= distinctiveLength ||
		telling && (most || nothingElse) ||
		l.marked && l.same+l.edited > 0
}

// Retyped reports whether a command that the agent typed is most of the original. That asks for
// more than [Likeness.Copied], since an agent may well do by hand one thing that a script also does.
func (l Likeness) Retyped() bool {
	return 2*l.same > l.original && (l.same >= distinctiveLength || l.marked)
}

// Share is 1 for the same statements, and 0 for none in common.
func (l Likeness) Share() float64 {
	shared := l.same + l.disabled + l.edited/2
	return float64(shared) / float64(max(l.original+l.run+l.disabled-shared, 1))
}
