package service

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/engine/service/inputschema"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// args are a call's arguments after bind: every parameter is there, in its
// type, as [schema.Decode] would give it.
type args map[string]any

func (a args) str(name string) string {
	s, _ := a[name].(string)
	return s
}

func (a args) int(name string) int64 {
	number, _ := a[name].(json.Number)
	n, _ := number.Int64()
	return n
}

func (a args) list(name string) []string {
	items, _ := a[name].([]any)
	list := make([]string, len(items))
	for i, item := range items {
		list[i], _ = item.(string)
	}
	return list
}

// CheckCall reports an unknown, missing or mistyped argument in a written
// step. A value that uses captured output has no type yet, and passes.
func CheckCall(tool schema.Tool, given map[string]any) error {
	if tool.InputSchema != nil && strings.Contains(flatten(given), "${") {
		return nil
	}
	_, err := bind(tool, given, func(v any) bool {
		s, _ := v.(string)
		return strings.Contains(s, "${")
	})
	return err
}

// bind checks a call's arguments, apart from those that skip picks, and fills in the defaults.
func bind(tool schema.Tool, given map[string]any, skip func(any) bool) (args, error) {
	if tool.InputSchema != nil {
		return bindToSchema(tool, given)
	}
	names := slices.Sorted(maps.Keys(tool.Params))
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, ok := tool.Params[name]; !ok {
			takes := "it takes " + cmp.Or(strings.Join(names, ", "), "none")
			return nil, fmt.Errorf("unknown argument %q: %s", name, cmp.Or(diag.Suggest(name, names), takes))
		}
	}
	bound := make(args, len(names))
	for _, name := range names {
		p, value := tool.Params[name], given[name]
		switch {
		case value != nil && skip != nil && skip(value):
			continue
		case value == nil && p.Default != nil:
			value = p.Default
		case value == nil && p.Optional:
			bound[name] = zero(p.Type)
			continue
		case value == nil:
			return nil, fmt.Errorf("missing argument %q", name)
		}
		var err error
		if bound[name], err = typed(p, value); err != nil {
			return nil, fmt.Errorf("argument %q %w", name, err)
		}
	}
	return bound, nil
}

func zero(kind string) any {
	switch kind {
	case "integer", "number":
		return json.Number("0")
	case "boolean":
		return false
	case "strings", "array":
		return []any{}
	case "object":
		return map[string]any{}
	case inputschema.Any:
		return nil
	default:
		return ""
	}
}

// typed returns value in the parameter's type.
func typed(p schema.Param, value any) (any, error) {
	if _, ok := value.(string); !ok {
		var plain any
		if err := schema.Convert(value, &plain); err != nil {
			return nil, fmt.Errorf("is not JSON: %w", err)
		}
		value = plain
	}
	out, ok := coerce(p.Type, value)
	if !ok {
		wanted := map[string]string{
			"string": "a string", "integer": "a whole number", "number": "a number", "boolean": "true or false",
			"strings": "a list of strings", "array": "a list", "object": "an object",
		}
		shown, _ := schema.Canonical(value)
		return nil, fmt.Errorf("must be %s, not %s", wanted[p.Type], text.Clip(string(shown), 60))
	}
	if s, ok := out.(string); ok && len(p.Enum) > 0 && !slices.Contains(p.Enum, s) {
		i := slices.IndexFunc(p.Enum, func(choice string) bool { return strings.EqualFold(choice, s) })
		if i < 0 {
			return nil, fmt.Errorf("must be one of %s, not %q", strings.Join(p.Enum, ", "), text.Clip(s, 60))
		}
		out = p.Enum[i]
	}
	return out, nil
}

// coerce accepts the spellings that models use: numbers and JSON in quotes, and one string for a list.
func coerce(kind string, value any) (any, bool) {
	if kind == inputschema.Any {
		return value, true
	}
	if s, quoted := value.(string); quoted && kind != "string" {
		var inner any
		if kind == "boolean" {
			s = strings.ToLower(s)
		}
		if json.Valid([]byte(s)) && schema.Decode([]byte(s), &inner) == nil {
			if _, isList := inner.([]any); isList || kind != "strings" {
				value = inner
			}
		}
	}
	switch v := value.(type) {
	case string:
		if kind == "strings" {
			return []any{v}, true
		}
		return v, kind == "string"
	case json.Number:
		return coerceNumber(kind, v)
	case bool:
		return v, kind == "boolean"
	case []any:
		if kind != "strings" {
			return v, kind == "array"
		}
		for i := range v {
			var ok bool
			if v[i], ok = coerce("string", v[i]); !ok {
				return nil, false
			}
		}
		return v, true
	default:
		_, isObject := v.(map[string]any)
		return v, isObject && kind == "object"
	}
}

func coerceNumber(kind string, n json.Number) (any, bool) {
	switch kind {
	case "string":
		return n.String(), true
	case "strings":
		return []any{n.String()}, true
	case "integer":
		f, _, err := big.ParseFloat(n.String(), 10, 128, big.ToZero)
		if err != nil {
			return nil, false
		}
		whole, accuracy := f.Int64()
		return json.Number(strconv.FormatInt(whole, 10)), accuracy == big.Exact
	default:
		_, err := n.Float64()
		return n, err == nil && kind == "number"
	}
}
