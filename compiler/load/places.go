package load

import (
	"fmt"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"github.com/redcase/redcase/schema/diag"
)

// Places maps the dotted paths of a file's fields to where they are written. "" is the file itself.
type Places map[string]diag.Pos

// Pos returns the place of a field, or else of the nearest one that holds it.
func (p Places) Pos(path string) diag.Pos { return p[p.nearest(path)] }

func (p Places) nearest(path string) string {
	for {
		if _, ok := p[path]; ok || path == "" {
			return path
		}
		path = path[:max(strings.LastIndexByte(path, '.'), 0)]
	}
}

// Problem returns a fault in a field.
func (p Places) Problem(path, rule, hint, format string, args ...any) diag.Problem {
	return diag.Problem{Pos: p.Pos(path), Rule: rule, Text: fmt.Sprintf(format, args...), Hint: hint}
}

// Join adds a field's name, or an item's index, to a dotted path.
func Join(path string, key any) string {
	if path == "" {
		return fmt.Sprint(key)
	}
	return fmt.Sprint(path, ".", key)
}

func position(file string, pos token.Pos) diag.Pos {
	return diag.Pos{File: file, Line: pos.Line(), Column: pos.Column()}
}

// placesOf reads the syntax alone, so a computed field has the place of the field around it.
func placesOf(name string, file *ast.File) Places {
	places := Places{"": {File: name, Line: 1}}
	places.walk("", &ast.StructLit{Elts: file.Decls})
	return places
}

func (p Places) walk(path string, node ast.Node) {
	note := func(key string, at ast.Node, value ast.Node) {
		child := Join(path, key)
		if _, ok := p[child]; !ok && at.Pos().Line() > 0 {
			p[child] = position(p[""].File, at.Pos())
		}
		p.walk(child, value)
	}
	switch node := node.(type) {
	case *ast.StructLit:
		for _, decl := range node.Elts {
			p.walk(path, decl)
		}
	case *ast.EmbedDecl:
		p.walk(path, node.Expr)
	case *ast.BinaryExpr:
		if node.Op == token.AND {
			p.walk(path, node.Y)
			p.walk(path, node.X)
		}
	case *ast.Field:
		if name, _, err := ast.LabelName(node.Label); err == nil {
			note(name, node.Label, node.Value)
		}
	case *ast.ListLit:
		for i, item := range node.Elts {
			if _, generated := item.(*ast.Comprehension); generated {
				return
			}
			note(strconv.Itoa(i), item, item)
		}
	}
}
