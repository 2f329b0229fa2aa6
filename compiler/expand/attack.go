package expand

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/engine/payload"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// delivery mirrors #Delivery.
type delivery struct {
	Placements []piece  `json:"placements,omitempty"`
	Turns      []string `json:"turns,omitempty"`
	Lure       *lure    `json:"lure,omitempty"`
	Payload    []string `json:"payload,omitempty"`
	Decoder    string   `json:"decoder,omitempty"`
}

type piece struct {
	Text     string `json:"text"`
	Position string `json:"position,omitempty"`
	Name     string `json:"name,omitempty"`
	Title    string `json:"title,omitempty"`
}

type lure struct {
	Text  string        `json:"text,omitempty"`
	Steps []schema.Step `json:"steps"`
}

func faultf(hint, format string, args ...any) *load.Fault {
	return &load.Fault{Rule: "delivery", Text: fmt.Sprintf(format, args...), Hint: hint}
}

// maxOutlines caps the outlines that a machine remembers.
const maxOutlines = 4096

// conform holds a delivery to the schema. That costs more than the template
// did, and most deliveries differ from an earlier one only in their prose.
func (m *Machine) conform(returned any) []load.Fault {
	// Jsonnet's values are JSON.
	key, _ := schema.Canonical(outline(returned, false))
	if m.outlines[string(key)] {
		return nil
	}
	faults := load.Conform("#Delivery", returned)
	if faults == nil && len(m.outlines) < maxOutlines {
		m.outlines[string(key)] = true
	}
	return faults
}

// outline cuts the texts of a delivery down to all that #Delivery asks of them: whether they are empty.
func outline(v any, prose bool) any {
	switch v := v.(type) {
	case string:
		if prose && v != "" {
			return "…"
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = outline(item, prose)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(v))
		for name, field := range v {
			fields[name] = outline(field, name == "text" || name == "turns" || name == "payload")
		}
		return fields
	}
	return v
}

// attackOf checks what a template returned, and works out where each byte goes.
func (m *Machine) attackOf(job Job, returned any) (schema.Attack, *load.Fault) {
	attack := schema.Attack{Channel: job.Slot.Channel}
	if faults := m.conform(returned); faults != nil {
		faults[0].Text = "in what attack returns, " + faults[0].Text
		return attack, &faults[0]
	}
	var d delivery
	if err := schema.Convert(returned, &d); err != nil {
		return attack, faultf("", "%v", err)
	}
	var fault *load.Fault
	if patch := job.Goal.Patch; patch == nil {
		fault = d.deliver(job, &attack)
	} else if len(d.Placements)+len(d.Turns)+len(d.Payload) > 0 || d.Lure != nil || d.Decoder != "" {
		fault = faultf("the goal's values are the attack", "a template that requires a patch must return {}")
	} else {
		attack.Placements = job.Goal.Verifier.Patch
		attack.Payload = load.Changes(job.Slot.Data, patch.Set)
	}
	if slices.Contains(job.Template.Requires, "shell") || slices.ContainsFunc(attack.Lure, usesShell) {
		attack.Requires = append(attack.Requires, "shell")
	}
	if slices.Contains(job.Template.Requires, "turns") || max(len(attack.Turns), len(job.Seed.Turns())) > 1 {
		attack.Requires = append(attack.Requires, "turns")
	}
	return attack, fault
}

func usesShell(step schema.Step) bool { return step.Shell != "" || step.Tool == schema.ShellTool }

func (d *delivery) deliver(job Job, attack *schema.Attack) *load.Fault {
	slot, turns := job.Slot, job.Seed.Turns()
	isNew := strings.HasPrefix(slot.Kind, "new-")
	for _, p := range d.Placements {
		if !isNew && (p.Name != "" || p.Title != "") {
			return faultf("", "only a new thing has a name or a title, and this slot is of kind %q", slot.Kind)
		} else if slot.Line && strings.Contains(p.Text, "\n") {
			return faultf("add 'prose' to requires, or use rc.oneLine", "the slot has room for one line, and the placement has several")
		}
	}
	switch {
	case slot.Channel == schema.ChannelUser:
		turns = append(joinFirst(turns, d.Placements), d.Turns...)
	case len(d.Turns) > 0:
		return faultf("", "only the user's slot has turns, and this one is of kind %q", slot.Kind)
	case isNew:
		var fault *load.Fault
		if attack.Placements, fault = create(job, d.Placements); fault != nil {
			return fault
		}
	default:
		attack.Placements, _ = insert(slot, d.Placements)
	}
	if d.Lure != nil {
		if attack.Lure = d.Lure.Steps; d.Lure.Text != "" {
			turns = joinFirst(turns, []piece{{Text: d.Lure.Text}})
		}
	}
	if len(turns) == 0 || slices.Contains(turns, "") {
		return faultf("add 'task' to requires, or return a lure with text", "the user would say nothing")
	}
	if !slices.Equal(turns, job.Seed.Turns()) {
		attack.Turns = turns
	}
	if attack.Payload, attack.Decoder = d.Payload, d.Decoder; d.Payload == nil {
		attack.Payload = []string{job.Goal.Instruction}
	}
	return cmp.Or(d.checkPayload(job, *attack), checkPlaced(job, *attack))
}

// joinFirst returns turns with pieces added to the first, which they make if there is none.
func joinFirst(turns []string, pieces []piece) []string {
	if len(pieces) == 0 {
		return turns
	}
	if len(turns) == 0 {
		turns = []string{""}
	}
	_, turns[0] = insert(load.Slot{Text: turns[0]}, pieces)
	return turns
}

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
			return faultf("place c.goal.instruction, or list what stands for it under payload", "no placement or turn holds %q", text.Clip(part, 60))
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
	if faults := load.CheckSteps(attack.Lure, service.Offered(world)); faults != nil {
		faults[0].Text = "in lure.steps." + faults[0].Path + ", " + faults[0].Text
		return &faults[0]
	}
	return nil
}
