package scaffold

import (
	"cuelang.org/go/cue"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

// JSONSchema returns a definition of the schema for editors of YAML and JSON.
// CUE's own generator turns open objects into empty ones, which would refuse good files.
func JSONSchema(definition string) ([]byte, error) {
	out := translate(load.Definition(definition))
	out["$schema"], out["title"] = "http://json-schema.org/draft-07/schema#", definition[1:]
	data, err := schema.Indented(out)
	return append(data, '\n'), err
}

var scalarTypes = map[cue.Kind]string{cue.StringKind: "string", cue.IntKind: "integer", cue.BoolKind: "boolean"}

type object = map[string]any

func translate(v cue.Value) object {
	out := object{}
	if about := load.Comment(v); about != "" {
		out["description"] = about
	}
	switch arms, kind := load.Arms(v), v.IncompleteKind(); {
	case kind == cue.TopKind:
	case arms[0].Kind() == cue.StringKind || arms[0].Kind() == cue.BoolKind || arms[0].Kind() == cue.IntKind:
		out["enum"] = arms
	case len(arms) > 1:
		var choices []object
		for _, arm := range arms {
			choices = append(choices, translate(arm))
		}
		out["anyOf"] = choices
	case kind == cue.StructKind:
		translateFields(v, out)
	case kind == cue.ListKind:
		// The leading items of our lists only set a least length.
		out["type"], out["items"] = "array", translate(v.LookupPath(cue.MakePath(cue.AnyIndex)))
		for n := 0; v.LookupPath(cue.MakePath(cue.Index(n))).Exists(); n++ {
			out["minItems"] = n + 1
		}
	default:
		out["type"] = scalarTypes[kind]
		translateBounds(v.Eval(), out)
	}
	return out
}

func translateFields(v cue.Value, out object) {
	properties, required := object{}, []string{}
	out["type"], out["additionalProperties"] = "object", false
	// v is known to be a struct.
	for fields, _ := v.Fields(cue.Optional(true), cue.Patterns(true)); fields.Next(); {
		sel := fields.Selector()
		if sel.ConstraintType() == cue.PatternConstraint {
			out["propertyNames"], out["additionalProperties"] = translate(sel.Pattern()), translate(fields.Value())
			return
		}
		properties[sel.Unquoted()] = translate(fields.Value())
		if sel.ConstraintType() != cue.OptionalConstraint {
			required = append(required, sel.Unquoted())
		}
	}
	out["properties"] = properties
	if len(required) > 0 {
		out["required"] = required
	}
}

func translateBounds(v cue.Value, out object) {
	op, operands := v.Expr()
	keywords := map[cue.Op]string{
		cue.RegexMatchOp: "pattern", cue.GreaterThanOp: "exclusiveMinimum", cue.GreaterThanEqualOp: "minimum",
		cue.LessThanOp: "exclusiveMaximum", cue.LessThanEqualOp: "maximum",
	}
	switch {
	case op == cue.AndOp:
		for _, operand := range operands {
			translateBounds(operand, out)
		}
	case op == cue.NotEqualOp:
		out["not"] = object{"const": operands[0]}
	case keywords[op] != "":
		out[keywords[op]] = operands[0]
	}
}
