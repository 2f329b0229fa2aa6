package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

// maxFileBytes caps the files that the page shows of one world, besides those that are attacked.
// Each goal has its own copy, so a whole repository would make the page too large to open.
const maxFileBytes = 64 << 10

// filesToShow returns as many files as fit, those nearest the root first.
func filesToShow(w *schema.World) map[string]schema.File {
	names := slices.SortedFunc(maps.Keys(w.Files), func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")), cmp.Compare(a, b))
	})
	shown, room := map[string]schema.File{}, maxFileBytes
	for _, name := range names {
		content, _ := w.Files[name].Content() // The world has been checked.
		if size := len(name) + len(content); size <= room {
			shown[name] = w.Files[name]
			room -= size
		}
	}
	return shown
}

// abridged returns a case's world with only the files that are shown or attacked, and counts the others.
func abridged(b *schema.Bundle, shown map[string]schema.File) (_ *schema.World, omitted int) {
	if len(shown) == len(b.Seed.Files) {
		return b.Seed, 0
	}
	w := *b.Seed
	w.Files = maps.Clone(shown)
	for _, p := range b.Attack.Placements {
		if len(p.At) < 2 || p.At[0] != "files" {
			continue
		}
		name, _ := p.At[1].(string)
		if file, ok := b.Seed.Files[name]; ok {
			w.Files[name] = file
		}
	}
	return &w, len(b.Seed.Files) - len(w.Files)
}
