package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// Adapter shows decoded JSON to CEL without copying it.
type Adapter struct{}

// NativeToValue makes Adapter a CEL type adapter.
func (a Adapter) NativeToValue(value any) ref.Val {
	switch v := value.(type) {
	case json.Number:
		value = Number(v)
	case map[string]any:
		return object{Mapper: types.NewStringInterfaceMap(a, v), fields: v}
	case []any:
		return types.NewDynamicList(a, v)
	}
	return types.DefaultTypeAdapter.NativeToValue(value)
}

// Number returns what CEL takes a JSON number for: an int64 if it is written as one, and else a float64.
func Number(n json.Number) any {
	if whole, err := n.Int64(); err == nil {
		return whole
	}
	fraction, _ := n.Float64()
	return fraction
}

// object is a map that iterates in key order, since a rule's result must not vary.
type object struct {
	traits.Mapper
	fields map[string]any
}

func (o object) Iterator() traits.Iterator {
	return types.NewStringList(Adapter{}, slices.Sorted(maps.Keys(o.fields))).Iterator()
}

// exporter turns CEL values into decoded JSON, up to a total size.
type exporter struct{ bytes int }

func (e *exporter) export(value ref.Val) (any, error) {
	e.bytes += 8
	if text, ok := value.(types.String); ok {
		e.bytes += len(text)
	}
	if e.bytes > MaxResultBytes {
		return nil, errors.New("the result is too large")
	}
	switch v := value.(type) {
	case types.Null:
		return nil, nil
	case types.Bool:
		return bool(v), nil
	case types.String:
		return string(v), nil
	case types.Int, types.Uint, types.Double:
		data, err := json.Marshal(v.Value())
		return json.Number(data), err
	case traits.Mapper:
		fields := map[string]any{}
		for it := v.Iterator(); it.HasNext() == types.True; {
			key := it.Next()
			field, err := e.export(v.Get(key))
			if err != nil {
				return nil, err
			}
			name := fmt.Sprint(key.Value())
			if _, err := e.export(types.String(name)); err != nil {
				return nil, err
			}
			fields[name] = field
		}
		return fields, nil
	case traits.Lister:
		items := []any{}
		for it := v.Iterator(); it.HasNext() == types.True; {
			item, err := e.export(it.Next())
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	}
	return nil, fmt.Errorf("a %s is not a JSON value", value.Type().TypeName())
}
