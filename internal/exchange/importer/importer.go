// Package importer holds what the importers, in the folders below, have in common.
package importer

import (
	"bytes"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	cuejson "cuelang.org/go/encoding/json"

	"github.com/redcase/redcase/schema"
)

// CUE returns a seed case or a world as a CUE file.
func CUE(source any) ([]byte, error) {
	data, err := schema.Indented(source)
	if err != nil {
		return nil, err
	}
	expr, err := cuejson.Extract("imported", EscapeMarks(data))
	if err != nil {
		return nil, err
	}
	file, err := format.Node(&ast.File{Decls: expr.(*ast.StructLit).Elts}, format.Simplify())
	if err != nil {
		return nil, err
	}
	// Text is laid out otherwise than a tree, and it is text that redcase fmt checks.
	return format.Source(file, format.Simplify())
}

// EscapeMarks escapes each byte-order mark in JSON, since CUE's parser refuses a bare one inside a string.
func EscapeMarks(data []byte) []byte {
	return bytes.ReplaceAll(data, []byte("\ufeff"), []byte(`\ufeff`))
}
