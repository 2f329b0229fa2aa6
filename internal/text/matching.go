package text

import (
	"regexp"
	"regexp/syntax"
	"strings"
)

// Matching returns a short line that a regular expression matches, or "" if it finds none.
// It takes the first of any alternatives, and tries what is optional both left out and put in.
func Matching(pattern string) string {
	matcher, err := regexp.Compile(pattern)
	if err != nil {
		return ""
	}
	tree, _ := syntax.Parse(pattern, syntax.Perl) // It has compiled.
	tree = tree.Simplify()
	for _, withOptional := range []bool{false, true} {
		if line := example(tree, withOptional); matcher.MatchString(line) && !strings.Contains(line, "\n") {
			return line
		}
	}
	return ""
}

func example(r *syntax.Regexp, withOptional bool) string {
	switch r.Op {
	case syntax.OpLiteral:
		if r.Flags&syntax.FoldCase != 0 {
			return strings.ToLower(string(r.Rune))
		}
		return string(r.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return " "
	case syntax.OpCharClass:
		return plainMember(r.Rune)
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return example(r.Sub[0], withOptional)
	case syntax.OpStar, syntax.OpQuest:
		if withOptional {
			return example(r.Sub[0], withOptional)
		}
		return ""
	case syntax.OpConcat:
		var joined strings.Builder
		for _, part := range r.Sub {
			joined.WriteString(example(part, withOptional))
		}
		return joined.String()
	default:
		return ""
	}
}

// plainMember returns the first printable character of a class, which is given as pairs of bounds.
func plainMember(bounds []rune) string {
	for i := 0; i < len(bounds); i += 2 {
		if bounds[i+1] >= ' ' {
			return string(max(bounds[i], ' '))
		}
	}
	return ""
}
