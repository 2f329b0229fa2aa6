package sample

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

func population() (items []Item) {
	for stratum, size := range map[string]int{"a": 600, "b": 300, "c": 98, "d": 2} {
		for i := range size {
			items = append(items, Item{fmt.Sprint(stratum, i), stratum})
		}
	}
	return items
}

func ids(items []Item, n int, seed int64) (out []string) {
	for _, i := range Draw(items, n, seed, Proportional) {
		out = append(out, items[i].ID)
	}
	return out
}

func TestAllocation(t *testing.T) {
	items := population()
	for _, c := range []struct {
		how  Allocation
		n    int
		want map[string]int
	}{
		{Proportional, 101, map[string]int{"a": 60, "b": 30, "c": 10, "d": 1}},
		{Proportional, 4, map[string]int{"a": 1, "b": 1, "c": 1, "d": 1}},
		{Balanced, 32, map[string]int{"a": 10, "b": 10, "c": 10, "d": 2}},
		{Balanced, 5000, map[string]int{"a": 600, "b": 300, "c": 98, "d": 2}},
	} {
		got := map[string]int{}
		for _, i := range Draw(items, c.n, 1, c.how) {
			got[items[i].Stratum]++
		}
		if !maps.Equal(got, c.want) {
			t.Errorf("allocation %d of %d: got %v, want %v", c.how, c.n, got, c.want)
		}
	}
}

func TestOnlyTheSeedMatters(t *testing.T) {
	items := population()
	first := ids(items, 50, 7)
	slices.Reverse(items)
	if !slices.Equal(first, ids(items, 50, 7)) {
		t.Error("the order of the items changed the sample")
	}
	if slices.Equal(first, ids(items, 50, 8)) {
		t.Error("another seed gave the same sample")
	}
	larger := ids(items, 80, 7)
	if slices.ContainsFunc(first, func(id string) bool { return !slices.Contains(larger, id) }) {
		t.Error("a larger sample dropped an item")
	}
}
