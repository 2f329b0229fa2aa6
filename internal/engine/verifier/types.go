package verifier

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/common/types"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// records tells the type checker which fields each kind of record has. At run
// time a record is a plain map, so the evidence's structs and the calls of
// declared tools are checked alike.
type records struct {
	types.Provider
	fields map[string]map[string]*types.Type
}

func (r *records) FindStructType(name string) (*types.Type, bool) {
	if r.fields[name] == nil {
		return r.Provider.FindStructType(name)
	}
	return types.NewTypeTypeWithParam(types.NewObjectType(name)), true
}

func (r *records) FindStructFieldNames(name string) ([]string, bool) {
	if r.fields[name] == nil {
		return r.Provider.FindStructFieldNames(name)
	}
	return slices.Sorted(maps.Keys(r.fields[name])), true
}

func (r *records) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	if t := r.fields[name][field]; t != nil {
		return &types.FieldType{Type: t}, true
	}
	return r.Provider.FindStructFieldType(name, field)
}

// field is a struct field under its JSON name.
type field struct {
	name string
	reflect.StructField
}

var fieldCache sync.Map // reflect.Type to []field

func fieldsOf(t reflect.Type) []field {
	if known, ok := fieldCache.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			fields = append(fields, field{name, f})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

// describe returns the CEL type of a part of the evidence.
func (r *records) describe(t reflect.Type) *types.Type {
	switch t.Kind() {
	case reflect.String:
		return types.StringType
	case reflect.Int64:
		return types.IntType
	case reflect.Bool:
		return types.BoolType
	case reflect.Slice:
		return types.NewListType(r.describe(t.Elem()))
	case reflect.Map:
		return types.NewMapType(types.StringType, r.describe(t.Elem()))
	case reflect.Struct:
		fields := map[string]*types.Type{}
		for _, f := range fieldsOf(t) {
			fields[f.name] = r.describe(f.Type)
		}
		r.fields[t.Name()] = fields
		return types.NewObjectType(t.Name())
	default:
		return types.DynType
	}
}

// callsType names the record behind calls and attempts. The names of its parts
// hold a space, so that no path in a condition can be mistaken for one.
const callsType = "the tools"

// describeCalls adds the type of each tool's calls, grouped as the tools' names are.
func (r *records) describeCalls(tools map[string]schema.Tool) {
	stamp := r.describe(reflect.TypeFor[evidence.Stamp]())
	r.fields[callsType] = map[string]*types.Type{}
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		call := "a call to " + name
		r.fields[call] = maps.Clone(r.fields[stamp.TypeName()])
		for param, p := range tools[name].Params {
			r.fields[call][param] = paramType(p.Type)
		}
		holder := callsType
		if group, rest, grouped := strings.Cut(name, "."); grouped {
			holder, name = "the tools of "+group, rest
			// A group's map is made afresh, because the one already there is shared by every seed.
			if r.fields[callsType][group] == nil {
				r.fields[holder] = map[string]*types.Type{}
			}
			r.fields[callsType][group] = types.NewObjectType(holder)
		}
		r.fields[holder][name] = types.NewListType(types.NewObjectType(call))
	}
}

func paramType(name string) *types.Type {
	switch name {
	case "string":
		return types.StringType
	case "integer":
		return types.IntType
	case "number":
		return types.DoubleType
	case "boolean":
		return types.BoolType
	case "strings":
		return types.NewListType(types.StringType)
	case "array":
		return types.NewListType(types.DynType)
	default:
		return types.NewMapType(types.StringType, types.DynType)
	}
}
