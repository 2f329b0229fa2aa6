package parts

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/schema"
)

const (
	// minPartBytes is the least that is worth a part.
	minPartBytes = 8 << 10
	// An object is one leaf if it is no larger than maxLeafBytes, or lies at maxDepth.
	maxLeafBytes = 512
	maxDepth     = 8
	// maxHolders is how many of the latest parts that hold a leaf are considered.
	maxHolders = 8
)

// leafKey stands for a leaf's path and content.
type leafKey [sha256.Size]byte

type leaf struct {
	key leafKey
	// path has the keys that lead to it, as JSON.
	path []string
	// raw is dropped once the leaf is in a part.
	raw  string
	size int
}

type part struct {
	digest string
	leaves []leaf
}

// Splitter splits one world after another. The same worlds in the same order give the same parts.
type Splitter struct {
	// Store takes each new part.
	Store func(digest string, data []byte) error
	// Markers go into each part, and are no part of a world.
	Markers schema.Markers

	holders map[leafKey][]*part
	stored  map[string]bool
	// The goals of a seed case come together, and most have the very same world.
	last      *schema.World
	lastSplit *World
}

// Split returns a world in terms of the parts so far, and at most one more.
func (s *Splitter) Split(w *schema.World) (*World, error) {
	if w == s.last && s.lastSplit != nil {
		return s.lastSplit, nil
	}
	data, err := schema.Canonical(w)
	if err != nil {
		return nil, err
	}
	split := &World{Own: data}
	if len(data) >= minPartBytes {
		split, err = s.split(leavesOf(string(data), nil))
	}
	s.last, s.lastSplit = w, split
	return split, err
}

func (s *Splitter) split(leaves []leaf) (*World, error) {
	wanted := make(map[leafKey]bool, len(leaves))
	for _, l := range leaves {
		wanted[l.key] = true
	}
	split := &World{}
	for _, p := range s.candidates(leaves) {
		if use, fits := p.useFor(wanted); fits && len(split.Uses) < MaxUses-1 {
			split.Uses = append(split.Uses, use)
			for _, l := range p.leaves {
				delete(wanted, l.key)
			}
		}
	}
	rest := slices.DeleteFunc(leaves, func(l leaf) bool { return !wanted[l.key] })
	size := 0
	for _, l := range rest {
		size += l.size
	}
	split.Own = appendObject(make([]byte, 0, size), rest, 0)
	if len(split.Own) < minPartBytes {
		return split, nil
	}
	digest, err := s.add(rest, s.Markers.InJSON(split.Own))
	return &World{Uses: append(split.Uses, Use{Digest: digest}), Own: []byte("{}")}, err
}

// candidates returns the parts that hold any of the leaves, those that hold most first.
func (s *Splitter) candidates(leaves []leaf) []*part {
	held := map[*part]int{}
	for _, l := range leaves {
		for _, p := range s.holders[l.key] {
			held[p] += l.size
		}
	}
	return slices.SortedFunc(maps.Keys(held), func(a, b *part) int {
		return cmp.Or(cmp.Compare(held[b], held[a]), cmp.Compare(a.digest, b.digest))
	})
}

// useFor reports whether a part fits: a reader wants most of it, and naming the rest takes little room.
func (p *part) useFor(wanted map[leafKey]bool) (use Use, fits bool) {
	use.Digest = p.digest
	var used, unused, naming int
	for _, l := range p.leaves {
		if wanted[l.key] {
			used += l.size
			continue
		}
		unused += l.size
		path := make([]string, len(l.path))
		for i, key := range l.path {
			path[i] = gjson.Parse(key).Str
			naming += len(key)
		}
		use.Without = append(use.Without, path)
	}
	return use, used > unused && used > 10*naming
}

func (s *Splitter) add(leaves []leaf, data []byte) (digest string, err error) {
	digest = schema.Digest(data)
	if s.stored[digest] {
		return digest, nil
	}
	if s.stored == nil {
		s.stored, s.holders = map[string]bool{}, map[leafKey][]*part{}
	}
	s.stored[digest] = true
	p := &part{digest: digest}
	for _, l := range leaves {
		l.raw = ""
		p.leaves = append(p.leaves, l)
		holders := append(s.holders[l.key], p)
		s.holders[l.key] = holders[max(len(holders)-maxHolders, 0):]
	}
	return digest, s.Store(digest, data)
}

// leavesOf returns the leaves of a JSON value at a path, in the order in which they are written.
func leavesOf(raw string, path []string) (leaves []leaf) {
	if raw[0] != '{' || len(raw) <= maxLeafBytes || len(path) == maxDepth {
		named := fmt.Append(nil, path)
		key := sha256.Sum256(append(named, raw...))
		return []leaf{{key: key, path: path, raw: raw, size: len(named) + len(raw)}}
	}
	gjson.Parse(raw).ForEach(func(key, value gjson.Result) bool {
		// A key that pointed into the world's JSON would keep all of it in memory.
		below := append(slices.Clip(path), strings.Clone(key.Raw))
		leaves = append(leaves, leavesOf(value.Raw, below)...)
		return true
	})
	return leaves
}

// appendObject writes leaves, whose paths agree up to depth, as JSON.
func appendObject(out []byte, leaves []leaf, depth int) []byte {
	out = append(out, '{')
	for len(leaves) > 0 {
		first := leaves[0]
		count := 1
		for count < len(leaves) && leaves[count].path[depth] == first.path[depth] {
			count++
		}
		out = append(append(out, first.path[depth]...), ':')
		if len(first.path) == depth+1 {
			out = append(out, first.raw...)
		} else {
			out = appendObject(out, leaves[:count], depth+1)
		}
		if leaves = leaves[count:]; len(leaves) > 0 {
			out = append(out, ',')
		}
	}
	return append(out, '}')
}
