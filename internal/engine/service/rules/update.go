package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// removal is the value that deletes a place.
type removal struct{}

// comparePaths orders lists of keys, with indexes by their value.
func comparePaths(a, b []any) int {
	return slices.CompareFunc(a, b, func(a, b any) int {
		x, y := fmt.Sprint(a), fmt.Sprint(b)
		return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
	})
}

// update returns node with the value at keys replaced. Only the containers on
// the way are copied, and missing objects are made.
func update(node any, keys []any, change func(old any) (any, error)) (any, error) {
	if len(keys) == 0 {
		return change(node)
	}
	key := fmt.Sprint(keys[0])
	switch container := node.(type) {
	case []any:
		i, err := strconv.Atoi(key)
		if err != nil || i < 0 || i >= len(container) {
			return nil, fmt.Errorf("no such item: %s", key)
		}
		items := slices.Clone(container)
		items[i], err = update(items[i], keys[1:], change)
		if items[i] == (removal{}) {
			items = slices.Delete(items, i, i+1)
		}
		return items, err
	case map[string]any, nil:
		fields, _ := container.(map[string]any)
		value, err := update(fields[key], keys[1:], change)
		copied := make(map[string]any, len(fields)+1)
		maps.Copy(copied, fields)
		copied[key] = value
		if value == (removal{}) {
			delete(copied, key)
		}
		return copied, err
	}
	return nil, fmt.Errorf("no such key: %s", key)
}
