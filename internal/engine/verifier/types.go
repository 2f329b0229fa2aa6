package verifier

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/common/types"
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
