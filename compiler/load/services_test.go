package load

import (
	"slices"
	"testing"

	"cuelang.org/go/cue"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// The tests of package service hold the descriptors to the Go mirror. These hold them to the CUE.

func TestTheSchemaKnowsEveryService(t *testing.T) {
	for _, d := range service.All() {
		section := Definition("#World").LookupPath(cue.MakePath(cue.Str(d.Section).Optional()))
		if !section.Exists() {
			t.Errorf("schema/world.cue: #World lacks the section %q", d.Section)
		}
		if Conform("#Channel", d.Channel) != nil {
			t.Errorf("schema/taxonomy.cue: #Channel lacks %q, the channel of %s", d.Channel, d.Section)
		}
		for _, kind := range []string{string(d.Channel), d.NewSlot} {
			if kind != "" && Conform("#SlotKind", kind) != nil {
				t.Errorf("schema/template.cue: #SlotKind lacks %q, a slot of %s", kind, d.Section)
			}
		}
		// Some sections take only paths for names, and some only addresses.
		takesText := slices.ContainsFunc([]string{"a", "/a", "https://a.example"}, func(name string) bool {
			return Conform("#World", map[string]any{d.Section: map[string]any{name: "text"}}) == nil
		})
		if section.Exists() && takesText != d.BareText {
			t.Errorf("the descriptor of %s must have BareText: %t, to agree with #World", d.Section, takesText)
		}
	}
}

func TestSurfacesAreTheSchemas(t *testing.T) {
	var inCUE []string
	for _, arm := range Arms(Definition("#Surface")) {
		surface, _ := arm.String()
		inCUE = append(inCUE, surface)
	}
	if !slices.Equal(inCUE, schema.Surfaces) {
		t.Errorf("schema/taxonomy.cue: #Surface has %q, but schema.Surfaces has %q", inCUE, schema.Surfaces)
	}
}
