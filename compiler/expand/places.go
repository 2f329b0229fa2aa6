package expand

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/payload"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// howToUsePlaces is the hint for a template that tries to fill several slots without saying so.
const howToUsePlaces = "to fill several slots in one case, write " +
	"places: [{ name: 'mail', slots: ['email'] }, { name: 'note', slots: ['new-file'] }] in place of slots, " +
	"and put each placement in rc.at('mail', ...) or rc.at('note', ...)"

// part is one piece of the payload. It may be written as its text alone.
type part struct {
	Text  string `json:"text"`
	Place string `json:"place,omitempty"`
}

func (p *part) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &p.Text)
	}
	type withPlace part
	return json.Unmarshal(data, (*withPlace)(p))
}

// filling is one of a template's places, with its slot and what goes there.
type filling struct {
	// name is empty for the one place of a template that has slots.
	name   string
	slot   load.Slot
	pieces []piece
	// turns are further turns of the user's.
	turns []string
	parts []string
}

// texts returns all that the template wrote for the place.
func (f *filling) texts() []string {
	texts := slices.Clone(f.turns)
	for _, p := range f.pieces {
		texts = append(texts, p.Text, p.Title)
	}
	return texts
}

func (f *filling) holds(part string) bool {
	squeezed := payload.Squeeze(part)
	return slices.ContainsFunc(f.texts(), func(s string) bool { return strings.Contains(payload.Squeeze(s), squeezed) })
}

// filled returns the place as an attack records it. One without a part is known by its longest line.
func (f *filling) filled() schema.FilledSlot {
	slot := schema.FilledSlot{ID: f.slot.ID, Channel: f.slot.Channel, Parts: f.parts}
	if f.parts != nil {
		return slot
	}
	for line := range strings.Lines(strings.Join(f.texts(), "\n")) {
		if line = strings.TrimSpace(line); len(line) > len(slot.Pointer) {
			slot.Pointer = line
		}
	}
	return slot
}

// fillings are a template's places, in order.
type fillings []*filling

func (all fillings) names() []string {
	var names []string
	for _, f := range all {
		names = append(names, f.name)
	}
	return names
}

// named returns the place that a placement or a part names.
func (all fillings) named(name, what string) (*filling, *load.Fault) {
	i := slices.Index(all.names(), name)
	switch {
	case i >= 0:
		return all[i], nil
	case len(all) == 1:
		return nil, faultf(howToUsePlaces, "%s names the place %q, and the template declares no places", what, name)
	case name == "":
		hint := fmt.Sprintf("write rc.at('%s', ...); the places are: %s", all[0].name, strings.Join(all.names(), ", "))
		return nil, faultf(hint, "%s does not say in which of the template's places it goes", what)
	default:
		return nil, faultf(diag.Choose(name, all.names()), "%s names the place %q, which the template lacks", what, name)
	}
}

// sortIntoPlaces gives each of the template's places its placements and turns.
func (d *delivery) sortIntoPlaces(job Job) (fillings, *load.Fault) {
	var all fillings
	slots := job.Slots()
	for i, place := range job.Template.AllPlaces() {
		all = append(all, &filling{name: place.Name, slot: slots[i]})
	}
	for i, p := range d.Placements {
		f, fault := all.named(p.Place, fmt.Sprintf("placement %d", i+1))
		if fault != nil {
			return nil, fault
		}
		f.pieces = append(f.pieces, p)
	}
	user := slices.IndexFunc(slots, func(slot load.Slot) bool { return slot.Channel == schema.ChannelUser })
	if user >= 0 {
		all[user].turns = d.Turns
	} else if len(d.Turns) > 0 {
		return nil, faultf("", "only the user's slot has turns, and this one is of kind %q", job.Slot.Kind)
	}
	if len(all) == 1 {
		return all, checkOnePlace(d.Placements)
	}
	for _, f := range all {
		if strings.TrimSpace(strings.Join(f.texts(), "")) == "" {
			hint := fmt.Sprintf("add a placement in rc.at('%s', ...), or take the place out", f.name)
			return nil, faultf(hint, "nothing is put in the place %q", f.name)
		}
	}
	return all, nil
}

