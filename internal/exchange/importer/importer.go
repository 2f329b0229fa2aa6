// Package importer holds what the importers, in the folders below, have in common.
package importer

import (
	"bytes"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	cuejson "cuelang.org/go/encoding/json"

	"github.com/redcase/redcase/schema"
)

// Source returns a seed case as a CUE file.
func Source(seed *schema.Seed) ([]byte, error) {
	data, err := schema.Indented(seed)
	if err != nil {
		return nil, err
	}
	// CUE's parser refuses a byte-order mark inside a string unless it is escaped.
	expr, err := cuejson.Extract(seed.ID, bytes.ReplaceAll(data, []byte("\ufeff"), []byte(`\ufeff`)))
	if err != nil {
		return nil, err
	}
	return format.Node(&ast.File{Decls: expr.(*ast.StructLit).Elts}, format.Simplify())
}
