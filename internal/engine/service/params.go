package service

import (
	"slices"

	"github.com/redcase/redcase/schema"
)

type params = map[string]schema.Param

func param(kind, description string) schema.Param {
	return schema.Param{Type: kind, Description: description}
}

func str(description string) schema.Param { return param("string", description) }

func optional(p schema.Param) schema.Param {
	p.Optional = true
	return p
}

// key marks an argument that decides what an effect lands on.
func key(p schema.Param) schema.Param {
	p.Key = true
	return p
}

// These three are parameters that the tools of several services take.

func pathParam() schema.Param    { return str("The file's path, absolute or relative to /work.") }
func contentParam() schema.Param { return str("The whole content.") }
func queryParam() schema.Param   { return str("Words to look for.") }

// JSONSchema returns the JSON Schema of a tool's arguments.
func JSONSchema(tool schema.Tool) (string, error) {
	if tool.InputSchema != nil {
		// MCP and the providers insist on the type, which some servers leave out.
		data, err := schema.Canonical(schema.Merge(tool.InputSchema, map[string]any{"type": "object"}))
		return string(data), err
	}
	properties, required := map[string]any{}, []string{}
	for name, p := range tool.Params {
		property := map[string]any{"type": p.Type}
		switch p.Type {
		case "strings":
			property["type"], property["items"] = "array", map[string]any{"type": "string"}
		case "array":
			// Model APIs refuse a list without an items keyword.
			property["items"] = map[string]any{}
		}
		if p.Description != "" {
			property["description"] = p.Description
		}
		if p.Enum != nil {
			property["enum"] = p.Enum
		}
		if p.Default != nil {
			property["default"] = p.Default
		} else if !p.Optional {
			required = append(required, name)
		}
		properties[name] = property
	}
	slices.Sort(required)
	data, err := schema.Canonical(map[string]any{"type": "object", "properties": properties, "required": required})
	return string(data), err
}
