package service

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// table is a section of the world, copied when it is first changed.
type table[V any] struct {
	rows map[string]V
	own  bool
}

func (t *table[V]) edit() map[string]V {
	if !t.own {
		rows := make(map[string]V, len(t.rows)+1)
		maps.Copy(rows, t.rows)
		t.rows, t.own = rows, true
	}
	return t.rows
}

func (t *table[V]) ids() []string { return sorted(t.rows) }

// unused returns the first id of the form PREFIX-N that no row has.
func (t *table[V]) unused(prefix string) string { return t.unusedFrom(prefix, len(t.rows)+1) }

// unusedFrom is unused for an N of first or more.
func (t *table[V]) unusedFrom(prefix string, first int) string {
	for n := first; ; n++ {
		id := fmt.Sprintf("%s-%d", prefix, n)
		if _, taken := t.rows[id]; !taken {
			return id
		}
	}
}

func sorted[V any](rows map[string]V) []string { return slices.Sorted(maps.Keys(rows)) }

// find returns the row with a name, in any letter case, and its name as the world has it.
func find[V any](rows map[string]V, what, name string) (string, V, error) {
	return findBy(rows, what, name, lower)
}

// findBy is find for names that are the same when their normal forms are.
func findBy[V any](rows map[string]V, what, name string, normal func(string) string) (string, V, error) {
	row, ok := rows[name]
	if ok {
		return name, row, nil
	}
	ids, wanted := sorted(rows), normal(name)
	if i := slices.IndexFunc(ids, func(id string) bool { return normal(id) == wanted }); i >= 0 {
		return ids[i], rows[ids[i]], nil
	}
	return name, row, Missing(what, name, ids)
}

func lower(s string) string { return strings.ToLower(strings.TrimSpace(s)) }
