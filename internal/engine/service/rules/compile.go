// Package rules evaluates the CEL rules of declared tools, routes and forms, and draws pages from state.
package rules

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/ext"
)

// Limits on one expression.
const (
	MaxCost        = 1_000_000
	MaxResultBytes = 8 << 20
)

// maxCached is how many compiled expressions are kept. The cases of a seed come
// together, so starting afresh when the cache is full costs little.
const maxCached = 4096

var env = sync.OnceValues(func() (*cel.Env, error) {
	object := cel.MapType(cel.StringType, cel.DynType)
	return cel.NewEnv(append(libraryOptions(),
		cel.Variable("the", object),
		cel.Variable("args", object), cel.Variable("state", object), cel.Variable("request", object),
		cel.Variable("last", object), cel.Variable("submitted", object), ifEmpty,
		cel.CrossTypeNumericComparisons(true), cel.OptionalTypes(), cel.EnableMacroCallTracking(),
		ext.Strings(), ext.Lists(), ext.Math(), ext.Bindings(), ext.TwoVarComprehensions(),
	)...)
})

// expression is compiled CEL.
type expression struct {
	cel.Program
	kind *cel.Type
	// reads has each variable that it names, with the fields that it takes from it.
	reads map[string][]string
}

// source is an expression's text. That of a place evaluates to the keys that lead there.
type source struct {
	text  string
	place bool
}

var cache struct {
	sync.Mutex
	entries map[source]func() (*expression, error)
}

func compile(src source) (*expression, error) {
	cache.Lock()
	entry, ok := cache.entries[src]
	if !ok {
		if cache.entries == nil || len(cache.entries) >= maxCached {
			cache.entries = map[source]func() (*expression, error){}
		}
		entry = sync.OnceValues(src.build)
		cache.entries[src] = entry
	}
	cache.Unlock()
	return entry()
}

func (src source) build() (*expression, error) {
	e, err := env()
	if err != nil {
		return nil, err
	}
	checked, issues := e.Compile(src.text)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		problem := strings.TrimSuffix(first.Message, " (in container '')")
		return nil, fmt.Errorf("%s, at column %d", problem, first.Location.Column()+1)
	}
	tree := checked.NativeRep()
	if src.place {
		keys, err := keysOf(tree.Expr(), tree.SourceInfo())
		if err != nil || len(keys) == 0 {
			return nil, errors.New("it is not a place in state, such as state.orders[args.id].status")
		}
		return source{text: "[" + strings.Join(keys, ", ") + "]"}.build()
	}
	compiled := &expression{kind: checked.OutputType(), reads: map[string][]string{}}
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(node ast.Expr) {
		if name := node.AsIdent(); name != "" && compiled.reads[name] == nil {
			compiled.reads[name] = []string{}
		}
		if node.Kind() == ast.SelectKind {
			name := node.AsSelect().Operand().AsIdent()
			compiled.reads[name] = append(compiled.reads[name], node.AsSelect().FieldName())
		}
	}))
	// A name that the expression binds itself is not the variable.
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(node ast.Expr) {
		if node.Kind() == ast.ComprehensionKind {
			loop := node.AsComprehension()
			for _, bound := range []string{loop.IterVar(), loop.IterVar2(), loop.AccuVar()} {
				delete(compiled.reads, bound)
			}
		}
	}))
	compiled.Program, err = e.Program(checked, cel.CostLimit(MaxCost), cel.CostTracking(libraryCost{}))
	return compiled, err
}

// keysOf returns an expression for each step from state to a place.
func keysOf(node ast.Expr, info *ast.SourceInfo) ([]string, error) {
	switch {
	case node.AsIdent() == "state":
		return nil, nil
	case node.Kind() == ast.SelectKind && !node.AsSelect().IsTestOnly():
		keys, err := keysOf(node.AsSelect().Operand(), info)
		return append(keys, strconv.Quote(node.AsSelect().FieldName())), err
	case node.AsCall().FunctionName() == operators.Index:
		operands := node.AsCall().Args()
		keys, err := keysOf(operands[0], info)
		key, unparsed := cel.ExprToString(operands[1], info)
		return append(keys, key), errors.Join(err, unparsed)
	}
	return nil, errors.ErrUnsupported
}
