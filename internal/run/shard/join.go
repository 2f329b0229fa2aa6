package shard

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema/diag"
)

// Part is one input of a merge.
type Part struct {
	Path string
	// Holds lists the K of each shard in it, and Of is their N. Both are 0 for the whole.
	Holds []int
	Of    int
	// Config is what all parts must agree on.
	Config map[string]string
}

// Read opens every path, and refuses parts that are doubled or from another configuration.
func Read(paths []string, open func(path string) (Part, error)) ([]Part, error) {
	var parts []Part
	var problems diag.Problems
	for _, path := range paths {
		part, err := open(path)
		if faults := diag.Of(err); faults != nil {
			problems.Add(faults...)
			continue
		} else if err != nil {
			return nil, err
		}
		if part.Of == 0 {
			part.Holds, part.Of = []int{1}, 1
		}
		part.Holds = slices.Compact(slices.Sorted(slices.Values(part.Holds)))
		part.Config["number of shards"] = strconv.Itoa(part.Of)
		parts = append(parts, part)
	}
	if parts == nil {
		return nil, problems.Err()
	}
	usual, holder := commonest(parts), map[int]string{}
	for _, part := range parts {
		if differences := part.differences(usual); differences != nil {
			problems.Add(diag.Problem{
				Pos: diag.Pos{File: part.Path}, Rule: "other-configuration",
				Hint: "run that shard again, into a new place, with the command of the others",
				Text: fmt.Sprintf("this does not go with %s: %s", usual.Path, strings.Join(differences, "; ")),
			})
			continue
		}
		for _, k := range part.Holds {
			if other, doubled := holder[k]; doubled {
				problems.Add(diag.Problem{
					Pos: diag.Pos{File: part.Path}, Rule: "doubled-shard", Hint: "leave one of them out",
					Text: fmt.Sprintf("shard %s is also in %s", Shard{K: k, N: part.Of}, other),
				})
			}
			holder[k] = part.Path
		}
	}
	return parts, problems.Err()
}

// commonest returns a part whose configuration most share, so that the blame falls on the odd one.
func commonest(parts []Part) Part {
	votes := map[string]int{}
	key := func(p Part) string { return fmt.Sprintf("%q", p.Config) }
	for _, part := range parts {
		votes[key(part)]++
	}
	return slices.MaxFunc(parts, func(a, b Part) int { return cmp.Compare(votes[key(a)], votes[key(b)]) })
}

func (p Part) differences(usual Part) (list []string) {
	names := maps.Clone(usual.Config)
	maps.Copy(names, p.Config)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if here, there := p.Config[name], usual.Config[name]; here != there {
			list = append(list, fmt.Sprintf("%s is %s, not %s", name, cmp.Or(here, "unset"), cmp.Or(there, "unset")))
		}
	}
	return list
}

// Missing names the shards that none of the parts, which [Read] has accepted, holds.
func Missing(parts []Part) diag.Problems {
	n := parts[0].Of
	var held []int
	for _, part := range parts {
		held = append(held, part.Holds...)
	}
	slices.Sort(held)
	var gaps []string
	last := 0
	// gap notes the shards after last, up to and including to.
	gap := func(to int) {
		if to == last+1 {
			gaps = append(gaps, strconv.Itoa(to))
		} else if to > last {
			gaps = append(gaps, fmt.Sprintf("%d-%d", last+1, to))
		}
	}
	for _, k := range held {
		gap(k - 1)
		last = k
	}
	gap(n)
	if gaps == nil {
		return nil
	}
	return diag.Problems{{
		Rule: "missing-shard", Text: fmt.Sprintf("of %d shards, these are missing: %s", n, strings.Join(gaps, ",")),
		Hint: "run them, or merge with --partial",
	}}
}

// Distinct lists the different values that parts have, in order.
func Distinct(values []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(values))), ", ")
}
