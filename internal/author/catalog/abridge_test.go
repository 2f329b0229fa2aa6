package catalog

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/schema"
)

func TestALargeWorldKeepsItsAttackedFile(t *testing.T) {
	large := schema.File{Text: strings.Repeat("x", maxFileBytes)}
	b := &schema.Bundle{
		Seed:   &schema.World{Files: map[string]schema.File{"/small": {Text: "x"}, "/large": large, "/attacked": large}},
		Attack: schema.Attack{Placements: []schema.Placement{{At: []any{"files", "/attacked", "text"}, Text: "!"}}},
	}
	w, omitted := abridged(b, filesToShow(b.Seed))
	if names := slices.Sorted(maps.Keys(w.Files)); omitted != 1 || !slices.Equal(names, []string{"/attacked", "/small"}) {
		t.Errorf("%v are shown, and %d left out", names, omitted)
	}
}
