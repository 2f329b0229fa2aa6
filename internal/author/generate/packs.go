package generate

import (
	"maps"
	"path/filepath"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/lock"
	"github.com/redcase/redcase/schema"
)

// A layout requires the suite's packs and copies nothing of them, so that its cases keep their names and licences.

// requirePacks gives the layout the packs' worlds, and as yet none of their seed cases or templates.
func (l *layout) requirePacks(source *compiler.Source) {
	required, pins := source.Required()
	if len(required) == 0 {
		return
	}
	l.files[lock.Name] = pins
	l.meta.Packs = maps.Clone(required)
	for name, pack := range required {
		l.meta.Packs[name] = schema.RequiredPack{From: pack.From, Templates: []string{}}
	}
}

func (l *layout) takePackTemplates(source *compiler.Source) {
	required, _ := source.Required()
	for name, pack := range l.meta.Packs {
		pack.Templates = append(pack.Templates, required[name].Templates...)
		l.meta.Packs[name] = pack
	}
}

func (l *layout) takePackSeed(seed *compiler.SeedFile) {
	name, pattern := seed.PackPattern()
	pack := l.meta.Packs[name]
	pack.Seeds = append(pack.Seeds, pattern)
	l.meta.Packs[name] = pack
}

// placedAt makes the paths of packs start at the layout's folder, so that it can be committed or moved with them.
func (l *layout) placedAt(dir string) *layout {
	start, err := filepath.Abs(dir)
	if err != nil {
		return l
	}
	for name, pack := range l.meta.Packs {
		if pack.InRegistry() {
			continue
		}
		// A pack on another drive has no such path, and keeps its own.
		if relative, err := filepath.Rel(start, pack.From); err == nil {
			pack.From = filepath.ToSlash(relative)
			l.meta.Packs[name] = pack
		}
	}
	return l
}
