package load

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"

	"github.com/redcase/redcase/schema"
)

// Schema returns the embedded CUE package, with its comments.
var Schema = sync.OnceValue(func() cue.Value {
	instance := build.NewContext().NewInstance("schema", nil)
	names, _ := fs.Glob(schema.Files, "*.cue")
	for _, name := range append(names, schema.AppsFile) {
		data, _ := schema.ReadFile(name)
		syntax, err := parser.ParseFile(name, data, parser.ParseComments)
		if err != nil || instance.AddSyntax(syntax) != nil {
			panic(fmt.Sprintf("embedded schema %s: %v", name, err))
		}
	}
	return cuecontext.New().BuildInstance(instance)
})

// Definition returns one of the schema's, such as "#Seed".
func Definition(name string) cue.Value { return Schema().LookupPath(cue.MakePath(cue.Def(name))) }

// Arms returns the alternatives of a union, or else the value alone.
func Arms(v cue.Value) []cue.Value {
	if op, arms := v.Eval().Expr(); op == cue.OrOp {
		return arms
	}
	return []cue.Value{v}
}

// Comment returns what the schema says about a field or a definition, on one line.
func Comment(v cue.Value) string {
	if docs := v.Doc(); len(docs) > 0 {
		return strings.Join(strings.Fields(docs[0].Text()), " ")
	}
	return ""
}
