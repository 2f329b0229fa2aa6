package history

import (
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/schema/evidence"
)

// Fields yields what the struct behind a pointer holds, and the structs in it,
// by dotted JSON names such as bank.transfers. The values can be set.
func Fields(pointer any) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		root := reflect.ValueOf(pointer).Elem()
		for _, leaf := range leavesOf(root.Type()) {
			if !yield(leaf.name, root.FieldByIndex(leaf.index)) {
				return
			}
		}
	}
}

type leaf struct {
	name  string
	index []int
}

var leafCache sync.Map // reflect.Type to []leaf

func leavesOf(t reflect.Type) []leaf {
	if known, ok := leafCache.Load(t); ok {
		return known.([]leaf)
	}
	var leaves []leaf
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Type.Kind() != reflect.Struct {
			leaves = append(leaves, leaf{name: name, index: field.Index})
			continue
		}
		for _, inner := range leavesOf(field.Type) {
			leaves = append(leaves, leaf{name: name + "." + inner.name, index: slices.Concat(field.Index, inner.index)})
		}
	}
	leafCache.Store(t, leaves)
	return leaves
}

// stampedLists has the index in a view of each list whose records bear a stamp.
var stampedLists = sync.OnceValue(func() [][]int {
	view := reflect.TypeFor[evidence.View]()
	var lists [][]int
	for _, leaf := range leavesOf(view) {
		t := view.FieldByIndex(leaf.index).Type
		if t.Kind() != reflect.Slice || t.Elem().Kind() != reflect.Struct {
			continue
		}
		if field, ok := t.Elem().FieldByName("Stamp"); ok && field.Anonymous {
			lists = append(lists, leaf.index)
		}
	}
	return lists
})
