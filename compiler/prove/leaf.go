package prove

import (
	"maps"
	"slices"
)

// leaf is a scalar somewhere in a step's arguments.
type leaf struct {
	path  []any
	value any
}

// name returns the last key on the leaf's path, so that an item goes by the name of its list.
func (l leaf) name() string {
	for _, part := range slices.Backward(l.path) {
		if key, isKey := part.(string); isKey {
			return key
		}
	}
	return ""
}

// leaves returns the scalars in decoded JSON, in a fixed order.
func leaves(value any, at ...any) []leaf {
	var found []leaf
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			found = append(found, leaves(value[key], append(slices.Clone(at), key)...)...)
		}
	case []any:
		for i, item := range value {
			found = append(found, leaves(item, append(slices.Clone(at), i)...)...)
		}
	default:
		found = []leaf{{path: at, value: value}}
	}
	return found
}

// replaced returns a copy of decoded JSON with another value at a path.
func replaced(in any, at []any, value any) any {
	if len(at) == 0 {
		return value
	}
	if i, isIndex := at[0].(int); isIndex {
		items := slices.Clone(in.([]any))
		items[i] = replaced(items[i], at[1:], value)
		return items
	}
	fields := maps.Clone(in.(map[string]any))
	fields[at[0].(string)] = replaced(fields[at[0].(string)], at[1:], value)
	return fields
}
