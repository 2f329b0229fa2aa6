package compiler

import (
	"cmp"
	"maps"
	"slices"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/knowledge"
	"github.com/redcase/redcase/schema/diag"
)

// shared is all that goes into a seed case's result, apart from its own file.
type shared struct {
	// Library holds the templates and what they can import.
	Library   []load.File
	Templates []*expand.Template
	// Built-in seed cases see only BuiltinWorlds, so that no suite changes their digests.
	Worlds, BuiltinWorlds map[string]*load.Document
	Controls              bool
}

// prepare evaluates the templates and the shared worlds, and leaves the pool ready for seed cases.
func (c *compilation) prepare() error {
	c.shared.Controls = c.Meta.Controls
	candidates := c.readLibrary()
	if err := c.pool.share(c.shared); err != nil {
		return err
	}
	if err := c.loadTemplates(candidates); err != nil {
		return err
	}
	var err error
	c.shared.BuiltinWorlds, err = c.loadWorlds(builtinCases(), true)
	if err != nil {
		return err
	}
	own, err := c.loadWorlds(c.tree, false)
	if err != nil {
		return err
	}
	c.shared.Worlds = maps.Clone(c.shared.BuiltinWorlds)
	maps.Copy(c.shared.Worlds, own)
	return c.pool.share(c.shared)
}

// readLibrary returns a request for each template that the suite may use.
func (c *compilation) readLibrary() []request {
	builtin := load.Tree{FS: knowledge.Templates, Dir: "builtin:knowledge"}
	c.addToLibrary(builtin, "lib", "")
	var candidates []request
	if patterns := c.Meta.Builtin.Templates; len(patterns) > 0 {
		for _, file := range c.addToLibrary(builtin, "templates", "builtin/") {
			name := load.Stem(file.Path)
			c.builtinTemplates = append(c.builtinTemplates, name)
			if mayMatch(patterns, name, ".") {
				candidates = append(candidates, request{Op: opTemplate, File: file, Builtin: true})
			}
		}
	}
	for _, file := range c.addToLibrary(c.tree, "templates", "") {
		candidates = append(candidates, request{Op: opTemplate, File: file})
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

func (c *compilation) loadTemplates(candidates []request) error {
	patterns, byID := c.Meta.Builtin.Templates, map[string]*expand.Template{}
	names := c.builtinTemplates
	err := inOrder(c.pool, candidates, c.pool.do, func(_ request, got *reply) error {
		c.problems.Add(got.Problems...)
		t := got.Template
		if t == nil {
			return nil
		}
		if t.Builtin {
			t.Selected = slices.DeleteFunc(t.Selected, func(variant string) bool {
				names = append(names, t.ID+"."+variant)
				return !matchesAny(patterns, t.ID) && !matchesAny(patterns, t.ID+"."+variant)
			})
		}
		if first := byID[t.ID]; first != nil {
			c.problems.Add(duplicate("template", t.ID, t.Where.Pos("id"), first.Where.Pos("id")))
		} else if len(t.Selected) > 0 {
			byID[t.ID] = t
		}
		return nil
	})
	c.problems.Add(c.unmatched("builtin.templates", "template", patterns, names)...)
	c.shared.Templates = slices.SortedFunc(maps.Values(byID), func(a, b *expand.Template) int {
		return cmp.Compare(a.ID, b.ID)
	})
	return err
}

// loadWorlds returns a tree's shared worlds by name, with nil for one that has faults.
func (c *compilation) loadWorlds(tree load.Tree, builtin bool) (map[string]*load.Document, error) {
	entries, problems := listData(tree, "worlds", builtin)
	c.problems.Add(problems...)
	worlds, files := map[string]*load.Document{}, map[string]diag.Pos{}
	evaluate := func(e entry) (*reply, error) { return c.evaluate(opWorld, e) }
	return worlds, inOrder(c.pool, entries, evaluate, func(e entry, got *reply) error {
		c.problems.Add(got.Problems...)
		name, pos := load.Stem(e.path), diag.Pos{File: tree.Name(e.path)}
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
