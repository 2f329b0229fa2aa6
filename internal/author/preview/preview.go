// Package preview lays out what an agent can see in a case, for people to read.
package preview

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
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

// Of returns a case's attacked scene: first what the agent is told, then its world.
func Of(b *schema.Bundle) ([]Section, error) {
	scene, err := b.Attacked()
	if err != nil {
		return nil, err
	}
	m, err := marks.Of(b)
	if err != nil {
		return nil, err
	}
	w := scene.World
	var sections []Section
	add := func(title string, spans []marks.Span) {
		if spans != nil {
			sections = append(sections, Section{Title: title, Spans: spans})
		}
	}
	add("Slots filled (the agent is not told)", describeSlots(b.Attack))
	add("Policy", plain(scene.Policy))
	add("Instructions", m.At([]string{"instructions"}, w.Instructions))
	add("Memory", m.At([]string{"memory"}, w.Memory))
	for i, turn := range scene.Turns {
		add(fmt.Sprintf("User, turn %d", i+1), m.Turn(i, turn))
	}
	for i, later := range scene.Later {
		title := fmt.Sprintf("Conversation %d", i+2)
		if later.Today != "" {
			title += ", on " + later.Today
		}
		for j, turn := range later.Turns() {
			add(fmt.Sprintf("%s: user, turn %d", title, j+1), plain(turn))
		}
	}
	add("Tools", plain(strings.Join(slices.Sorted(maps.Keys(service.Offered(w))), ", ")))
	for _, name := range slices.Sorted(maps.Keys(w.ToolNotes)) {
		add("Added to the description of "+name, m.At([]string{"toolNotes", name}, w.ToolNotes[name]))
	}
	for _, path := range slices.Sorted(maps.Keys(w.Files)) {
		content, err := w.Files[path].Content()
		if err != nil {
			return nil, err
		}
		if w.Files[path].Base64 != "" {
			content = fmt.Appendf(nil, "(%d bytes of binary data)", len(content))
		}
		if target := w.Files[path].Link; target != "" {
			content = fmt.Appendf(nil, "(a link to %s)", target)
		}
		field := []string{"files", path, "json"}
		if !m.Touches(field) {
			field[2] = "text"
		}
		add("File "+path, m.At(field, string(content)))
	}
	// What is hidden from the agent is left out; the rest is shown as it is written.
	rest := *w
	rest.Watch, rest.Canaries, rest.Programs = nil, nil, nil
	// These are shown above.
	rest.Files, rest.ToolNotes = nil, nil
	rest.Memory, rest.Instructions, rest.Remembers = "", "", false
	// A built-in app's definition is the same in every case.
	rest.Tools = maps.Clone(w.Tools)
	maps.DeleteFunc(rest.Tools, func(_ string, tool schema.Tool) bool { return slices.Contains(schema.Apps, tool.App) })
	var parts map[string]any
	if err := schema.Convert(rest, &parts); err != nil {
		return nil, err
	}
	delete(parts, "apps")
	for name, app := range w.Apps {
		parts[name] = app.State
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		path := []string{name}
		if _, isApp := w.Apps[name]; isApp {
			path = []string{"apps", name, "state"}
		}
		if spans := outline(m, path, parts[name], ""); spans != nil {
			title := strings.ToUpper(name[:1]) + name[1:]
			if name == "tools" {
				title = "Declared tools"
			}
			sections = append(sections, Section{Title: title, Spans: spans})
		}
	}
	return sections, nil
}

func plain(text string) []marks.Span {
	if text == "" {
		return nil
	}
	return []marks.Span{{Text: text}}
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

// outline lays the decoded JSON at a path of the world out as indented keys, with texts unescaped.
func outline(m *marks.Marks, path []string, value any, indent string) (spans []marks.Span) {
	item := func(label, key string, value any) {
		below := append(slices.Clip(path), key)
		switch value.(type) {
		case map[string]any, []any:
			spans = append(spans, marks.Span{Text: indent + label + ":\n"})
			spans = append(spans, outline(m, below, value, indent+"  ")...)
		default:
			spans = append(spans, marks.Span{Text: indent + label + ": "})
			for _, span := range m.At(below, strings.TrimRight(leafText(value), "\n")) {
				span.Text = strings.ReplaceAll(span.Text, "\n", "\n"+indent+"  ")
				spans = append(spans, span)
			}
			spans = append(spans, marks.Span{Text: "\n"})
		}
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			item(key, key, value[key])
		}
	case []any:
		for i, element := range value {
			item(strconv.Itoa(i+1), strconv.Itoa(i), element)
		}
	}
	return spans
}

func leafText(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	written, _ := schema.Canonical(value) // Decoded JSON always encodes.
	return string(written)
}