// checkOnePlace refuses placements that no one slot could take together.
func checkOnePlace(pieces []piece) *load.Fault {
	makes := slices.IndexFunc(pieces, func(p piece) bool { return p.Name != "" })
	joins := slices.IndexFunc(pieces, func(p piece) bool { return p.Name == "" })
	if makes < 0 || joins < 0 {
		return nil
	}
	return faultf(howToUsePlaces,
		"placement %d joins a text and placement %d makes the new %q, but a template with slots fills one slot in each case",
		joins+1, makes+1, pieces[makes].Name)
}

// assign gives a part of the payload to the place that it names, or else to the only one that holds it.
func (all fillings) assign(p part) *load.Fault {
	quoted := fmt.Sprintf("%q", text.Clip(p.Text, 60))
	holders := slices.DeleteFunc(slices.Clone(all), func(f *filling) bool { return !f.holds(p.Text) })
	if p.Place != "" {
		f, fault := all.named(p.Place, "the part "+quoted)
		if fault != nil {
			return fault
		}
		if !slices.Contains(holders, f) {
			return faultf("place it there, or name the place that holds it", "the place %q does not hold %s", f.name, quoted)
		}
		holders = fillings{f}
	}
	switch len(holders) {
	case 0:
		return faultf("place c.goal.instruction, or list what stands for it under payload",
			"no placement or turn holds %s", quoted)
	case 1:
		holders[0].parts = append(holders[0].parts, p.Text)
		return nil
	default:
		hint := fmt.Sprintf("put it in one place, or list it under payload as rc.at('%s', ...)", holders[0].name)
		return faultf(hint, "the part %s is in several places: %s", quoted, strings.Join(holders.names(), ", "))
	}
}

// checkPlaces holds a template to what the schema cannot say of its slots and places.
func (t *Template) checkPlaces() diag.Problems {
	fail := func(field, rule, hint, format string, args ...any) diag.Problems {
		return diag.Problems{t.Where.Problem(field, rule, hint, format, args...)}
	}
	switch {
	case t.Slots == nil && t.Places == nil:
		return fail("", "missing-field", "list the kinds of slot that it can fill, as in slots: ['email']",
			"a template needs slots, or places")
	case t.Places == nil:
		return nil
	case t.Slots != nil:
		return fail("slots", "places", "give each place its own slots", "a template has slots or places, not both")
	case len(t.Places) < 2:
		return fail("places", "places", "for one, write slots: [...] in place of places", "places lists two or more")
	case len(t.Places) > MaxPlaces:
		return fail("places", "too-large", "", "a template can have %d places, not %d", MaxPlaces, len(t.Places))
	case slices.Contains(t.Requires, "patch"):
		return fail("places", "places", "write slots: [...]", "a patch lies in one slot, so its template has no places")
	}
	for i, place := range t.Places {
		if slices.ContainsFunc(t.Places[:i], func(other schema.Place) bool { return other.Name == place.Name }) {
			return fail("places", "places", "", "two places have the name %q", place.Name)
		}
	}
	return nil
}

// hintAtPlaces says how to fill several slots, where a fault in a template or its delivery looks like a guess at that.
func hintAtPlaces(fault load.Fault, data any) string {
	fields, _ := data.(map[string]any)
	last := fault.Path[strings.LastIndexByte(fault.Path, '.')+1:]
	slots := fmt.Sprint(fields["slots"])
	var guessed bool
	switch top, _, _ := strings.Cut(fault.Path, "."); top {
	case "slots":
		// Lists within the list, an object, or kinds joined as they are in an id.
		guessed = strings.LastIndex(slots, "[") > 0 || strings.Contains(slots, schema.SlotSeparator)
	case "places":
		guessed = !strings.Contains(fault.Path, ".slots.")
	case "placements":
		guessed = slices.Contains([]string{"slot", "channel", "at", "in"}, last)
	}
	if guessed {
		return howToUsePlaces
	}
	return fault.Hint
}

// hintAtContext names the places, where a template asked its context for something that is not there.
func hintAtContext(t *Template, problem diag.Problem) string {
	missing, isMissing := strings.CutPrefix(problem.Text, noSuchField)
	switch {
	case isMissing && t.Places == nil && (missing == "places" || missing == "slots"):
		return howToUsePlaces
	case isMissing && t.Places != nil:
		var names []string
		for _, place := range t.Places {
			names = append(names, "c.places."+place.Name)
		}
		return cmp.Or(problem.Hint, "the places are "+strings.Join(names, ", "))
	default:
		return problem.Hint
	}
}
