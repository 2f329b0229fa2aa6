package inputschema

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Any is the type of a value that may be of several types.
const Any = "any"

// Shape is the type that a schema gives a value, as far as that is one type. Null does not count as another.
type Shape struct {
	// Type is string, integer, number, boolean, array, object or [Any].
	Type string
	// Fields is nil for an object whose keys the schema leaves open.
	Fields map[string]*Shape
	// Items is set for an array.
	Items   *Shape
	Default any
	// Enum lists the choices of a string.
	Enum []string
}

// maxShapeSteps is shared among the arguments. What lies beyond it, or inside itself, is of [Any] type.
const maxShapeSteps = 50_000

// shaper works out the shape of one argument.
type shaper struct {
	*document
	budget int
	// entered are the references on the way to the current subschema.
	entered []string
}

func (d *document) argumentShape() *Shape {
	top := shaper{document: d, budget: maxShapeSteps}
	parts, _ := top.parts(d.source)
	properties := propertiesOf(parts)
	shape := &Shape{Type: "object", Fields: map[string]*Shape{}}
	for _, part := range parts {
		for _, name := range listOf(part["required"]) {
			if name, isText := name.(string); isText {
				shape.Fields[name] = &Shape{Type: Any}
			}
		}
	}
	for name, property := range properties {
		s := shaper{document: d, budget: max(maxShapeSteps/len(properties), 8), entered: []string{"#"}}
		shape.Fields[name] = s.shape(property)
	}
	return shape
}

func (s *shaper) shape(value any) *Shape {
	defer func(depth int) { s.entered = s.entered[:depth] }(len(s.entered))
	parts, types := s.parts(value)
	shape := &Shape{Type: singleType(types)}
	var items []any
	openKeys := false
	for _, part := range parts {
		if shape.Default == nil {
			shape.Default = part["default"]
		}
		for _, choice := range listOf(part["enum"]) {
			if choice, isText := choice.(string); isText && shape.Type == "string" {
				shape.Enum = append(shape.Enum, choice)
			}
		}
		items = slices.Concat(items, listOf(part["items"]), listOf(part["prefixItems"]))
		additional, _ := part["additionalProperties"].(map[string]any)
		openKeys = openKeys || len(additional) > 0 || part["patternProperties"] != nil
	}
	properties := propertiesOf(parts)
	s.budget -= len(properties)
	switch {
	case shape.Type == "array":
		shape.Items = s.shape(map[string]any{"anyOf": items})
	case shape.Type == "object" && len(properties) > 0 && !openKeys && s.budget > 0:
		shape.Fields = map[string]*Shape{}
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			shape.Fields[name] = s.shape(properties[name])
		}
	}
	return shape
}

// parts returns the subschemas that may describe a value, and the types that it may have, or nil for any.
func (s *shaper) parts(value any) (parts []map[string]any, types []string) {
	source, isObject := value.(map[string]any)
	if s.budget--; !isObject || s.budget < 0 {
		return nil, nil
	}
	parts, types = []map[string]any{source}, ownTypes(source)
	before := len(s.entered)
	required := listOf(source["allOf"])
	if ref, isText := source["$ref"].(string); isText && !slices.Contains(s.entered, ref) {
		target, _ := s.lookUp(ref) // It has been translated.
		s.entered = append(s.entered, ref)
		required = append([]any{target}, required...)
	}
	for _, subschema := range required {
		more, moreTypes := s.parts(subschema)
		parts = append(parts, more...)
		if types == nil {
			types = moreTypes
		}
	}
	var union []string
	entered := slices.Clone(s.entered)
	for _, branch := range slices.Concat(listOf(source["anyOf"]), listOf(source["oneOf"])) {
		more, moreTypes := s.parts(branch)
		parts, union = append(parts, more...), append(union, moreTypes...)
		if moreTypes == nil {
			union = append(union, Any)
		}
		// One branch is not on the way to the next, but all are on the way to the fields.
		entered, s.entered = append(entered, s.entered[before:]...), s.entered[:before]
	}
	s.entered = entered
	if types == nil {
		types = union
	}
	return parts, types
}

func ownTypes(source map[string]any) (types []string) {
	for _, name := range listOf(source["type"]) {
		types = append(types, fmt.Sprint(name))
	}
	if types != nil {
		return types
	}
	choices := listOf(source["enum"])
	if only, given := source["const"]; given {
		choices = []any{only}
	}
	for _, choice := range choices {
		types = append(types, typeOf(choice))
	}
	return types
}

func typeOf(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return "string"
	case bool:
		return "boolean"
	case json.Number:
		if _, err := v.Int64(); err == nil {
			return "integer"
		}
		return "number"
	default:
		return Any
	}
}

func singleType(types []string) string {
	types = slices.DeleteFunc(slices.Clone(types), func(name string) bool { return name == "null" })
	slices.Sort(types)
	types = slices.Compact(types)
	switch {
	case len(types) == 1:
		return types[0]
	case slices.Equal(types, []string{"integer", "number"}):
		return "number"
	default:
		return Any
	}
}

// propertiesOf returns a schema for each property that any of the parts has.
func propertiesOf(parts []map[string]any) map[string]any {
	described := map[string][]any{}
	for _, part := range parts {
		properties, _ := part["properties"].(map[string]any)
		for name, property := range properties {
			described[name] = append(described[name], property)
		}
	}
	properties := make(map[string]any, len(described))
	for name, ways := range described {
		properties[name] = map[string]any{"anyOf": ways}
	}
	return properties
}
