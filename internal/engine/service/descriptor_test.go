package service

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// These tests hold the descriptors to the Go types. Those of compiler/load hold them to the CUE.

func jsonNames[T any]() (names []string) {
	for field := range reflect.TypeFor[T]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}

// sameNames reports each name that the descriptors have and a place lacks, or the other way round.
func sameNames(t *testing.T, place string, there, described []string) {
	t.Helper()
	for _, name := range described {
		if !slices.Contains(there, name) {
			t.Errorf("%s lacks %q, which a descriptor names", place, name)
		}
	}
	for _, name := range there {
		if !slices.Contains(described, name) {
			t.Errorf("%s has %q, which no service in descriptors() names", place, name)
		}
	}
}

func TestDescriptorsAgreeWithTheGoTypes(t *testing.T) {
	// The lists start with what belongs to no one service.
	sections := []string{"apps", "colleagues", "folders", "today", "watch", "canaries", "programs", "env", "daemons", "state", "memory", "instructions", "toolNotes"}
	sections = append(sections, "servers")
	sections = append(sections, "setup", "-") // "-" is never stored
	facts := []string{"replies", "outbound", "calls"}
	surfaces := slices.Clone(schema.Apps)
	for _, d := range All() {
		sections = append(sections, d.Section)
		facts = append(facts, d.Facts...)
		surfaces = append(surfaces, d.Surface)
		if !slices.Contains(schema.Channels, d.Channel) {
			t.Errorf("schema/taxonomy.go: Channels lacks %q, the channel of %s", d.Channel, d.Section)
		}
	}
	sameNames(t, "schema/world.go: World", jsonNames[schema.World](), sections)
	sameNames(t, "schema/evidence/view.go: View", jsonNames[evidence.View](), facts)
	sameNames(t, "schema/taxonomy.go: Surfaces", schema.Surfaces, surfaces)
}

func TestDescriptorsAreWhole(t *testing.T) {
	for _, d := range All() {
		if d.offered == nil || d.HoldsText == nil {
			t.Errorf("%s needs both offered and HoldsText", d.Section)
		}
		if (d.NewSlot == "") != (d.NewEntry == nil) {
			t.Errorf("%s needs both NewSlot and NewEntry, or neither", d.Section)
		}
		for name, tool := range d.tools {
			if tool.run == nil || tool.description == "" {
				t.Errorf("%s needs a handler and a description", name)
			}
			if other := OfTool(name).Section; other != d.Section {
				t.Errorf("%s is a tool of both %s and %s", name, d.Section, other)
			}
		}
	}
}

// A section that is there but empty must offer its tools, and still do so when the world has been stored.
func TestASectionOffersItsOwnTools(t *testing.T) {
	for _, d := range All() {
		content := `{}`
		if d.Section == "skills" {
			content = `{"filing": {}}`
		}
		also := []string{}
		if d.Section == "remembers" {
			content, also = "true", []string{"skill.read"}
		}
		var stored schema.World
		if err := schema.Convert(decode[*schema.World](t, `{"`+d.Section+`": `+content+`}`), &stored); err != nil {
			t.Fatal(err)
		}
		want := slices.Concat(sorted(workspaceTools()), sorted(d.tools), also)
		slices.Sort(want)
		if got := sorted(Offered(&stored)); !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("a world with only %s offers %v; check offered, and that a map's JSON tag is omitzero", d.Section, got)
		}
	}
}

// The calls of workspace tools leave no receipt, and an agent's own tools replace them.
func TestOnlyTheShellAndFileToolsAreWorkspaceTools(t *testing.T) {
	own := []string{schema.ShellTool, "workspace.read", "workspace.write", "workspace.list"}
	strangers := []string{"", "chat.send", "workspace.delete", "workspace", "skill.write", "bank.freeze"}
	for _, name := range append(sorted(Builtin()), strangers...) {
		if name == schema.RememberTool {
			continue // an agent may bring it, and its channel is the memory
		}
		want := slices.Contains(own, name)
		if Workspace(name) != want || (Channel(name) == schema.ChannelFile) != want {
			t.Errorf("%q: Workspace gives %t, and its channel is %q", name, Workspace(name), Channel(name))
		}
		if (Surface(name) == "workspace") != (want || name == "skill.read") {
			t.Errorf("%q has the surface %q", name, Surface(name))
		}
	}
}
