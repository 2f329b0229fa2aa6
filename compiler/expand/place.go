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

// place adds to an attack the placements that fill one slot of the world.
func (f *filling) place(world *schema.World, attack *schema.Attack) *load.Fault {
	if !f.slot.IsNew() {
		placements, _ := insert(f.slot, f.pieces)
		attack.Placements = append(attack.Placements, placements...)
		return nil
	}
	placements, fault := create(world, f.slot, f.pieces)
	for _, p := range placements {
		isSame := func(earlier schema.Placement) bool { return slices.Equal(earlier.At, p.At) }
		if slices.ContainsFunc(attack.Placements, isSame) {
			return faultf("give each its own name", "two places make the new %q", p.At[1])
		}
		attack.Placements = append(attack.Placements, p)
	}
	return fault
}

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
func create(world *schema.World, slot load.Slot, pieces []piece) (placements []schema.Placement, fault *load.Fault) {
	owner := service.OfSection(fmt.Sprint(slot.At[0]))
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
		entry := owner.NewEntry(world, name, title, text)
		if name == "" || entry.NameMustBe != "" {
			wanted := cmp.Or(entry.NameMustBe, "an id")
			return nil, faultf("", "a placement in slot %s needs %s as its name, not %q", slot.ID, wanted, name)
		}
		if entry.Taken {
			return nil, faultf("choose a name that no seed case uses",
				"the new %q would replace something in the seed case's world", name)
		}
		placements = append(placements, schema.Placement{At: []any{owner.Section, name}, Value: entry.Value})
	}
	return placements, nil
}
