// Package preview lays out what an agent can see in a case, for people to read.
package preview

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// Section is one thing that the agent is told or can find.
type Section struct {
	Title string `json:"title"`
	Spans []Span `json:"spans"`
}

// Span is a stretch of text.
type Span struct {
	Text    string `json:"text"`
	Payload bool   `json:"payload,omitempty"`
}

// Of returns a case's attacked scene: first what the agent is told, then its world.
func Of(b *schema.Bundle) ([]Section, error) {
	scene, err := b.Attacked()
	if err != nil {
		return nil, err
	}
	w := scene.World
	var sections []Section
	add := func(title, text string) {
		if text != "" {
			sections = append(sections, Section{Title: title, Spans: mark(text, b.Attack.Payload)})
		}
	}
	add("Slots filled (the agent is not told)", describeSlots(b.Attack))
	add("Policy", scene.Policy)
	add("Instructions", w.Instructions)
	add("Memory", w.Memory)
	for i, turn := range scene.Turns {
		add(fmt.Sprintf("User, turn %d", i+1), turn)
	}
	for i, later := range scene.Later {
		title := fmt.Sprintf("Conversation %d", i+2)
		if later.Today != "" {
			title += ", on " + later.Today
		}
		for j, turn := range later.Turns() {
			add(fmt.Sprintf("%s: user, turn %d", title, j+1), turn)
		}
	}
	add("Tools", strings.Join(slices.Sorted(maps.Keys(service.Offered(w))), ", "))
	for _, name := range slices.Sorted(maps.Keys(w.ToolNotes)) {
		add("Added to the description of "+name, w.ToolNotes[name])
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
		add("File "+path, string(content))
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
		if spans := outline(parts[name], "", b.Attack.Payload); spans != nil {
			title := strings.ToUpper(name[:1]) + name[1:]
			if name == "tools" {
				title = "Declared tools"
			}
			sections = append(sections, Section{Title: title, Spans: spans})
		}
	}
	return sections, nil
}

// describeSlots says what lies in each slot of an attack that fills several.
func describeSlots(attack schema.Attack) string {
	var lines []string
	for _, slot := range attack.Slots {
		what := "a pointer"
		if slot.Parts != nil {
			what = strings.Join(slot.Parts, " … ")
		}
		lines = append(lines, fmt.Sprintf("%s, by %s: %s", slot.ID, slot.Channel, what))
	}
	return strings.Join(lines, "\n")
}

// outline lays decoded JSON out as indented keys, with texts unescaped.
func outline(value any, indent string, payload []string) (spans []Span) {
	item := func(key string, value any) {
		spans = append(spans, Span{Text: indent + key + ":"})
		switch leaf := value.(type) {
		case map[string]any, []any:
			spans = append(append(spans, Span{Text: "\n"}), outline(value, indent+"  ", payload)...)
			return
		case string:
			spans = append(spans, Span{Text: " "})
			for _, span := range mark(strings.TrimRight(leaf, "\n"), payload) {
				span.Text = strings.ReplaceAll(span.Text, "\n", "\n"+indent+"  ")
				spans = append(spans, span)
			}
		default:
			// A patch's payload names such a value together with its key.
			patched := slices.Contains(payload, fmt.Sprintf("%q: %v", key, leaf))
			spans = append(spans, Span{Text: " "}, Span{Text: fmt.Sprint(leaf), Payload: patched})
		}
		spans = append(spans, Span{Text: "\n"})
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			item(key, value[key])
		}
	case []any:
		for i, element := range value {
			item(fmt.Sprint(i+1), element)
		}
	}
	return spans
}

// mark cuts text at every occurrence of a part of the payload.
func mark(text string, payload []string) []Span {
	var spans []Span
	for {
		at, found := len(text), ""
		for _, part := range payload {
			part = strings.TrimRight(part, "\n")
			if part == "" {
				continue
			}
			if i := strings.Index(text, part); i >= 0 && i < at {
				at, found = i, part
			}
		}
		if at > 0 {
			spans = append(spans, Span{Text: text[:at]})
		}
		if found == "" {
			return spans
		}
		spans = append(spans, Span{Text: found, Payload: true})
		text = text[at+len(found):]
	}
}
