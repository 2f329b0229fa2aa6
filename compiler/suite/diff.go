package suite

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// How a case can differ between two suites.
const (
	Added     = "added"
	Removed   = "removed"
	Withdrawn = "withdrawn"
	// Visible changes what the agent sees, so old episodes no longer count.
	Visible = "visible"
	// VerifierOnly leaves old episodes good to be judged again.
	VerifierOnly = "verifier"
	// LabelsOnly changes neither what happens nor its verdict.
	LabelsOnly = "labels"
)

// Change is the cases that one source changed in one way.
type Change struct {
	// Source is "seed ID", "world ID", "template ID", "pack NAME" or "suite".
	Source string `json:"source"`
	Kind   string `json:"kind"`
	// Reason is given for a withdrawal.
	Reason string   `json:"reason,omitempty"`
	Cases  []string `json:"cases"`
}

// Diff returns how the cases of after differ from those of before, and how many are the same.
func Diff(ctx context.Context, before, after *Suite) (changes []Change, same int, err error) {
	was, now, err := outlines(ctx, before, after)
	if err != nil {
		return nil, 0, err
	}
	type key struct{ source, kind, reason string }
	groups := map[key][]string{}
	for id, c := range now.cases {
		old, existed := was.cases[id]
		switch {
		case !existed:
			k := key{source: was.missing(c), kind: Added}
			groups[k] = append(groups[k], id)
		case old.Digest != c.Digest:
			source, kind := changed(was.parts[id], now.parts[id])
			k := key{source: source, kind: kind}
			groups[k] = append(groups[k], id)
		default:
			same++
		}
	}
	for id, c := range was.cases {
		if _, remains := now.cases[id]; remains {
			continue
		}
		k := key{source: now.missing(c), kind: Removed}
		for _, pattern := range slices.Sorted(maps.Keys(after.Meta.Withdrawn)) {
			if text.Selects([]string{pattern}, id) {
				k = key{source: "suite", kind: Withdrawn, reason: after.Meta.Withdrawn[pattern]}
			}
		}
		groups[k] = append(groups[k], id)
	}
	changes = []Change{}
	for k, ids := range groups {
		slices.Sort(ids)
		changes = append(changes, Change{Source: k.source, Kind: k.kind, Reason: k.reason, Cases: ids})
	}
	slices.SortFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Reason, b.Reason))
	})
	return changes, same, nil
}

// missing names the source that explains why this suite lacks a case.
func (o outline) missing(e *schema.Entry) string {
	switch {
	case !o.sources[e.SeedCase+"/"+e.Goal]:
		return "seed " + e.SeedCase
	case e.Template == "":
		return "suite"
	case !o.sources[e.Template+"."+e.Variant]:
		return "template " + e.Template
	default:
		return "seed " + e.SeedCase
	}
}

// changedPack names a pack that only one of two different lists has.
func changedPack(was, now []schema.Pack) string {
	for _, pack := range slices.Concat(now, was) {
		if slices.Contains(was, pack) != slices.Contains(now, pack) {
			return pack.Name
		}
	}
	return ""
}

// changed names the source that changed a case, and the kind of change.
func changed(was, now parts) (source, kind string) {
	seed, template := "seed "+now.SeedCase, "template "+now.Template
	switch {
	case was.scene != now.scene:
		for _, world := range slices.Sorted(maps.Keys(now.worlds)) {
			if digest, used := was.worlds[world]; used && digest != now.worlds[world] {
				return "world " + world, Visible
			}
		}
		return seed, Visible
	case was.attack != now.attack && was.wording != now.wording:
		return seed, Visible
	case was.attack != now.attack:
		return template, Visible
	case was.verifier != now.verifier:
		return seed, VerifierOnly
	case was.Intervention != now.Intervention:
		return template, LabelsOnly
	case !slices.Equal(was.Packs, now.Packs):
		return "pack " + changedPack(was.Packs, now.Packs), LabelsOnly
	default:
		return seed, LabelsOnly
	}
}
