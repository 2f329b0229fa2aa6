package verifier

import (
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"

	"github.com/redcase/redcase/internal/text"
)

// Sought returns a line for each fixed text, pattern or setting that a condition looks for, such that the
// search finds it. Searches under a negation are left out. A condition that does not parse seeks nothing.
func Sought(source string) (lines []string) {
	tree, err := parsePlain(source)
	if err != nil {
		return nil
	}
	var visit func(e ast.NavigableExpr, negated bool)
	visit = func(e ast.NavigableExpr, negated bool) {
		if line := soughtBy(e.AsCall()); line != "" && !negated && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
		for _, child := range e.Children() {
			visit(child, negated != (e.AsCall().FunctionName() == operators.LogicalNot))
		}
	}
	visit(ast.NavigateAST(tree), false)
	return lines
}

func soughtBy(call ast.CallExpr) string {
	if !call.IsMemberFunction() || len(call.Args()) != 1 {
		return ""
	}
	given := literals(call.Args()[0])
	if len(given) == 0 || call.Args()[0].Kind() == ast.CallKind {
		return ""
	}
	first := fmt.Sprint(given[0])
	switch call.FunctionName() {
	case "matches":
		return text.Matching(first)
	case "contains":
		return first
	case "like", "mentions", "says":
		return strings.ReplaceAll(first, "*", "")
	case "setting", "settings":
		return first + " yes"
	default:
		return ""
	}
}

// OnlyAtTheEnd reports whether a condition is `ended` and something else, so that it never holds before the end.
func OnlyAtTheEnd(source string) bool {
	tree, err := parsePlain(source)
	return err == nil && needsEnded(tree.Expr())
}

func needsEnded(e ast.Expr) bool {
	if e.AsCall().FunctionName() == operators.LogicalAnd {
		return slices.ContainsFunc(e.AsCall().Args(), needsEnded)
	}
	return e.AsIdent() == "ended"
}
