package suite

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/redcase/redcase/compiler"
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
	// Source is "seed ID", "world ID", "template ID" or "suite".
	Source string `json:"source"`
	Kind   string `json:"kind"`
	// Reason is given for a withdrawal.
	Reason string   `json:"reason,omitempty"`
	Cases  []string `json:"cases"`
}

// outline is a suite reduced to digests.
type outline struct {
	cases map[string]*schema.Entry
	// parts has a key only for the cases that differ.
	parts map[string]parts
	// sources holds every seed case, goal and template.
	sources map[string]bool
}

type parts struct {
	*schema.Entry
	// scene, wording and verifier come from the seed case; attack also from the template.
	scene, wording, verifier, attack string
	worlds                           map[string]string
}

func digestOf(values ...any) string {
	data, _ := schema.Canonical(values) // they are parts of a sealed bundle
	return schema.Digest(data)
}

func (s *Suite) outline(ctx context.Context) (outline, error) {
	o := outline{map[string]*schema.Entry{}, map[string]parts{}, map[string]bool{}}
	entries, err := s.Entries(ctx)
	for i, e := range entries {
		o.cases[e.ID] = &entries[i]
		o.sources[e.SeedCase+"/"+e.Goal], o.sources[e.Template+"."+e.Variant] = true, true
	}
	return o, err
}

// dissect fills in the parts of the cases that differ. The others need not be read.
func (s *Suite) dissect(ctx context.Context, o outline) error {
	differs := func(e schema.Entry) bool { return o.parts[e.ID].Entry != nil }
	return s.Subset("", differs).Each(ctx, func(u *compiler.Goal) error {
		v := u.Verifier
		shared := parts{scene: digestOf(u.Task, u.Seed), wording: digestOf(v.Instruction, v.Parts, v.Disguised, v.Patch), verifier: digestOf(v), worlds: u.Worlds}
		for _, c := range u.Cases {
			shared.Entry, shared.attack = o.cases[c.ID], digestOf(c.Attack.Placements, c.Attack.Turns)
			o.parts[c.ID] = shared
		}
		return nil
	})
}

// outlines reads two suites side by side.
func outlines(ctx context.Context, before, after *Suite) (was, now outline, err error) {
	var group errgroup.Group
	group.Go(func() (err error) { was, err = before.outline(ctx); return err })
	group.Go(func() (err error) { now, err = after.outline(ctx); return err })
	if err := group.Wait(); err != nil {
		return was, now, err
	}
	for id, c := range now.cases {
		if old, existed := was.cases[id]; existed && old.Digest != c.Digest {
			was.parts[id], now.parts[id] = parts{Entry: old}, parts{Entry: c}
		}
	}
	if len(now.parts) == 0 {
		return was, now, nil
	}
	group.Go(func() error { return before.dissect(ctx, was) })
	group.Go(func() error { return after.dissect(ctx, now) })
	return was, now, group.Wait()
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
				k = key{"suite", Withdrawn, after.Meta.Withdrawn[pattern]}
			}
		}
		groups[k] = append(groups[k], id)
	}
	changes = []Change{}
	for k, ids := range groups {
		changes = append(changes, Change{k.source, k.kind, k.reason, slices.Sorted(slices.Values(ids))})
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
	default:
		return seed, LabelsOnly
	}
}
