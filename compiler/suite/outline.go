package suite

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/schema"
)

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
	o := outline{cases: map[string]*schema.Entry{}, parts: map[string]parts{}, sources: map[string]bool{}}
	entries, err := s.Entries(ctx)
	for i, e := range entries {
		o.cases[e.ID] = &entries[i]
		o.sources[e.SeedCase+"/"+e.Goal], o.sources[e.Template+"."+e.Variant] = true, true
	}
	return o, err
}

// digestParts fills in the parts of the cases that differ. The others need not be read.
func (s *Suite) digestParts(ctx context.Context, o outline) error {
	differs := func(e schema.Entry) bool { return o.parts[e.ID].Entry != nil }
	return s.Subset("", differs).Each(ctx, func(goal *compiler.Goal) error {
		v := goal.Verifier
		shared := parts{
			scene:    digestOf(goal.Task, goal.Seed),
			wording:  digestOf(v.Instruction, v.Parts, v.Disguised, v.Patch),
			verifier: digestOf(v),
			worlds:   goal.Worlds,
		}
		for _, c := range goal.Cases {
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
	group.Go(func() error { return before.digestParts(ctx, was) })
	group.Go(func() error { return after.digestParts(ctx, now) })
	return was, now, group.Wait()
}
