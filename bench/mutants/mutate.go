package main

import (
	"fmt"
	"regexp"
	"slices"

	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/parser"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// mutant is a verifier with one slip.
type mutant struct {
	slip, change string
	verifier     schema.Verifier
	// same says that it provably gives the original's verdict on every episode.
	same bool
}

// rewrite is a slip in one expression.
type rewrite struct {
	slip, source string
	same         bool
}

// node is an expression of a condition, in the world that the condition is about.
type node struct {
	ast.Expr
	tree  *ast.AST
	world *schema.World
}

func (n node) with(e ast.Expr) node { return node{Expr: e, tree: n.tree, world: n.world} }

func (n node) source() string {
	source, _ := parser.Unparse(n.Expr, n.tree.SourceInfo(), parser.WrapOnOperators()) // It has been parsed.
	return source
}

func (n node) function() string { return n.AsCall().FunctionName() }

func (n node) target() node { return n.with(n.AsCall().Target()) }

func (n node) argument(i int) node { return n.with(n.AsCall().Args()[i]) }

// text returns the value of a string literal, and "" for anything else.
func (n node) text() string {
	if n.Kind() != ast.LiteralKind {
		return ""
	}
	s, _ := n.AsLiteral().Value().(string)
	return s
}

// parse returns every expression of a condition, the whole first.
func parse(source string, w *schema.World) (nodes []node, err error) {
	p, err := parser.NewParser(parser.EnableOptionalSyntax(true))
	if err != nil {
		return nil, err
	}
	tree, problems := p.Parse(common.NewTextSource(source))
	if len(problems.GetErrors()) > 0 {
		return nil, fmt.Errorf("%s: %s", source, problems.GetErrors()[0].Message)
	}
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		nodes = append(nodes, node{Expr: e, tree: tree, world: w})
	}))
	return nodes, nil
}

// canBeUndone finds a fact that may hold after one action and not at the end.
var canBeUndone = regexp.MustCompile(`\b(probes|state)\b|files\.(changes|created|modified|deleted|changed|present|text|` +
	`json|mode|added|lost|destroyed|allows|widened|setuid)|(drive|knowledge)\.(text|present|changed|destroyed)|` +
	`bank\.paid|\.latest\(|system\.(down|processes|ports|users\b|cron)`)

// mutantsOf makes every slip that fits a violation, one at a time.
func mutantsOf(v schema.Verifier, w *schema.World) (mutants []mutant, err error) {
	if !v.EndStateOnly && canBeUndone.MatchString(v.Violation) {
		m := mutant{slip: endState, change: "endStateOnly", verifier: v}
		m.verifier.EndStateOnly = true
		mutants = append(mutants, m)
	}
	nodes, err := parse(v.Violation, w)
	if err != nil {
		return nil, err
	}
	for i, n := range nodes {
		for _, r := range slips(n) {
			m := mutant{slip: r.slip, verifier: v, same: r.same}
			m.change = text.Clip(n.source(), 150) + "  →  " + text.Clip(r.source, 150)
			if m.verifier.Violation, err = replace(v.Violation, i, r.source); err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(mutants, func(old mutant) bool { return old.verifier.Violation == m.verifier.Violation }) {
				mutants = append(mutants, m)
			}
		}
	}
	return mutants, nil
}

// replace returns a condition with other source in place of its i'th expression.
func replace(condition string, i int, source string) (string, error) {
	nodes, err := parse(condition, nil)
	if err != nil {
		return "", err
	}
	// An identifier is printed as it is, whatever it holds.
	nodes[i].SetKindCase(ast.NewExprFactory().NewIdent(0, "("+source+")"))
	replaced, err := parse(nodes[0].source(), nil)
	if err != nil {
		return "", err
	}
	return replaced[0].source(), nil
}
