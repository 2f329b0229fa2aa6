package load

import (
	"regexp"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"
	cuejson "cuelang.org/go/encoding/json"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Document is an evaluated file.
type Document struct {
	Data  map[string]any
	Where Places
	// Owner has the folders that it names.
	Owner Owner `json:",omitempty"`
}

// Evaluate runs a CUE, YAML or JSON file and holds it to a definition of the
// schema. It can take any time and memory. The document is nil unless it has
// the right shape; with misspelt fields put right it may come with problems,
// so that the checks that follow can add theirs.
func Evaluate(file File, definition string) (*Document, diag.Problems) {
	syntax, problems := parse(file, definition)
	if problems != nil {
		return nil, problems
	}
	if problems := checkStandsAlone(file, syntax); problems != nil {
		return nil, problems
	}
	// A context keeps all that it has built, so each file gets its own.
	value := cuecontext.New().BuildFile(syntax)
	if err := value.Validate(cue.Concrete(true)); err != nil {
		return nil, translate(file, "evaluation", err)
	}
	doc := &Document{Where: placesOf(file.Name, syntax)}
	if value.Kind() != cue.StructKind || len(syntax.Decls) == 0 {
		problem := doc.Where.Problem("", "wrong-type", "write one to a file, with its fields at the top level",
			"the file does not hold the fields of one %s", definition)
		return nil, diag.Problems{problem}
	}
	data, err := value.MarshalJSON()
	if err == nil {
		err = schema.Decode(data, &doc.Data)
	}
	if err != nil {
		return nil, translate(file, "evaluation", err)
	}
	usable := true
	for _, fault := range conform(definition, value, doc.Data) {
		problems.Add(doc.Where.Problem(fault.Path, fault.Rule, fault.Hint, "%s", fault.Text))
		usable = usable && fault.harmless
	}
	if !usable {
		return nil, problems
	}
	return doc, problems
}

func parse(file File, definition string) (*ast.File, diag.Problems) {
	var syntax *ast.File
	var err error
	switch Ext(file.Path) {
	case ".yaml", ".yml":
		return parseYAML(file, definition)
	case ".json":
		var expr ast.Expr
		expr, err = cuejson.Extract(file.Name, file.Data)
		syntax = &ast.File{Filename: file.Name, Decls: []ast.Decl{&ast.EmbedDecl{Expr: expr}}}
	default:
		syntax, err = parser.ParseFile(file.Name, file.Data)
	}
	if err != nil {
		// After the first syntax error, the parser's guesses are noise.
		return nil, translate(file, "syntax", err)[:1]
	}
	return syntax, nil
}

// checkStandsAlone refuses the two ways in which CUE reaches for other files.
func checkStandsAlone(file File, syntax *ast.File) (problems diag.Problems) {
	if Ext(file.Path) != ".cue" {
		return nil
	}
	refuse := func(node ast.Node, what string) {
		problems.Add(diag.Problem{
			Pos: position(file.Name, node.Pos()), Rule: "outside-file", Text: what + ": a source file stands alone",
			Hint: "write the content in place, or share it as a world under worlds/",
		})
	}
	ast.Walk(syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Attribute:
			if key, _ := node.Split(); (key == "embed" || key == "extern") && problems == nil {
				refuse(node, "@"+key+" is not available")
			}
		case *ast.ImportSpec:
			// The path is still in its quotes. It may not be absolute, relative or on a host.
			if first, _, _ := strings.Cut(node.Path.Value, "/"); strings.Contains(first, ".") || first == `"` {
				refuse(node, node.Path.Value+" is not in CUE's standard library")
			}
		}
		return true
	}, nil)
	return problems
}

// Suite reads suite.cue.
func Suite(file File) (schema.Suite, Places, diag.Problems) {
	var suite schema.Suite
	// A newer format may have fields that this schema lacks, so its number is looked at first.
	if match := regexp.MustCompile(`(?m)^format:\s*([2-9]|[1-9]\d+)\b`).FindSubmatch(file.Data); match != nil {
		problem := diag.Faultf(file.Name, "newer-format",
			"the suite is in format %s, and this redcase reads format 1", match[1])
		problem.Hint = "upgrade redcase"
		return suite, nil, diag.Problems{problem}
	}
	doc, problems := Evaluate(file, "#Suite")
	if problems != nil {
		return suite, nil, problems
	}
	problems = doc.decode("", doc.Data, &suite)
	if field, why := suite.Credit().Fault(); why != "" && problems == nil {
		problems.Add(doc.Where.Problem(field, "wrong-value", "", "%s", why))
	}
	return suite, doc.Where, problems
}

// decode can only fail on what the schema allows and Go cannot hold, such as a huge number.
func (d *Document) decode(path string, data, out any) diag.Problems {
	if err := schema.Convert(data, out); err != nil {
		return d.undecodable(path, err)
	}
	return nil
}

func (d *Document) undecodable(path string, err error) diag.Problems {
	cause := strings.TrimPrefix(err.Error(), "json: ")
	return diag.Problems{d.Where.Problem(path, "wrong-value", "", "%s", cause)}
}

// Format returns a CUE file in the layout of cue fmt.
func Format(file File) ([]byte, diag.Problems) {
	syntax, err := parser.ParseFile(file.Name, file.Data, parser.ParseComments)
	var data []byte
	if err == nil {
		data, err = format.Node(syntax)
	}
	if err != nil {
		return nil, translate(file, "syntax", err)[:1]
	}
	return data, nil
}
