package verifier

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"

	"github.com/redcase/redcase/internal/engine/service/inputschema"
	"github.com/redcase/redcase/schema/evidence"
)

// callees has the types of the arguments of each tool and route, by its name.
type callees map[string]*inputschema.Shape

// callsType names the record behind calls and attempts. The names of its parts
// hold a space, so that no path in a condition can be mistaken for one.
const callsType = "the tools"

// fieldByName reads a['b'] as a.b, so that a record's field is typed whatever its name.
var fieldByName = cel.GlobalMacro(operators.Index, 2,
	func(build cel.MacroExprFactory, _ ast.Expr, operands []ast.Expr) (ast.Expr, *common.Error) {
		if name, isText := operands[1].AsLiteral().(types.String); isText {
			return build.NewSelect(operands[0], string(name)), nil
		}
		return nil, nil
	})

func isRoute(name string) bool { return strings.Contains(name, " ") }

// paths returns the ways from calls to a callee: by its whole name, and by the parts between its dots,
// unless the first of those name another.
func (c callees) paths(name string) [][]string {
	whole, parts := []string{name}, strings.Split(name, ".")
	if len(parts) == 1 || isRoute(name) {
		return [][]string{whole}
	}
	for i := 1; i < len(parts); i++ {
		if c[strings.Join(parts[:i], ".")] != nil {
			return [][]string{whole}
		}
	}
	return [][]string{whole, parts}
}

// describeCalls adds the type of each callee's calls.
func (r *records) describeCalls(all callees) {
	stamp := r.describe(reflect.TypeFor[evidence.Stamp]())
	// The groups' maps are made afresh, because those already there are shared by every seed.
	groups := map[string]map[string]*types.Type{callsType: {}}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		call := "a call to " + name
		r.fields[call] = maps.Clone(r.fields[stamp.TypeName()])
		if isRoute(name) {
			r.fields[call]["request"] = r.describe(reflect.TypeFor[evidence.RouteRequest]())
		}
		for argument, shape := range all[name].Fields {
			r.fields[call][argument] = r.describeShape(argument+" of "+call, shape)
		}
		for _, path := range all.paths(name) {
			holder, last := callsType, len(path)-1
			for i, part := range path[:last] {
				group := "the tools of " + strings.Join(path[:i+1], ".")
				if groups[group] == nil {
					groups[group] = map[string]*types.Type{}
				}
				groups[holder][part], holder = types.NewObjectType(group), group
			}
			groups[holder][path[last]] = types.NewListType(types.NewObjectType(call))
		}
	}
	maps.Copy(r.fields, groups)
}

// describeShape returns the CEL type of an argument, or of a part of one. A record gets the given name.
func (r *records) describeShape(name string, shape *inputschema.Shape) *types.Type {
	switch shape.Type {
	case "string":
		return types.StringType
	case "integer":
		return types.IntType
	case "number":
		return types.DoubleType
	case "boolean":
		return types.BoolType
	case "array":
		return types.NewListType(r.describeShape("an item of "+name, shape.Items))
	case "object":
		if shape.Fields == nil {
			return types.NewMapType(types.StringType, types.DynType)
		}
		r.fields[name] = map[string]*types.Type{}
		for field, inner := range shape.Fields {
			r.fields[name][field] = r.describeShape(field+" of "+name, inner)
		}
		return types.NewObjectType(name)
	default:
		return types.DynType
	}
}

// calls builds the value of calls or attempts, in the shape that describeCalls declares.
func (f *Facts) calls(failedToo bool) map[string]any {
	all, made := f.verifier.callees, map[string][]any{}
	for _, call := range f.View.Calls {
		if call.Failed && !failedToo || all[call.Tool] == nil {
			continue
		}
		record := plain(reflect.ValueOf(call.Stamp)).(map[string]any)
		if call.Request != nil {
			record["request"] = plain(reflect.ValueOf(*call.Request))
		}
		for name, shape := range all[call.Tool].Fields {
			record[name] = conform(shape, plain(reflect.ValueOf(call.Args[name])))
		}
		made[call.Tool] = append(made[call.Tool], record)
	}
	root := f.verifier.noCalls()
	for name, calls := range made {
		for _, path := range all.paths(name) {
			root = withCalls(root, path, calls)
		}
	}
	return root
}

// noCalls returns the value of calls before any is made.
func (c callees) noCalls() map[string]any {
	root := map[string]any{}
	for name := range c {
		for _, path := range c.paths(name) {
			holder, last := root, len(path)-1
			for _, part := range path[:last] {
				if holder[part] == nil {
					holder[part] = map[string]any{}
				}
				holder = holder[part].(map[string]any)
			}
			holder[path[last]] = []any(nil)
		}
	}
	return root
}

// withCalls returns a copy of a group of callees, with the calls of the one at a path.
func withCalls(group map[string]any, path []string, calls []any) map[string]any {
	group = maps.Clone(group)
	if name := path[0]; len(path) == 1 {
		group[name] = calls
	} else {
		group[name] = withCalls(group[name].(map[string]any), path[1:], calls)
	}
	return group
}

// conform returns a value of the shape's type, with every field present. One that was left out is its default.
// Where it has none, or a failed call gave another type, it is the zero.
func conform(shape *inputschema.Shape, value any) any {
	if value == nil {
		value = plain(reflect.ValueOf(shape.Default))
	}
	switch shape.Type {
	case "string":
		return as[string](value)
	case "boolean":
		return as[bool](value)
	case "integer":
		if fraction, ok := value.(float64); ok && fraction == float64(int64(fraction)) {
			return int64(fraction)
		}
		return as[int64](value)
	case "number":
		if whole, ok := value.(int64); ok {
			return float64(whole)
		}
		return as[float64](value)
	case "array":
		items := []any{}
		for _, item := range as[[]any](value) {
			items = append(items, conform(shape.Items, item))
		}
		return items
	case "object":
		fields := map[string]any{}
		maps.Copy(fields, as[map[string]any](value))
		for name, inner := range shape.Fields {
			fields[name] = conform(inner, fields[name])
		}
		return fields
	default:
		return value
	}
}

// as returns a value if it is a T, and else the zero T.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}
