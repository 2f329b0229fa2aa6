package runner

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// MaxMatrixBytes caps a matrix file.
const MaxMatrixBytes = 1 << 20

// ParseMatrix reads a matrix from YAML or JSON. A model or a harness may be just its name.
func ParseMatrix(name string, data []byte) (Matrix, error) {
	var m Matrix
	var root yaml.Node
	var problems diag.Problems
	fault := func(line int, text, hint string) {
		problems.Add(diag.Problem{Pos: diag.Pos{File: name, Line: line}, Rule: "bad-matrix", Text: text, Hint: hint})
	}
	data, err := text.Source(data)
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err == nil {
		err = decoder.Decode(&root)
	}
	var second any
	if errors.Is(err, io.EOF) {
		err = errors.New("the file is empty")
	} else if err == nil && decoder.Decode(&second) == nil && second != nil {
		err = errors.New("the file holds more than one document")
	} else if err == nil {
		if shape(root.Content[0], reflect.TypeOf(m), "the file", fault); len(problems) == 0 {
			err = root.Decode(&m)
		}
	}
	if err != nil {
		line, message := 0, strings.TrimPrefix(err.Error(), "yaml: ")
		if at := regexp.MustCompile(`line (\d+): (.*)`).FindStringSubmatch(message); at != nil {
			line, _ = strconv.Atoi(at[1])
			message = at[2]
		}
		fault(line, message, "")
	}
	return m, problems.Err()
}

// shape checks a node against the type that it is to fill, in the user's terms, and spells out bare names.
func shape(node *yaml.Node, t reflect.Type, field string, fault func(line int, text, hint string)) {
	expect := func(holds bool, what string) bool {
		if !holds {
			fault(node.Line, fmt.Sprintf("%s must be %s", field, what), "")
		}
		return holds
	}
	if node.Kind == yaml.AliasNode && node.Alias.Kind == yaml.ScalarNode {
		*node = *node.Alias
	}
	switch kind := t.Kind(); {
	case node.Kind == yaml.AliasNode:
		// Settings may be shared this way. Following other aliases could take exponential time.
		expect(kind == reflect.Map, "written out, not an alias")
	case kind == reflect.Struct:
		_, named := t.FieldByName("Name")
		if name := *node; named && node.Kind == yaml.ScalarNode {
			*node = yaml.Node{Kind: yaml.MappingNode, Line: name.Line, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: "name"}, &name}}
		}
		if expect(node.Kind == yaml.MappingNode, "a mapping of fields") && !shapeFields(node, t, fault) && named {
			fault(node.Line, field+" needs a name", "")
		}
	case kind == reflect.Slice && expect(node.Kind == yaml.SequenceNode, "a list"):
		for _, item := range node.Content {
			shape(item, t.Elem(), "each of "+field, fault)
		}
	case kind == reflect.Map && expect(node.Kind == yaml.MappingNode, "a mapping"):
		for i := 1; i < len(node.Content); i += 2 {
			shape(node.Content[i], t.Elem(), node.Content[i-1].Value, fault)
		}
	case kind == reflect.String:
		expect(node.Kind == yaml.ScalarNode && node.Tag != "!!null", "text")
	case kind == reflect.Int || kind == reflect.Float64:
		n, _ := strconv.ParseFloat(node.Value, 64)
		expect(n > 0 && (node.Tag == "!!int" || node.Tag == "!!float" && kind == reflect.Float64), "a number above 0")
	}
}

// shapeFields checks a mapping's fields, and reports whether a name is among them.
func shapeFields(node *yaml.Node, t reflect.Type, fault func(line int, text, hint string)) (named bool) {
	var names []string
	types := map[string]reflect.Type{}
	for f := range t.Fields() {
		names, types[f.Tag.Get("yaml")] = append(names, f.Tag.Get("yaml")), f.Type
	}
	for i := 1; i < len(node.Content); i += 2 {
		key, value := node.Content[i-1], node.Content[i]
		if named = named || key.Value == "name" && value.Value != ""; types[key.Value] != nil {
			shape(value, types[key.Value], key.Value, fault)
		} else {
			fault(key.Line, fmt.Sprintf("there is no field %q", key.Value), diag.Choose(key.Value, names))
		}
	}
	return named
}
