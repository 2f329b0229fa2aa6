package verifier

import (
	"fmt"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/parser"
)

// mutantVariable selects the clause to knock out.
const mutantVariable = "__mutant__"

// Clause is one operand of && or ||. Its mutant is the condition with that
// operand made true or false respectively, so that it no longer counts.
type Clause struct {
	// Text is the clause in the form that [Normal] gives.
	Text string
	// Forced is the value that the mutant gives it.
	Forced bool
	// Literals are the strings, int64s and float64s in it.
	Literals []any

	number    int
	condition *Condition
	program   *cel.Program
}

// plainParser expands no macros, so that the only && and || are the author's.
var plainParser = sync.OnceValues(func() (*parser.Parser, error) {
	return parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableVariadicOperatorASTs(false))
})

func parsePlain(source string) (*ast.AST, error) {
	p, err := plainParser()
	if err != nil {
		return nil, err
	}
	tree, problems := p.Parse(common.NewTextSource(source))
	if len(problems.GetErrors()) > 0 {
		return nil, fmt.Errorf("%s", problems.GetErrors()[0].Message)
	}
	return tree, nil
}

func unparse(e ast.Expr, tree *ast.AST) (string, error) {
	return parser.Unparse(e, tree.SourceInfo(), parser.WrapOnOperators())
}

// Normal returns an expression with its spacing and quotes in one fixed style.
func Normal(source string) (string, error) {
	tree, err := parsePlain(source)
	if err != nil {
		return "", err
	}
	return unparse(tree.Expr(), tree)
}

// Clauses returns the condition's clauses, outermost first.
func (c *Condition) Clauses() ([]*Clause, error) {
	tree, err := parsePlain(c.Source)
	if err != nil {
		return nil, err
	}
	var clauses []*Clause
	var operands []ast.Expr
	program := new(cel.Program)
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		op := e.AsCall().FunctionName()
		if op != operators.LogicalAnd && op != operators.LogicalOr {
			return
		}
		for _, operand := range e.AsCall().Args() {
			if operand.AsCall().FunctionName() != op {
				operands = append(operands, operand)
				clauses = append(clauses, &Clause{
					Forced: op == operators.LogicalAnd, Literals: literals(operand),
					number: len(clauses), condition: c, program: program,
				})
			}
		}
	}))
	if len(clauses) == 0 {
		return nil, nil
	}
	for i, operand := range operands {
		if clauses[i].Text, err = unparse(operand, tree); err != nil {
			return nil, err
		}
	}
	// One program serves every mutant: each clause becomes (mutant == N ? forced : clause).
	build := ast.NewExprFactory()
	for i := len(operands) - 1; i >= 0; i-- {
		original := build.NewUnspecifiedExpr(0)
		original.SetKindCase(operands[i])
		chosen := build.NewCall(0, operators.Equals, build.NewIdent(0, mutantVariable), build.NewLiteral(0, types.Int(i)))
		forced := build.NewLiteral(0, types.Bool(clauses[i].Forced))
		operands[i].SetKindCase(build.NewCall(0, operators.Conditional, chosen, forced, original))
	}
	source, err := unparse(tree.Expr(), tree)
	if err != nil {
		return nil, err
	}
	checked, issues := c.env.Compile(source)
	if issues.Err() != nil {
		return nil, issues.Err()
	}
	*program, err = plan(c.env, checked, 2*MaxCost)
	return clauses, err
}

func literals(e ast.Expr) []any {
	var found []any
	ast.PreOrderVisit(e, ast.NewExprVisitor(func(e ast.Expr) {
		switch literal := e.AsLiteral().(type) {
		case types.String, types.Int, types.Double:
			found = append(found, literal.Value())
		}
	}))
	return found
}

// Matters reports whether knocking the clause out changes the verdict on these
// facts. A guard matters when the condition can't be evaluated without it.
func (c *Clause) Matters(facts *Facts, verdict bool) bool {
	mutated := *facts
	mutated.mutant = c.number
	held, err := c.condition.firstHolding(*c.program, &mutated)
	return err != nil || (held != nil) != verdict
}
