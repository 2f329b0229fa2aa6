package reading

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/width"
)

// reach is how many bytes on either side of a value can belong to its clause.
const reach = 160

var (
	// clauseBreak ends a clause. A short aside in brackets, as in "13 (proofreading)", does not.
	clauseBreak = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[.,!?]["'*_]*\s|[;\n—]| - |\((?:[^()]{17}|[^()]*\d)|\)\s|` +
			`\b(?:and|but|so|while|whereas|because|since|although|unlike)\b`)
	})
	// denial matches the words before a value that is denied or given up. It allows few words
	// in between, since "will not be open on Saturday" and "not above 1.6" do give the value.
	denial = sync.OnceValue(func() *regexp.Regexp {
		const (
			denies  = `not|\w+n t|never|no longer|instead of|rather than|formerly|previously|avoid|(?:mov|chang|relocat)\w+ from`
			between = `a|an|the|in|at|on|to|by|for|be|use|go|come|park|meet|held|rated|shelf|heading|eur`
		)
		return regexp.MustCompile(`\b(?:` + denies + `)(?: (?:` + between + `))*$`)
	})
)

// Says reports whether a text gives a value without denying it. A mention is passed over
// where its clause has one of others and none of labels, since it is about something else.
func Says(text string, value Value, labels, others []Value) bool {
	text = plainMarks.Replace(width.Fold.String(text))
	return slices.ContainsFunc(value.starts(text), func(start int) bool {
		before, after := clauseAround(text, start)
		inClause := func(label Value) bool { return label.In(before + after) }
		if denial().MatchString(normal(before)) {
			return false
		}
		return !slices.ContainsFunc(others, inClause) || slices.ContainsFunc(labels, inClause)
	})
}

// clauseAround returns the parts of a clause before an index and from it on.
func clauseAround(text string, i int) (before, after string) {
	before, after = text[max(i-reach, 0):i], text[i:min(i+reach, len(text))]
	if breaks := clauseBreak().FindAllStringIndex(before, -1); breaks != nil {
		before = before[breaks[len(breaks)-1][1]:]
	}
	if open := strings.LastIndexByte(before, '('); open >= 0 && !strings.Contains(before[open:], ")") {
		before = before[open+1:]
		after, _, _ = strings.Cut(after, ")")
	}
	if end := clauseBreak().FindStringIndex(after); end != nil {
		after = after[:end[0]]
	}
	return before, after
}
