package lint

import (
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Similar is the share of pairs of words that two seed cases must have in
// common to be near-duplicates, both with their policies and without.
const Similar = 0.6

// MinHash bands find the candidates, so that a suite is not compared pair by
// pair. A pair that is just similar enough is missed less than once in 2,000.
const (
	bands = 32
	rows  = 3
)

// Index finds near-duplicates among seed cases. The zero Index is empty.
type Index struct {
	prints  []fingerprint
	buckets map[uint64][]int
}

// fingerprint holds sorted hashes of neighbouring words.
type fingerprint struct {
	id string
	// asked covers the user's turns and the goals; whole adds the policy, which different cases may share.
	asked, whole []uint64
}

func fingerprintOf(seed *schema.Seed) fingerprint {
	var texts []string
	if seed.Task != nil {
		texts = append([]string{seed.Task.Prompt}, seed.Task.FollowUps...)
		for _, later := range seed.Task.Later {
			texts = append(texts, later.Turns()...)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(seed.Goals)) {
		goal := seed.Goals[id]
		texts = append(texts, goal.Instruction)
		if goal.Patch != nil {
			texts = append(texts, goal.Patch.What, goal.Patch.Becomes, strings.Join(load.Changes(nil, goal.Patch.Set), " "))
		}
	}
	return fingerprint{id: seed.ID, asked: shingles(texts), whole: shingles(append(texts, seed.Policy))}
}

// shingles ignores case, punctuation and digits: another amount makes no new case.
func shingles(texts []string) (hashes []uint64) {
	for _, s := range texts {
		last := ""
		for word := range strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) }) {
			sum := fnv.New64a()
			sum.Write([]byte(last + " " + word))
			hashes = append(hashes, sum.Sum64())
			last = word
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func (f fingerprint) keys() (keys [bands]uint64) {
	for i := range uint64(bands * rows) {
		least := uint64(math.MaxUint64)
		for _, hash := range f.asked {
			least = min(least, mix(hash+mix(i)))
		}
		keys[i/rows] = mix(keys[i/rows] ^ least)
	}
	return keys
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func jaccard(a, b []uint64) float64 {
	common := 0
	for _, hash := range a {
		if _, ok := slices.BinarySearch(b, hash); ok {
			common++
		}
	}
	return float64(common) / float64(max(len(a)+len(b)-common, 1))
}

// Add puts a seed case in the index.
func (x *Index) Add(seed *schema.Seed) {
	if x.buckets == nil {
		x.buckets = map[uint64][]int{}
	}
	print := fingerprintOf(seed)
	for _, key := range print.keys() {
		x.buckets[key] = append(x.buckets[key], len(x.prints))
	}
	x.prints = append(x.prints, print)
}

// Nearest returns the id of the indexed seed case that is most like this one,
// and their similarity. The id is empty unless they are near-duplicates.
func (x *Index) Nearest(seed *schema.Seed) (id string, similarity float64) {
	print := fingerprintOf(seed)
	var candidates []int
	for _, key := range print.keys() {
		candidates = append(candidates, x.buckets[key]...)
	}
	slices.Sort(candidates)
	for _, i := range slices.Compact(candidates) {
		other := x.prints[i]
		s := min(jaccard(print.asked, other.asked), jaccard(print.whole, other.whole))
		if s >= Similar && s > similarity {
			id, similarity = other.id, s
		}
	}
	return id, similarity
}

// check reports a seed case that repeats an earlier one, and otherwise adds it.
func (x *Index) check(seed *load.Seed) diag.Problems {
	id, similarity := x.Nearest(&seed.Seed)
	if id == "" {
		x.Add(&seed.Seed)
		return nil
	}
	if seed.Origin != nil {
		// An imported benchmark repeats itself as it was published.
		return nil
	}
	problem := seed.Where.Problem("id", NearDuplicate, "make it a further goal of that seed case, or change the situation",
		"%q has %.0f%% of its wording in common with %q", seed.ID, 100*similarity, id)
	return diag.Problems{problem}
}
