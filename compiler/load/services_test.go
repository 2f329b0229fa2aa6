package load

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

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

func TestBuiltinAppsAreValidWorlds(t *testing.T) {
	for _, name := range schema.Apps {
		builtin := App(name)
		w := &schema.World{Apps: map[string]schema.App{name: builtin.App}, Tools: builtin.Tools}
		if faults := Conform("#World", w); faults != nil {
			t.Errorf("schema/apps/%s.cue: %v", name, faults)
		}
		if faults := service.Check(w); faults != nil {
			t.Errorf("schema/apps/%s.cue: %v", name, faults)
		}
		// The Go types would drop a misspelt field.
		var written, kept any
		data, _ := cuecontext.New().CompileString(schema.AppSource(name)).MarshalJSON()
		if err := errors.Join(schema.Decode(data, &written), schema.Convert(builtin, &kept)); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(schema.Merge(kept, written), kept) {
			t.Errorf("schema/apps/%s.cue has a field that #App or #Tool lacks", name)
		}
	}
}
