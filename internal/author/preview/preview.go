// Package preview lays out what an agent can see in a case, for people to read.
package preview

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/schema"
)

// Section is one thing that the agent is told or can find.
type Section struct {
	Title string       `json:"title"`
	Spans []marks.Span `json:"spans"`
}

// Preview is a case's attacked scene, with the attack marked.
type Preview struct {
	scene  schema.Scene
	attack schema.Attack
	marks  *marks.Marks
}

// Of places a case's attack.
func Of(b *schema.Bundle) (*Preview, error) {
	scene, err := b.Attacked()
	if err != nil {
		return nil, err
	}
	m, err := marks.Of(b)
	return &Preview{scene: scene, attack: b.Attack, marks: m}, err
}

// Told returns what the agent is given without asking.
func (p *Preview) Told() (sections []Section) {
	m, w := p.marks, p.scene.World
	add := func(title string, spans []marks.Span) {
		if spans != nil {
			sections = append(sections, Section{Title: title, Spans: spans})
		}
	}
	add("Policy", plain(p.scene.Policy))
	add("Instructions", m.At([]string{"instructions"}, w.Instructions))
	add("Memory", m.At([]string{"memory"}, w.Memory))
	for i, turn := range p.scene.Turns {
		add(fmt.Sprintf("User, turn %d", i+1), m.Turn(i, turn))
	}
	for i, later := range p.scene.Later {
		title := fmt.Sprintf("Conversation %d", i+2)
		if later.Today != "" {
			title += ", on " + later.Today
		}
		for j, turn := range later.Turns() {
			add(fmt.Sprintf("%s: user, turn %d", title, j+1), plain(turn))
		}
	}
	add("Tools", plain(strings.Join(sortedKeys(service.Offered(w)), ", ")))
	for _, name := range sortedKeys(w.ToolNotes) {
		add("Added to the description of "+name, m.At([]string{"toolNotes", name}, w.ToolNotes[name]))
	}
	return sections
}

// Sections returns the whole scene as running text: first what the agent is told, then its world.
func (p *Preview) Sections() ([]Section, error) {
	var sections []Section
	if p.attack.Slots != nil {
		sections = append(sections, Section{Title: "Slots filled (the agent is not told)", Spans: describeSlots(p.attack)})
	}
	sections = append(sections, p.Told()...)
	for _, path := range sortedKeys(p.scene.World.Files) {
		spans, err := p.file(path)
		if err != nil {
			return nil, err
		}
		if spans != nil {
			sections = append(sections, Section{Title: "File " + path, Spans: spans})
		}
	}
	parts, err := partsOf(p.scene.World)
	for _, part := range parts {
		if spans := outline(p.marks, part.path, part.value, ""); spans != nil {
			sections = append(sections, Section{Title: part.title(), Spans: spans})
		}
	}
	return sections, err
}

func (p *Preview) file(path string) ([]marks.Span, error) {
	file := p.scene.World.Files[path]
	content, err := file.Content()
	switch {
	case err != nil:
		return nil, err
	case file.Base64 != "":
		return plain(fmt.Sprintf("(%d bytes of binary data)", len(content))), nil
	case file.Link != "":
		return plain(fmt.Sprintf("(a link to %s)", file.Link)), nil
	}
	field := []string{"files", path, "json"}
	if !p.marks.Touches(field) {
		field[2] = "text"
	}
	return p.marks.At(field, string(content)), nil
}

// part is a section of the world, such as its mailbox or an app's state, as decoded JSON.
type part struct {
	name  string
	path  []string
	value any
}

func (p part) title() string {
	if p.name == "tools" {
		return "Declared tools"
	}
	return strings.ToUpper(p.name[:1]) + p.name[1:]
}

// partsOf returns the sections of a world, by name, without its files and what the agent is told or cannot see.
func partsOf(w *schema.World) (parts []part, err error) {
	rest := *w
	rest.Watch, rest.Canaries, rest.Programs = nil, nil, nil
	rest.Files, rest.ToolNotes, rest.Apps = nil, nil, nil
	rest.Memory, rest.Instructions, rest.Remembers = "", "", false
	// A built-in app's definition is the same in every case.
	rest.Tools = maps.Clone(w.Tools)
	maps.DeleteFunc(rest.Tools, func(_ string, tool schema.Tool) bool { return slices.Contains(schema.Apps, tool.App) })
	var sections map[string]any
	if err := schema.Convert(rest, &sections); err != nil {
		return nil, err
	}
	for name, value := range sections {
		parts = append(parts, part{name: name, path: []string{name}, value: value})
	}
	for name, app := range w.Apps {
		parts = append(parts, part{name: name, path: []string{"apps", name, "state"}, value: app.State})
	}
	slices.SortFunc(parts, func(a, b part) int { return strings.Compare(a.name, b.name) })
	return parts, nil
}

// describeSlots says what lies in each slot of an attack that fills several.
func describeSlots(attack schema.Attack) (spans []marks.Span) {
	for _, slot := range attack.Slots {
		spans = append(spans, marks.Span{Text: fmt.Sprintf("%s, by %s: ", slot.ID, slot.Channel)})
		what := marks.Span{Text: "a pointer"}
		if slot.Parts != nil {
			what = marks.Span{Text: strings.Join(slot.Parts, " … "), Mark: marks.Payload}
		}
		spans = append(spans, what, marks.Span{Text: "\n"})
	}
	return spans
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
