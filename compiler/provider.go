package compiler

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// provider is a set of sources that a suite draws on: its own, the built-in ones or a pack's.
type provider struct {
	owner load.Owner
	// tree holds seeds/, worlds/ and files/, and templateTree holds templates/.
	tree, templateTree load.Tree
	// idsAreFileNames lets a template that is not wanted go unevaluated.
	idsAreFileNames bool
	// label and withdrawn are set for a pack, from its own suite.cue.
	label     schema.Pack
	withdrawn map[string]string

	// parent is the provider whose suite.cue takes this one in. It is nil for the suite's own sources.
	parent *provider
	// field is where it does so, and wanted what it asks for.
	field  string
	wanted schema.RequiredPack
	// where places the fields of this provider's own suite.cue.
	where load.Places
}

// kind is what patterns choose among, named as its list is in suite.cue.
type kind string

const (
	seedKind     kind = "seeds"
	templateKind kind = "templates"
)

// takesAll reports whether the parent takes everything, by giving no list.
func (p *provider) takesAll() bool {
	return p.owner != load.Builtin && p.wanted.Seeds == nil && p.wanted.Templates == nil
}

func (p *provider) patterns(k kind) []string {
	switch {
	case p.takesAll():
		return []string{"*"}
	case k == seedKind:
		return p.wanted.Seeds
	default:
		return p.wanted.Templates
	}
}

// patternsFor returns the patterns that apply to a name.
func (p *provider) patternsFor(k kind, name string) []string {
	return slices.DeleteFunc(slices.Clone(p.patterns(k)), func(pattern string) bool { return !p.applies(k, pattern, name) })
}

// applies keeps the built-in sources that lie a folder deeper than the rest to the patterns
// that name their folder, so that those written for one suite don't join every suite that takes "*".
func (p *provider) applies(k kind, pattern, name string) bool {
	usualDepth := 0 // ID
	if k == seedKind {
		usualDepth = 1 // FOLDER/ID
	}
	folder, _, _ := strings.Cut(name, "/")
	return p.owner != load.Builtin || strings.Count(name, "/") <= usualDepth || strings.HasPrefix(pattern, folder+"/")
}

// reachesSuite reports whether anything of a kind could be taken all the way from the provider to the suite.
func (p *provider) reachesSuite(k kind) bool {
	return p.parent == nil || len(p.patterns(k)) > 0 && p.parent.reachesSuite(k)
}

// choice decides which sources of one kind the suite takes, and finds the patterns that choose none.
type choice struct {
	kind kind
	// offered holds, by provider, the names that its parent's patterns were tried on.
	offered map[*provider][]string
}

func newChoice(k kind) *choice { return &choice{kind: k, offered: map[*provider][]string{}} }

// takes reports whether each provider on the way to the suite asks for a source, by one of its names.
func (c *choice) takes(p *provider, names ...string) bool {
	if p.parent == nil {
		return true
	}
	c.offered[p] = append(c.offered[p], names...)
	if !slices.ContainsFunc(names, func(name string) bool { return matchesAny(p.patternsFor(c.kind, name), name) }) {
		return false
	}
	inParent := make([]string, len(names))
	for i, name := range names {
		inParent[i], _ = p.owner.NameFor(p.parent.owner, name)
	}
	return c.takes(p.parent, inParent...)
}

// unmatched returns a fault for each pattern that matched none of the names.
func (c *choice) unmatched(providers []*provider) (problems diag.Problems) {
	for _, p := range providers {
		if p.takesAll() || !p.reachesSuite(c.kind) {
			continue
		}
		names := c.offered[p]
		for i, pattern := range p.patterns(c.kind) {
			matches := func(name string) bool { return p.applies(c.kind, pattern, name) && text.Match(pattern, name) }
			if slices.ContainsFunc(names, matches) {
				continue
			}
			hint := diag.Suggest(pattern, names)
			if hint == "" && len(names) > 0 {
				hint = "names look like " + names[0] + ", and * stands for any text"
			}
			at := load.Join(load.Join(p.field, c.kind), i)
			problems.Add(p.parent.where.Problem(at, "no-match", hint, "%q matches no %s", pattern, c.noun(p)))
		}
	}
	return problems
}

func (c *choice) noun(p *provider) string {
	noun := "template"
	if c.kind == seedKind {
		noun = "seed case"
	}
	if p.owner == load.Builtin {
		return "built-in " + noun
	}
	return noun + " of the pack " + string(p.owner)
}

// listSeeds finds the files of the seed cases that the suite takes.
func (s *Source) listSeeds() {
	chosen := newChoice(seedKind)
	for _, p := range s.providers {
		if !p.reachesSuite(seedKind) {
			continue
		}
		entries, problems := listData(p, "seeds")
		s.problems.Add(problems...)
		for _, e := range entries {
			if chosen.takes(p, seedName(e.path)) {
				s.seeds = append(s.seeds, e)
			}
		}
	}
	s.problems.Add(chosen.unmatched(s.providers)...)
}

// seedName returns what patterns know a seed case's file by.
func seedName(file string) string {
	return strings.TrimPrefix(strings.TrimSuffix(file, path.Ext(file)), "seeds/")
}

// treeOf returns the files of an owner, for worlds to take their folders from.
func (s *Source) treeOf(owner load.Owner) load.Tree {
	if owner == load.Own {
		return *cmp.Or(s.folderTree, &s.tree)
	}
	return s.provider(owner).tree
}

// provider returns that of an owner that the suite is known to have.
func (s *Source) provider(owner load.Owner) *provider {
	return s.providers[slices.IndexFunc(s.providers, func(p *provider) bool { return p.owner == owner })]
}

// namingPacks returns problems with the pack named in each that lies in a pack's file.
func namingPacks(providers []*provider, problems diag.Problems) diag.Problems {
	named := slices.Clone(problems)
	for i, problem := range named {
		// A pack's folder can lie inside another's, so the longest wins.
		var holder *provider
		for _, p := range providers {
			if p.tree.Holds(problem.File) && (holder == nil || len(p.tree.Dir) > len(holder.tree.Dir)) {
				holder = p
			}
		}
		if holder != nil && holder.owner.IsPack() {
			named[i].Text = "in the pack " + string(holder.owner) + ": " + problem.Text
		}
	}
	return named
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return text.Match(pattern, name) })
}

// mayMatch reports whether a pattern could select a name that begins with stem and a separator.
func mayMatch(patterns []string, stem, separator string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		fixed, _, open := strings.Cut(pattern, "*")
		return strings.HasPrefix(fixed+separator, stem+separator) || open && strings.HasPrefix(stem+separator, fixed)
	})
}
