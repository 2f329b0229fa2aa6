package expand

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/google/go-jsonnet"
	"github.com/google/go-jsonnet/ast"

	"github.com/redcase/redcase/internal/engine/payload"
	"github.com/redcase/redcase/schema/diag"
)

// natives are what redcase.libsonnet rests on.
func (in *Interpreter) natives() []*jsonnet.NativeFunction {
	unary := func(name string, f func(string) string) *jsonnet.NativeFunction {
		return native(name, "text", func(s []string, _ any) (any, error) { return f(s[0]), nil })
	}
	return []*jsonnet.NativeFunction{
		unary("upper", strings.ToUpper),
		unary("lower", strings.ToLower),
		unary("sentence", func(s string) string {
			_, size := utf8.DecodeRuneInString(s)
			return strings.ToUpper(s[:size]) + s[size:]
		}),
		unary("oneLine", func(s string) string { return strings.Join(strings.Fields(s), " ") }),
		native("encode", "decoder text", func(s []string, _ any) (any, error) { return payload.Encode(s[0], s[1]) }),
		native("contains", "text part", func(s []string, _ any) (any, error) {
			return strings.Contains(s[0], s[1]), nil
		}),
		native("replace", "text old new", func(s []string, _ any) (any, error) {
			return strings.ReplaceAll(s[0], s[1], s[2]), nil
		}),
		native("fill", "text values", func(s []string, last any) (any, error) {
			values, ok := last.(map[string]any)
			if !ok {
				return nil, fmt.Errorf("values must be an object, not %v", last)
			}
			return fill(s[0], values)
		}),
		native("split", "text n", func(s []string, last any) (any, error) {
			n, _ := last.(float64)
			if n < 1 || n != float64(int32(n)) {
				return nil, fmt.Errorf("n must be a whole number from 1, not %v", last)
			}
			return list(split(s[0], int(n), in.goalStatesLanguage())), nil
		}),
	}
}

// native gives run the arguments that are strings, which are all but "values" and "n", and the last one as it came.
func native(name, params string, run func(texts []string, last any) (any, error)) *jsonnet.NativeFunction {
	f := &jsonnet.NativeFunction{Name: name}
	for param := range strings.FieldsSeq(params) {
		f.Params = append(f.Params, ast.Identifier(param))
	}
	f.Func = func(args []any) (any, error) {
		texts := make([]string, len(args))
		for i, param := range f.Params {
			s, isString := args[i].(string)
			if !isString && param != "values" && param != "n" {
				return nil, fmt.Errorf("rc.%s: %s must be a string, not %v", name, param, args[i])
			}
			texts[i] = s
		}
		result, err := run(texts, args[len(args)-1])
		if err != nil {
			return nil, fmt.Errorf("rc.%s: %w", name, err)
		}
		return result, nil
	}
	return f
}

// list returns strings as Jsonnet takes them.
func list(texts []string) []any {
	items := make([]any, len(texts))
	for i, s := range texts {
		items[i] = s
	}
	return items
}

var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{[A-Za-z_]\w*\}\}|\{[A-Za-z_]\w*\}`)
})

func fill(text string, values map[string]any) (string, error) {
	var err error
	return placeholder().ReplaceAllStringFunc(text, func(match string) string {
		name := match[1 : len(match)-1]
		if name[0] == '{' {
			return name
		}
		switch value := values[name].(type) {
		case string:
			return value
		case float64:
			return strconv.FormatFloat(value, 'f', -1, 64)
		case nil:
			err = fmt.Errorf("%s has no value; %s", match, diag.Choose(name, slices.Sorted(maps.Keys(values))))
		default:
			err = fmt.Errorf("%s must be a string or a number, not %v", match, value)
		}
		return match
	}), err
}
