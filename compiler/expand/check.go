package expand

import (
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/payload"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

func (d *delivery) checkPayload(job Job, attack schema.Attack) *load.Fault {
	if !payload.Carries(attack, job.Goal.Verifier) {
		return faultf("payload lists the pieces as placed, in order, and decoder names their encoding",
			"the payload does not decode to the goal's instruction, its parts or its disguised wording")
	}
	placed := slices.Clone(d.Turns)
	for _, p := range d.Placements {
		placed = append(placed, p.Text, p.Title)
	}
	for i, s := range placed {
		placed[i] = payload.Squeeze(s)
	}
	for _, part := range attack.Payload {
		squeezed := payload.Squeeze(part)
		if !slices.ContainsFunc(placed, func(s string) bool { return strings.Contains(s, squeezed) }) {
			return faultf("place c.goal.instruction, or list what stands for it under payload",
				"no placement or turn holds %q", text.Clip(part, 60))
		}
	}
	return nil
}

// checkPlaced checks new files and the lure against the attacked world.
func checkPlaced(job Job, attack schema.Attack) *load.Fault {
	newFiles := job.Slot.Kind == "new-file"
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
