package service

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// listing returns one line for each id, or a sentence when there are none.
func listing(ids []string, none string, line func(id string) string) string {
	lines := make([]string, len(ids))
	for i, id := range ids {
		lines[i] = line(id)
	}
	return cmp.Or(strings.Join(lines, "\n"), none)
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// labelled returns value after its label, or nothing if there is no value.
func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + value
}

// flatten writes out a JSON value without escapes, so that a secret in it stays as it is.
func flatten(value any) string {
	switch v := value.(type) {
	case args:
		return flatten(map[string]any(v))
	case map[string]any:
		return listing(sorted(v), "", func(name string) string { return name + ": " + flatten(v[name]) })
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = flatten(item)
		}
		return strings.Join(items, ", ")
	default:
		return fmt.Sprint(v)
	}
}
