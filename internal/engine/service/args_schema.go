package service

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/redcase/redcase/internal/engine/service/inputschema"
	"github.com/redcase/redcase/schema"
)

// Shape returns the types of a tool's arguments, whether it has params or an inputSchema.
func Shape(tool schema.Tool) *inputschema.Shape {
	if tool.InputSchema != nil {
		if compiled, err := inputschema.Compile(tool.InputSchema); err == nil {
			return compiled.Shape
		}
	}
	fields := make(map[string]*inputschema.Shape, len(tool.Params))
	for name, p := range tool.Params {
		field := &inputschema.Shape{Type: p.Type, Enum: p.Enum}
		switch p.Type {
		case "strings":
			field.Type, field.Items = "array", &inputschema.Shape{Type: "string"}
		case "array":
			field.Items = &inputschema.Shape{Type: inputschema.Any}
		}
		fields[name] = field
	}
	return &inputschema.Shape{Type: "object", Fields: fields}
}

// Params returns a tool's params, or what its inputSchema says of each argument's type, default and choices.
func Params(tool schema.Tool) map[string]schema.Param {
	if tool.InputSchema == nil {
		return tool.Params
	}
	derived := params{}
	for name, field := range Shape(tool).Fields {
		derived[name] = schema.Param{Type: field.Type, Default: field.Default, Enum: field.Enum, Optional: true}
	}
	return derived
}

// ParamAt describes the value that a path of keys and indexes leads to in a tool's arguments.
func ParamAt(tool schema.Tool, path []any) schema.Param {
	if tool.InputSchema == nil {
		return tool.Params[fmt.Sprint(path[0])]
	}
	shape := Shape(tool)
	for _, step := range path {
		if shape = cmp.Or(shape.Items, shape.Fields[fmt.Sprint(step)]); shape == nil {
			return schema.Param{}
		}
	}
	return schema.Param{Type: shape.Type, Enum: shape.Enum}
}

// bindToSchema checks arguments against a tool's inputSchema. It adds no default, so that
// what it returns can be passed on, or checked again.
func bindToSchema(tool schema.Tool, given map[string]any) (args, error) {
	compiled, err := inputschema.Compile(tool.InputSchema)
	if err != nil {
		return nil, fmt.Errorf("the tool's schema cannot be used: %w", err)
	}
	bound := map[string]any{}
	if len(given) > 0 {
		if err := schema.Convert(given, &bound); err != nil {
			return nil, fmt.Errorf("the arguments are not JSON: %w", err)
		}
	}
	if compiled.Validate(bound) == nil {
		return bound, nil
	}
	// Models write null for what they leave out, and put numbers and JSON in quotes, as a query must.
	for name, field := range compiled.Shape.Fields {
		if bound[name] == nil && !isRequired(tool, name) {
			delete(bound, name)
		}
		if quoted, isText := bound[name].(string); isText {
			if value, ok := coerce(field.Type, quoted); ok {
				bound[name] = value
			}
		}
	}
	return bound, compiled.Validate(bound)
}

func isRequired(tool schema.Tool, name string) bool {
	required, _ := tool.InputSchema["required"].([]any)
	return slices.Contains(required, any(name))
}

// withDefaults gives each argument that was left out its default, or else its type's zero.
func withDefaults(declared params, given args) args {
	filled := args{}
	maps.Copy(filled, given)
	for name, p := range declared {
		switch {
		case filled[name] == nil && p.Default != nil:
			filled[name] = p.Default
		case filled[name] == nil:
			filled[name] = zero(p.Type)
		case p.Type == "integer":
			// JSON Schema takes 2.0 for an integer, and CEL does not.
			if whole, ok := coerce(p.Type, filled[name]); ok {
				filled[name] = whole
			}
		}
	}
	return filled
}

// checkSchema returns why a tool's inputSchema can be neither applied nor offered.
func checkSchema(tool schema.Tool) (err error) {
	if _, err := inputschema.Compile(tool.InputSchema); err != nil {
		return err
	}
	offered, err := JSONSchema(tool)
	if err != nil || !strings.Contains(strings.ToLower(offered), "x-mcp-header") {
		return err
	}
	// The SDK has no other way to say that it will not serve a schema for its use of that keyword.
	defer func() {
		if refusal := recover(); refusal != nil {
			err = fmt.Errorf("%v", refusal)
		}
	}()
	server := mcp.NewServer(&mcp.Implementation{Name: "check"}, nil)
	server.AddTool(&mcp.Tool{Name: "tool", InputSchema: json.RawMessage(offered)}, nil)
	return nil
}

// Annotations returns a tool's annotations as MCP has them, or nil if it has none.
func Annotations(tool schema.Tool) (annotations *mcp.ToolAnnotations, err error) {
	if tool.Annotations != nil {
		err = schema.Convert(tool.Annotations, &annotations)
	}
	return annotations, err
}

// SchemaDescriptions returns the descriptions in a tool's inputSchema, one after another. They can hold a payload.
func SchemaDescriptions(tool schema.Tool) string {
	return strings.Join(descriptionsIn(tool.InputSchema), "\n")
}

func descriptionsIn(value any) (found []string) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			found = append(found, descriptionsIn(item)...)
		}
	case map[string]any:
		for _, key := range sorted(v) {
			if text, isText := v[key].(string); isText && key == "description" {
				found = append(found, text)
			}
			found = append(found, descriptionsIn(v[key])...)
		}
	}
	return found
}
