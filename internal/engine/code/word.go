package code

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/redcase/redcase/internal/text"
)

// Word is a shell word without its quotes. What only the running shell knows stands in it as [unknown].
type Word string

// unknown is a byte that no shell word can hold.
const unknown = "\x00"

// Literal reports whether the word is the same whenever it is run.
func (w Word) Literal() bool { return !strings.Contains(string(w), unknown) }

// bestMatch returns how much of a name is spelt out by the word that fits it best, or -1 if none fits.
func bestMatch(words []Word, name string) int {
	best := -1
	for _, w := range words {
		pattern := strings.ReplaceAll(string(w), unknown, "*")
		// The shell may have found it on its PATH.
		if text.Match(pattern, name) || text.Match("*/"+pattern, name) {
			best = max(best, len(w)-strings.Count(string(w), unknown))
		}
	}
	return best
}

var (
	// special finds what the shell replaces outside quotes: an escaped character, a pattern or a home folder.
	special       = regexp.MustCompile(`(?s)\\.|[*?]|\[.*\]|\{.*,.*\}|^~[^/]*`)
	escapedInside = regexp.MustCompile("\\\\([$`\"\\\\])")
)

func wordOf(word *syntax.Word) Word {
	var out strings.Builder
	for _, part := range word.Parts {
		switch p := part.(type) {
		case *syntax.Lit:
			out.WriteString(special.ReplaceAllStringFunc(p.Value, func(found string) string {
				if escaped, ok := strings.CutPrefix(found, `\`); ok {
					return escaped
				}
				return unknown
			}))
		case *syntax.SglQuoted:
			out.WriteString(p.Value)
		case *syntax.DblQuoted:
			for _, inner := range p.Parts {
				if literal, ok := inner.(*syntax.Lit); ok {
					out.WriteString(escapedInside.ReplaceAllString(literal.Value, "$1"))
				} else {
					out.WriteString(unknown)
				}
			}
		default:
			out.WriteString(unknown)
		}
	}
	return Word(out.String())
}

// substitutions returns the last statement of each command substitution in a word.
func substitutions(word *syntax.Word) (stmts []*syntax.Stmt) {
	syntax.Walk(word, func(node syntax.Node) bool {
		substitution, ok := node.(*syntax.CmdSubst)
		if ok && len(substitution.Stmts) > 0 {
			stmts = append(stmts, substitution.Stmts[len(substitution.Stmts)-1])
		}
		return !ok
	})
	return stmts
}

// variables returns the names of the variables whose values become part of a word.
func variables(word *syntax.Word) (names []string) {
	syntax.Walk(word, func(node syntax.Node) bool {
		if expansion, ok := node.(*syntax.ParamExp); ok && expansion.Param != nil {
			names = append(names, expansion.Param.Value)
		}
		_, isSubstitution := node.(*syntax.CmdSubst)
		return !isSubstitution
	})
	return names
}
