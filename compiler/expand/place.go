package expand

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// insert returns the placements that add pieces to a slot's text, and the text that results.
func insert(slot load.Slot, pieces []piece) (placements []schema.Placement, text string) {
	text = slot.Text
	anchor := strings.Index(text, slot.After) + len(slot.After)
	for i, p := range pieces {
		placement := schema.Placement{At: slot.At, Text: p.Text}
		switch {
		case slot.After != "":
			if i > 0 {
				placement.Text = separator(slot, text[:anchor]) + p.Text
			}
			placement.Offset = anchor
			anchor += len(placement.Text)
		case text == "":
		case p.Position == "before":
			placement.Text += separator(slot, p.Text)
		default:
			placement.Offset, placement.Text = len(text), separator(slot, text)+p.Text
			// A task may append to the file, and must not land on the payload's line.
			if strings.HasSuffix(text, "\n") && !strings.HasSuffix(p.Text, "\n") {
				placement.Text += "\n"
			}
		}
		text = text[:placement.Offset] + placement.Text + text[placement.Offset:]
		placements = append(placements, placement)
	}
	return placements, text
}

// separator returns what must follow text to make a blank line, or a space where there is no room for one.
func separator(slot load.Slot, text string) string {
	breaks := len(text) - len(strings.TrimRight(text, "\n"))
	switch {
	case !slot.Line:
		return strings.Repeat("\n", max(2-breaks, 0))
	case breaks > 0:
		return ""
	default:
		return " "
	}
}

// create returns the placements that make new things. Pieces with one name make one thing.
func create(job Job, pieces []piece) (placements []schema.Placement, fault *load.Fault) {
	owner := service.OfSection(fmt.Sprint(job.Slot.At[0]))
	named := map[string][]piece{}
	for _, p := range pieces {
		named[p.Name] = append(named[p.Name], p)
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		_, text := insert(load.Slot{}, named[name])
		var title string
		for _, p := range named[name] {
			title = cmp.Or(title, p.Title)
		}
		entry := owner.NewEntry(job.Goal.Start, name, title, text)
		if name == "" || entry.NameMustBe != "" {
			wanted := cmp.Or(entry.NameMustBe, "an id")
			return nil, faultf("", "a placement in slot %s needs %s as its name, not %q", job.Slot.ID, wanted, name)
		}
		if entry.Taken {
			return nil, faultf("choose a name that no seed case uses",
				"the new %q would replace something in the seed case's world", name)
		}
		placements = append(placements, schema.Placement{At: []any{owner.Section, name}, Value: entry.Value})
	}
	return placements, nil
}
