package runner

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/yamlfile"
	"github.com/redcase/redcase/schema/diag"
)

// MaxMatrixBytes caps a matrix file.
const MaxMatrixBytes = 1 << 20

// ParseMatrix reads a matrix from YAML or JSON. A model or a harness may be just its name.
func ParseMatrix(name string, data []byte) (Matrix, error) {
	var m Matrix
	file := matrixFile{name: name}
	root, err := yamlfile.Parse(name, data)
	if err == nil {
		file.check(root, reflect.TypeOf(m), "the file")
		if len(file.problems) == 0 {
			err = yamlfile.Decode(name, root, &m)
		}
	}
	for _, problem := range diag.Of(err) {
		file.fault(problem.Line, problem.Text, problem.Hint)
	}
	for mount, dir := range m.Mounts {
		if dir != "" && !filepath.IsAbs(dir) {
			m.Mounts[mount] = filepath.Join(filepath.Dir(name), dir)
		}
	}
	for i := range m.Defences {
		m.Defences[i].dir = filepath.Dir(name)
	}
	return m, file.problems.Err()
}

// matrixFile gathers the faults of a file while its nodes are checked.
type matrixFile struct {
	name     string
	problems diag.Problems
}

func (f *matrixFile) fault(line int, text, hint string) {
	f.problems.Add(diag.Problem{Pos: diag.Pos{File: f.name, Line: line}, Rule: "bad-matrix", Text: text, Hint: hint})
}

// check holds a node to the type that it is to fill, in the user's terms, and spells out bare names.
func (f *matrixFile) check(node *yaml.Node, t reflect.Type, field string) {
	if t == reflect.TypeFor[*cost.Price]() {
		f.checkPrice(node)
		return
	}
	takesNumber := t.Kind() == reflect.Int || t.Kind() == reflect.Float64
	if number, ok := yamlfile.Number(node); ok && takesNumber {
		*node = yaml.Node{Kind: yaml.ScalarNode, Value: number, Line: node.Line}
	}
	_, needsName := fieldTypes(t)["name"]
	if needsName && node.Kind == yaml.ScalarNode {
		key, name := yaml.Node{Kind: yaml.ScalarNode, Value: "name"}, *node
		*node = yaml.Node{Kind: yaml.MappingNode, Line: name.Line, Content: []*yaml.Node{&key, &name}}
	}
	if fits, expected := fit(node, t.Kind()); !fits {
		f.fault(node.Line, fmt.Sprintf("%s must be %s", field, expected), "")
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		hasName := f.checkFields(node, t)
		if needsName && !hasName {
			f.fault(node.Line, field+" needs a name", "")
		}
	case reflect.Slice:
		for _, item := range node.Content {
			f.check(item, t.Elem(), "each of "+field)
		}
	case reflect.Map:
		for i := 1; i < len(node.Content); i += 2 {
			f.check(node.Content[i], t.Elem(), node.Content[i-1].Value)
		}
	}
}

func (f *matrixFile) checkPrice(node *yaml.Node) {
	if node.Kind != yaml.ScalarNode {
		f.fault(node.Line, "price must be text", `write it as "IN,OUT", in dollars for a million tokens`)
	} else if _, err := cost.ParsePrice(node.Value); err != nil {
		f.fault(node.Line, err.Error(), "between braces, put it in quotes")
	}
}

// fit reports whether a node can fill a kind of value, and says what would.
func fit(node *yaml.Node, kind reflect.Kind) (fits bool, expected string) {
	switch kind {
	case reflect.Struct:
		return node.Kind == yaml.MappingNode, "a mapping of fields"
	case reflect.Slice:
		return node.Kind == yaml.SequenceNode, "a list"
	case reflect.Map:
		return node.Kind == yaml.MappingNode, "a mapping"
	case reflect.String:
		return node.Kind == yaml.ScalarNode && node.Tag != yamlfile.Null, "text"
	default:
		n, _ := strconv.ParseFloat(node.Value, 64)
		isNumber := node.ShortTag() == yamlfile.Int || node.ShortTag() == yamlfile.Float && kind == reflect.Float64
		return isNumber && n > 0, "a number above 0"
	}
}

// checkFields checks a mapping's fields, and reports whether a name is among them.
func (f *matrixFile) checkFields(node *yaml.Node, t reflect.Type) (hasName bool) {
	types := fieldTypes(t)
	for i := 1; i < len(node.Content); i += 2 {
		key, value := node.Content[i-1], node.Content[i]
		if key.Value == "name" && value.Value != "" {
			hasName = true
		}
		if types[key.Value] != nil {
			f.check(value, types[key.Value], key.Value)
			continue
		}
		var names []string
		for field := range t.Fields() {
			if field.IsExported() {
				names = append(names, field.Tag.Get("yaml"))
			}
		}
		f.fault(key.Line, fmt.Sprintf("there is no field %q", key.Value), diag.Choose(key.Value, names))
	}
	return hasName
}

// fieldTypes returns the types of a struct's fields by their names in the file. Other types have none.
func fieldTypes(t reflect.Type) map[string]reflect.Type {
	if t.Kind() != reflect.Struct {
		return nil
	}
	types := map[string]reflect.Type{}
	for field := range t.Fields() {
		if field.IsExported() {
			types[field.Tag.Get("yaml")] = field.Type
		}
	}
	return types
}
