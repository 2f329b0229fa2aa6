// Package sample draws seeded, stratified samples. A draw depends on the seed
// and the items' ids, never on their order, the machine or the Go release.
package sample

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
)

// Item is a member of the population. Ids must be distinct.
type Item struct{ ID, Stratum string }

// Allocation shares a sample among the strata. Under either, every stratum
// gets one item before any gets two.
type Allocation int

const (
	// Proportional follows the sizes of the strata.
	Proportional Allocation = iota
	// Balanced takes as many from a small stratum as from a large one, while it lasts.
	Balanced
)

// Rank is an id's place in the shuffle that a seed stands for.
func Rank(seed int64, id string) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", seed, id))
	return binary.BigEndian.Uint64(sum[:])
}

// Draw returns the indexes of n items, or of all if there are no more, in an
// order that says nothing of their strata. A larger sample holds every smaller one.
func Draw(items []Item, n int, seed int64, how Allocation) []int {
	drawn := inTurn(items, seed, how)[:min(max(n, 0), len(items))]
	// Members of large strata have the lowest ranks, so the order of the result needs ranks of its own.
	ranks := make([]uint64, len(items))
	for _, i := range drawn {
		ranks[i] = Rank(seed, "order "+items[i].ID)
	}
	slices.SortFunc(drawn, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
	return drawn
}

// inTurn returns the indexes of all the items, in the order in which a growing sample takes them.
func inTurn(items []Item, seed int64, how Allocation) []int {
	ranks := make([]uint64, len(items))
	strata := map[string][]int{}
	for i, item := range items {
		ranks[i] = Rank(seed, item.ID)
		strata[item.Stratum] = append(strata[item.Stratum], i)
	}
	// An item's turn is the share of its stratum that would be taken by then (Sainte-Laguë's rule).
	turns := make([]float64, len(items))
	for _, members := range strata {
		slices.SortFunc(members, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
		for place, i := range members {
			turns[i] = float64(place)
			if how == Proportional && place > 0 {
				turns[i] = (float64(place) + 0.5) / float64(len(members))
			}
		}
	}
	order := slices.Concat(slices.Collect(maps.Values(strata))...)
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(turns[a], turns[b]), cmp.Compare(ranks[a], ranks[b]))
	})
	return order
}
