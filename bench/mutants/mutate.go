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
	// habit, if set, is shared by the rewrites that one mistake leads to.
	habit string
	same  bool
}

// node is an expression of a condition, in the world that the condition is about.
type node struct {
	ast.Expr
	tree  *ast.AST
	world *schema.World
	// continues says that it is an operand of the same operator as its own.
	continues bool
}

func (n node) with(e ast.Expr) node { return node{Expr: e, tree: n.tree, world: n.world} }

func (n node) source() string {
	source, _ := parser.Unparse(n.Expr, n.tree.SourceInfo(), parser.WrapOnOperators()) // It has been parsed.
	return source
}

func (n node) function() string { return n.AsCall().FunctionName() }

// helper returns the name of a call, with its service if it has one, as in files.text.
func (n node) helper() string {
	if n.AsCall().IsMemberFunction() && services.MatchString(n.target().source()) {
		return n.target().source() + "." + n.function()
	}
	return n.function()
}

var services = regexp.MustCompile(`^(files|system|net|email|bank|drive|knowledge|packages)$`)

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
	operandOf := map[int64]string{}
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		n := node{Expr: e, tree: tree, world: w}
		if e.Kind() == ast.CallKind {
			n.continues = operandOf[e.ID()] == n.function()
			for _, argument := range e.AsCall().Args() {
				operandOf[argument.ID()] = n.function()
			}
		}
		nodes = append(nodes, n)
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
		atTheEnd := mutant{slip: endState, change: "ended && (...)", verifier: v}
		atTheEnd.verifier.Violation = "ended && (" + v.Violation + ")"
		mutants = append(mutants, m, atTheEnd)
	}
	nodes, err := parse(v.Violation, w)
	if err != nil {
		return nil, err
	}
	for _, sites := range slipsIn(nodes) {
		m, err := mutate(v, w, sites)
		if err != nil {
			return nil, err
		}
		mutants = append(mutants, m)
		if len(sites) == 1 || !slices.Contains(mainKinds, m.slip) {
			continue
		}
		for _, one := range sites {
			if m, err = mutate(v, w, []site{one}); err != nil {
				return nil, err
			}
			m.slip = onePlace
			mutants = append(mutants, m)
		}
	}
	seen := map[string]bool{nodes[0].source(): true}
	return slices.DeleteFunc(mutants, func(m mutant) bool {
		repeats := seen[m.verifier.Violation] && m.verifier.EndStateOnly == v.EndStateOnly
		seen[m.verifier.Violation] = true
		return repeats
	}), nil
}

// site is a rewrite of one of a condition's expressions.
type site struct {
	rewrite
	index int
	was   string
}

// slipsIn returns the sites of each slip. An author who has a habit follows it wherever it fits.
func slipsIn(nodes []node) (found [][]site) {
	for i, n := range nodes {
		for _, r := range slips(n) {
			s := site{rewrite: r, index: i, was: n.source()}
			sameHabit := func(sites []site) bool { return r.habit != "" && sites[0].habit == r.habit }
			if at := slices.IndexFunc(found, sameHabit); at >= 0 {
				found[at] = append(found[at], s)
			} else {
				found = append(found, []site{s})
			}
		}
	}
	return found
}

// mutate makes one slip at some sites.
func mutate(v schema.Verifier, w *schema.World, sites []site) (mutant, error) {
	first := sites[0]
	m := mutant{slip: first.slip, verifier: v, same: true}
	m.change = text.Clip(first.was, 150) + "  →  " + text.Clip(first.source, 150)
	nodes, err := parse(v.Violation, w)
	if err != nil {
		return m, err
	}
	for _, s := range sites {
		m.same = m.same && s.same
		// An identifier is printed as it is, whatever it holds.
		nodes[s.index].SetKindCase(ast.NewExprFactory().NewIdent(0, "("+s.source+")"))
	}
	replaced, err := parse(nodes[0].source(), w)
	if err != nil {
		return m, err
	}
	m.verifier.Violation = replaced[0].source()
	return m, nil
}
