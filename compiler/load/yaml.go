package load

import (
	"fmt"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
	"go.yaml.in/yaml/v3"

	"github.com/redcase/redcase/internal/yamlfile"
	"github.com/redcase/redcase/schema/diag"
)

// parseYAML returns a YAML file as CUE. A scalar without quotes is read as the type
// that the definition gives its field, so that `version: 1.10` is the text "1.10".
func parseYAML(file File, definition string) (*ast.File, diag.Problems) {
	root, err := yamlfile.Parse(file.Name, file.Data)
	if err != nil {
		return nil, diag.Of(err)
	}
	y := yamlSyntax{file: token.NewFile(file.Name, 0, len(file.Data)+1)}
	y.file.SetLinesForContent(file.Data)
	y.lines = y.file.Lines()
	expr := y.expr(root, func() cue.Value { return Definition(definition) })
	syntax := &ast.File{Filename: file.Name, Decls: []ast.Decl{&ast.EmbedDecl{Expr: expr}}}
	if fields, ok := expr.(*ast.StructLit); ok {
		syntax.Decls = fields.Elts
	}
	return syntax, y.problems
}

type yamlSyntax struct {
	file *token.File
	// lines holds the offset of each line.
	lines    []int
	problems diag.Problems
}

// wanted returns what the schema allows in a place. Looking that up is slow, and plain text never needs it.
type wanted func() cue.Value

// within returns what is allowed under a selector, in the arm that is of the given kind.
func (want wanted) within(kind cue.Kind, selector cue.Selector) wanted {
	return sync.OnceValue(func() cue.Value {
		outer := want()
		if !outer.Exists() || outer.IncompleteKind() == cue.TopKind {
			return outer
		}
		for _, arm := range Arms(outer) {
			if arm.IncompleteKind()&kind == 0 {
				continue
			}
			inner := arm.LookupPath(cue.MakePath(selector))
			if kind == cue.ListKind && !inner.Exists() {
				return arm.LookupPath(cue.MakePath(cue.AnyIndex))
			}
			return inner
		}
		return cue.Value{}
	})
}

func (y *yamlSyntax) pos(node *yaml.Node) token.Pos {
	start := y.lines[min(node.Line, len(y.lines))-1]
	return y.file.Pos(min(start+node.Column-1, y.file.Size()), token.NoRelPos)
}

func (y *yamlSyntax) expr(node *yaml.Node, want wanted) ast.Expr {
	switch node.Kind {
	case yaml.MappingNode:
		fields := &ast.StructLit{Lbrace: y.pos(node)}
		for i := 1; i < len(node.Content); i += 2 {
			key := node.Content[i-1]
			label := ast.NewString(key.Value)
			label.ValuePos = y.pos(key)
			value := y.expr(node.Content[i], want.within(cue.StructKind, cue.Str(key.Value).Optional()))
			fields.Elts = append(fields.Elts, &ast.Field{Label: label, Value: value})
		}
		return fields
	case yaml.SequenceNode:
		list := &ast.ListLit{Lbrack: y.pos(node)}
		for i, item := range node.Content {
			list.Elts = append(list.Elts, y.expr(item, want.within(cue.ListKind, cue.Index(i))))
		}
		return list
	}
	scalar := y.scalar(node, want)
	ast.SetPos(scalar, y.pos(node))
	return scalar
}

func (y *yamlSyntax) scalar(node *yaml.Node, want wanted) ast.Expr {
	if node.Tag == yamlfile.Null {
		return ast.NewNull()
	}
	number, isNumber := yamlfile.Number(node)
	truth, isTruth := yamlfile.Truth(node)
	if !isNumber && !isTruth {
		return ast.NewString(node.Value)
	}
	allowed := want().IncompleteKind()
	takesText := allowed&cue.StringKind != 0
	takesOther := isNumber && allowed&cue.NumberKind != 0 || isTruth && allowed&cue.BoolKind != 0
	switch {
	case takesText && !takesOther, node.Tag == yamlfile.Text && (takesText || !takesOther):
		return ast.NewString(node.Value)
	case isTruth:
		return ast.NewBool(truth)
	case takesText && yamlfile.Ambiguous(node):
		y.problems.Add(diag.Problem{
			Pos: position(y.file.Name(), y.pos(node)), Rule: "wrong-value",
			Text: node.Value + " could be a number or text",
			Hint: fmt.Sprintf("write %s or %q", number, node.Value),
		})
	}
	return numberSyntax(number)
}

func numberSyntax(number string) ast.Expr {
	digits, negative := strings.CutPrefix(number, "-")
	literal := ast.NewLit(token.INT, digits)
	if strings.ContainsAny(digits, ".eE") {
		literal.Kind = token.FLOAT
	}
	if negative {
		return &ast.UnaryExpr{Op: token.SUB, X: literal}
	}
	return literal
}
