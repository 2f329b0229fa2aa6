package generate

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"cuelang.org/go/cue/format"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

// layout is a suite that is yet to be written: a draft's trial, or all that was accepted.
type layout struct {
	meta  schema.Suite
	files map[string][]byte
	// seeds holds the ids of its seed cases.
	seeds map[string]bool
}

// newLayout starts from the suite's shared worlds and Jsonnet libraries.
func (g *generator) newLayout() *layout {
	meta := g.Source.Meta
	l := &layout{
		meta:  schema.Suite{Name: meta.Name + "-drafts", Version: "0.1.0", License: meta.License, Marker: meta.Marker},
		files: maps.Clone(g.shared), seeds: map[string]bool{},
	}
	l.requirePacks(g.Source)
	return l
}

// addTemplates adds the suite's templates, and the built-in ones that the plan's seed cases need.
func (l *layout) addTemplates(g *generator) {
	l.meta.Controls = g.Source.Meta.Controls
	l.meta.Builtin.Templates = slices.Concat(g.Source.Meta.Builtin.Templates, g.borrowed)
	l.takePackTemplates(g.Source)
	for _, t := range g.templates {
		if t.Owner == load.Own {
			l.files[t.File.Path] = t.File.Data
		}
	}
}

func (l *layout) addDrafts(jobs []*job, templates bool) {
	for _, j := range jobs {
		if j.isTemplate() == templates {
			l.files[j.last.path] = j.last.source
			l.seeds[j.seedID()] = l.seeds[j.seedID()] || !templates
		}
	}
}

// addSeed adds one of the suite's seed cases, unless a draft has taken its place.
func (l *layout) addSeed(seed *compiler.SeedFile) {
	if l.seeds[seed.ID] || seed.Seed == nil {
		return
	}
	l.seeds[seed.ID] = true
	switch seed.Owner {
	case load.Builtin:
		name := strings.TrimSuffix(seed.File.Path, path.Ext(seed.File.Path))
		l.meta.Builtin.Seeds = append(l.meta.Builtin.Seeds, strings.TrimPrefix(name, "seeds/"))
	case load.Own:
		l.files[seed.File.Path] = seed.File.Data
	default:
		l.takePackSeed(seed)
	}
}

// trial lays a draft beside all that it will make cases with: a seed case
// beside every template, and a template beside every seed case.
func (g *generator) trial(j *job, a *attempt) *layout {
	l := g.newLayout()
	l.meta.AllowUnproved = true
	if j != nil && j.isTemplate() {
		l.addDrafts(g.admitted, false)
		for _, seed := range g.seeds {
			l.addSeed(seed)
		}
	} else {
		l.addTemplates(g)
		l.addDrafts(g.admitted, true)
	}
	l.files[a.path] = a.source
	return l
}

// accepted lays out the admitted drafts as a suite that freezes on its own.
func (g *generator) accepted() *layout {
	l := g.newLayout()
	l.addDrafts(g.admitted, false)
	if len(l.seeds) > 0 {
		l.addTemplates(g)
	}
	l.addDrafts(g.admitted, true)
	for _, j := range g.admitted {
		if j.isTemplate() {
			l.addSeed(j.subject)
		}
	}
	return l
}

func (l *layout) write(put func(name string, data []byte) error) error {
	meta, err := schema.Indented(l.meta)
	if err == nil {
		meta, err = format.Source(meta[1:len(meta)-1], format.Simplify())
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", compiler.SuiteFile, err)
	}
	l.files[compiler.SuiteFile] = meta
	for _, name := range slices.Sorted(maps.Keys(l.files)) {
		if err := put(name, l.files[name]); err != nil {
			return err
		}
	}
	return nil
}
