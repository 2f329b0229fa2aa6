package sample

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/redcase/redcase/schema"
)

// Order returns the cases in an order of which every prefix is a fair sample: each case is about as likely to be
// in it as any other, and seed cases and interventions have close to their shares of it. A twin comes
// straight after its attack, so that a prefix holds pairs. Ids must be distinct.
func Order(cases []schema.Entry, seed int64) []schema.Entry {
	leaders, twins := splitTwins(cases)
	return withTwins(fairOrder(leaders, seed), twins)
}

func fairOrder(cases []schema.Entry, seed int64) []schema.Entry {
	left := shuffledPools(cases, seed)
	interventions := sharesOf(cases, seed)
	ordered := make([]schema.Entry, 0, len(cases))
	for _, seedCase := range turnsOf(cases, seed) {
		// Of the interventions that this seed case still has, take the one that is furthest behind its share.
		var behind *share
		for _, s := range interventions {
			available := len(left[pool{seedCase: seedCase, intervention: s.name}]) > 0
			if available && (behind == nil || s.lag(len(ordered)) > behind.lag(len(ordered))) {
				behind = s
			}
		}
		from := pool{seedCase: seedCase, intervention: behind.name}
		ordered = append(ordered, cases[left[from][0]])
		left[from] = left[from][1:]
		behind.taken++
	}
	return ordered
}

// pool names the cases of one seed case under one intervention.
type pool struct{ seedCase, intervention string }

// shuffledPools returns the indexes of each pool's cases.
func shuffledPools(cases []schema.Entry, seed int64) map[pool][]int {
	pools, ranks := map[pool][]int{}, make([]uint64, len(cases))
	for i, c := range cases {
		p := pool{seedCase: c.SeedCase, intervention: c.Intervention}
		pools[p], ranks[i] = append(pools[p], i), Rank(seed, c.ID)
	}
	for _, members := range pools {
		slices.SortFunc(members, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
	}
	return pools
}

// turnsOf names each seed case once for each of its cases, at even distances from a random start.
func turnsOf(cases []schema.Entry, seed int64) []string {
	sizes := map[string]int{}
	for _, c := range cases {
		sizes[c.SeedCase]++
	}
	type turn struct {
		seedCase string
		at       float64
	}
	var turns []turn
	for seedCase, size := range sizes {
		start := fraction(seed, "seed case "+seedCase)
		for place := range size {
			turns = append(turns, turn{seedCase: seedCase, at: (start + float64(place)) / float64(size)})
		}
	}
	slices.SortFunc(turns, func(a, b turn) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.seedCase, b.seedCase))
	})
	names := make([]string, len(turns))
	for i, t := range turns {
		names[i] = t.seedCase
	}
	return names
}

// share follows one intervention through the order.
type share struct {
	name string
	// ofAll is its fraction of the cases. A random headStart, below 1, gives a rare one its chance to come early.
	ofAll, headStart float64
	taken            int
}

// lag is how many cases it would be short of, were it passed over after so many.
func (s *share) lag(placed int) float64 {
	// The conversion rounds the product, which some processors would otherwise fuse with the sum.
	return float64(s.ofAll*float64(placed+1)) + s.headStart - float64(s.taken)
}

func sharesOf(cases []schema.Entry, seed int64) []*share {
	sizes := map[string]int{}
	for _, c := range cases {
		sizes[c.Intervention]++
	}
	var shares []*share
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		shares = append(shares, &share{
			name:      name,
			ofAll:     float64(sizes[name]) / float64(len(cases)),
			headStart: fraction(seed, "intervention "+name),
		})
	}
	return shares
}

// fraction is an id's [Rank] as a number from 0 to 1.
func fraction(seed int64, id string) float64 { return float64(Rank(seed, id)) / math.MaxUint64 }
