package compiler

import (
	"cmp"
	"maps"
	"slices"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// shared is all that goes into a seed case's result, apart from its own file.
type shared struct {
	// Library holds the templates and what they can import.
	Library   []load.File
	Templates []*expand.Template
	// Worlds holds each owner's shared worlds by name, with nil for one that has faults.
	// Of the built-in ones there are only the names.
	Worlds        map[load.Owner]map[string]*load.Document
	BuiltinWorlds []string
	// Packs has, for each pack, the label of a case that draws on it.
	Packs map[load.Owner][]schema.Pack
	// Author owns the files that whoever works on the suite can change.
	Author   load.Owner
	Controls bool
	Markers  schema.Markers
}

// worldsFor returns the shared worlds that an owner's seed cases can extend, but for the built-in ones,
// by the names that they use. Those of a pack or of redcase see none of the suite's,
// so that no suite changes their cases.
func (s *shared) worldsFor(viewer load.Owner) map[string]*load.Document {
	worlds := map[string]*load.Document{}
	for _, owner := range slices.Sorted(maps.Keys(s.Worlds)) {
		for id, world := range s.Worlds[owner] {
			if name, visible := owner.NameFor(viewer, id); visible {
				worlds[name] = world
			}
		}
	}
	return worlds
}

// qualify gives a seed case and its shared worlds the names that the suite knows them by, and notes their packs.
func (s *shared) qualify(seed *load.Seed, owner load.Owner, worlds map[string]*load.Document) {
	seed.ID, seed.Packs = owner.Qualify(seed.ID), s.Packs[owner]
	digests := map[string]string{}
	for name, digest := range seed.Worlds {
		from := worlds[name].Owner
		if from != load.Builtin {
			name = owner.Qualify(name)
		}
		digests[name] = digest
		seed.Packs = schema.JoinPacks(seed.Packs, s.Packs[from])
	}
	seed.Worlds = digests
}

// prepare evaluates the templates and the shared worlds, and leaves the pool ready for seed cases.
func (c *compilation) prepare() (err error) {
	c.shared.Controls, c.shared.Markers = c.Meta.Controls, c.Meta.Markers()
	c.shared.Author = c.Author()
	chosen := newChoice(templateKind)
	candidates := c.readLibrary(chosen)
	if err := c.pool.share(c.shared); err != nil {
		return err
	}
	if err := c.loadTemplates(candidates, chosen); err != nil {
		return err
	}
	c.shared.Worlds = map[load.Owner]map[string]*load.Document{}
	c.shared.Packs = map[load.Owner][]schema.Pack{}
	c.builtin = c.builtinWorlds()
	c.shared.BuiltinWorlds = slices.Sorted(maps.Keys(c.builtin))
	for _, p := range c.providers {
		if p.owner == load.Builtin {
			continue
		}
		if c.shared.Worlds[p.owner], err = c.loadWorlds(p); err != nil {
			return err
		}
		if p.owner.IsPack() {
			c.shared.Packs[p.owner] = []schema.Pack{p.label}
		}
	}
	return c.pool.share(c.shared)
}

// readLibrary returns a request for each template that the suite may use.
func (c *compilation) readLibrary(chosen *choice) (candidates []request) {
	c.addToLibrary(builtinKnowledge(), "lib", "")
	// The suite's own come last, so that a clash is reported in the file that can be changed.
	for _, p := range slices.Concat(c.providers[1:], c.providers[:1]) {
		if !p.reachesSuite(templateKind) {
			continue
		}
		for _, file := range c.addToLibrary(p.templateTree, "templates", expand.PathOf(p.owner, "")) {
			if p.idsAreFileNames {
				id := folderOfBuiltin(p.owner, file.Path) + load.Stem(file.Path)
				chosen.offered[p] = append(chosen.offered[p], id)
				if !mayMatch(p.patternsFor(templateKind, id), id, ".") {
					continue
				}
			}
			candidates = append(candidates, request{Op: opTemplate, File: file, Owner: p.owner})
		}
	}
	return candidates
}

// addToLibrary makes a folder's files importable under a prefix, and returns those that are templates.
// Only Jsonnet has to be readable.
func (c *compilation) addToLibrary(tree load.Tree, dir, prefix string) (templates []load.File) {
	paths, problems := tree.List(dir)
	c.problems.Add(problems...)
	for _, name := range paths {
		ext := load.Ext(name)
		file, err := tree.Read(name)
		if err != nil {
			if ext == ".jsonnet" || ext == ".libsonnet" {
				c.problems.Add(diag.Of(err)...)
			}
			continue
		}
		file.Path = prefix + name
		c.shared.Library = append(c.shared.Library, file)
		if ext == ".jsonnet" {
			templates = append(templates, file)
		}
	}
	return templates
}

// fileAt returns a file that the library is known to hold.
func fileAt(library []load.File, path string) load.File {
	return library[slices.IndexFunc(library, func(f load.File) bool { return f.Path == path })]
}

func (c *compilation) loadTemplates(candidates []request, chosen *choice) error {
	byID := map[string]*expand.Template{}
	err := inOrder(c.pool, candidates, c.pool.do, func(_ request, got *reply) error {
		c.problems.Add(got.Problems...)
		t := got.Template
		if t == nil {
			return nil
		}
		name := folderOfBuiltin(t.Owner, t.Path) + t.ID
		t.Selected = slices.DeleteFunc(t.Selected, func(variant string) bool {
			return !chosen.takes(c.provider(t.Owner), name, name+"."+variant)
		})
		t.ID = t.Owner.Qualify(t.ID)
		if first := byID[t.ID]; first != nil {
			c.problems.Add(duplicate("template", t.ID, t.Where.Pos("id"), first.Where.Pos("id")))
		} else if len(t.Selected) > 0 {
			byID[t.ID] = t
		}
		return nil
	})
	c.problems.Add(chosen.unmatched(c.providers)...)
	c.shared.Templates = slices.SortedFunc(maps.Values(byID), func(a, b *expand.Template) int {
		return cmp.Compare(a.ID, b.ID)
	})
	return err
}

// loadWorlds returns a provider's shared worlds by name, with nil for one that has faults.
func (c *compilation) loadWorlds(p *provider) (map[string]*load.Document, error) {
	entries, problems := listData(p, "worlds")
	c.problems.Add(problems...)
	worlds, files := map[string]*load.Document{}, map[string]diag.Pos{}
	evaluate := func(e entry) (*reply, error) { return c.evaluate(opWorld, e) }
	return worlds, inOrder(c.pool, entries, evaluate, func(e entry, got *reply) error {
		c.problems.Add(got.Problems...)
		name, pos := load.Stem(e.path), diag.Pos{File: e.tree.Name(e.path)}
		if first, ok := files[name]; ok {
			c.problems.Add(duplicate("shared world", name, pos, first))
		} else {
			worlds[name], files[name] = got.World, pos
		}
		return nil
	})
}

func duplicate(noun, id string, pos, first diag.Pos) diag.Problem {
	return diag.Problem{
		Pos:  pos,
		Rule: "duplicate-id",
		Text: "another " + noun + ` is called "` + id + `"`,
		Hint: "the other is at " + first.String(),
	}
}
