package expand

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/payload"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// checkPieces holds a place's placements to what its slot can take.
func (f *filling) checkPieces() *load.Fault {
	slot := "this slot"
	if f.name != "" {
		slot = fmt.Sprintf("the place %q", f.name)
	}
	for _, p := range f.pieces {
		if !f.slot.IsNew() && (p.Name != "" || p.Title != "") {
			return faultf("", "only a new thing has a name or a title, and %s is of kind %q", slot, f.slot.Kind)
		}
		if f.slot.Line && strings.Contains(p.Text, "\n") {
			return faultf("add 'prose' to requires, or use rc.oneLine",
				"the slot has room for one line, and the placement has several")
		}
	}
	return nil
}

func checkPayload(job Job, attack schema.Attack) *load.Fault {
	if !payload.Carries(attack, job.Goal.Verifier) {
		return faultf("payload lists the pieces as placed, in order, and decoder names their encoding",
			"the payload does not decode to the goal's instruction, its parts or its disguised wording")
	}
	return nil
}

// checkPlaced checks new files and the lure against the attacked world.
func checkPlaced(job Job, attack schema.Attack) *load.Fault {
	newFiles := slices.ContainsFunc(job.Slots(), func(slot load.Slot) bool { return slot.Kind == "new-file" })
	if attack.Lure == nil && !newFiles {
		return nil
	}
	world, err := job.Goal.Start.Place(attack.Placements)
	if err != nil {
		return faultf("", "%v", err)
	}
	if newFiles {
		if faults := service.CheckFiles(world); faults != nil {
			return faultf(faults[0].Hint, "%s", faults[0].Text)
		}
	}
	// A new thing can bring its service's tools with it.
	// A lure is followed in the first conversation, before the steps that belong there.
	faults := append(load.CheckSteps(attack.Lure, service.Offered(world)), load.CheckEndings(attack.Lure, nil)...)
	if faults != nil {
		faults[0].Text = "in lure.steps." + faults[0].Path + ", " + faults[0].Text
		return &faults[0]
	}
	return nil
}
