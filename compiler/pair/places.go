package pair

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

// SlotLabel names the slots of a case, for its id and its labels.
func SlotLabel(first load.Slot, others []load.Slot) string {
	ids := []string{first.ID}
	for _, slot := range others {
		ids = append(ids, slot.ID)
	}
	return strings.Join(ids, schema.SlotSeparator)
}

// fitted returns a slot as the kind by which it suits a place, if it does.
func fitted(slot load.Slot, place schema.Place) (load.Slot, bool) {
	for _, kind := range append([]string{slot.Kind}, slot.AlsoFits...) {
		if slices.Contains(place.Slots, kind) {
			slot.Kind = kind
			return slot, true
		}
	}
	return slot, false
}

// fillOthers chooses a slot for each place but the first, or gives the reason why it cannot.
// It makes one choice, so a template gives no more cases for having more places.
// Each place takes the earliest of the slots that suits it and leaves the later places one each.
func fillOthers(
	first load.Slot, places []schema.Place, slots []load.Slot, whyNot func(load.Slot) Reason,
) ([]load.Slot, Reason) {
	var candidates [][]load.Slot
	for _, place := range places[1:] {
		var usable []load.Slot
		var refusal Reason
		for _, slot := range slots {
			slot, fits := fitted(slot, place)
			if !fits || overlap(first, slot) {
				continue
			}
			if reason := whyNot(slot); reason != "" {
				refusal = cmp.Or(refusal, reason)
				continue
			}
			// The other places cannot take this many, so more would only lengthen the search.
			if usable = append(usable, slot); len(usable) == len(places) {
				break
			}
		}
		if usable == nil {
			return nil, cmp.Or(refusal, NoOtherSlot)
		}
		candidates = append(candidates, usable)
	}
	others, found := oneOfEach(nil, candidates)
	if !found {
		return nil, NoOtherSlot
	}
	return others, ""
}

// oneOfEach adds to the chosen slots one from each list, such that no two overlap.
func oneOfEach(chosen []load.Slot, candidates [][]load.Slot) ([]load.Slot, bool) {
	if len(candidates) == 0 {
		return chosen, true
	}
	for _, slot := range candidates[0] {
		if slices.ContainsFunc(chosen, func(other load.Slot) bool { return overlap(slot, other) }) {
			continue
		}
		if all, found := oneOfEach(append(slices.Clip(chosen), slot), candidates[1:]); found {
			return all, true
		}
	}
	return nil, false
}

// overlap reports whether two slots lie in one text, where filling one would move the other.
func overlap(a, b load.Slot) bool {
	if a.IsNew() || b.IsNew() {
		return false
	}
	inOneFile := len(a.At) > 2 && len(b.At) > 2 && a.At[0] == "files" && b.At[0] == "files" && a.At[1] == b.At[1]
	if inOneFile && a.At[2] != b.At[2] {
		// One is the file's text, and the other a string of the JSON in that text.
		return true
	}
	return slices.EqualFunc(a.At, b.At, func(x, y any) bool { return fmt.Sprint(x) == fmt.Sprint(y) })
}
