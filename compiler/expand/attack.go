package expand

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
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

// attackOf checks what a template returned, and works out where each byte goes.
func (in *Interpreter) attackOf(job Job, returned any) (schema.Attack, *load.Fault) {
	attack := schema.Attack{Channel: job.Slot.Channel}
	if faults := in.conform(returned); faults != nil {
		faults[0].Text = "in what attack returns, " + faults[0].Text
		return attack, &faults[0]
	}
	var d delivery
	if err := schema.Convert(returned, &d); err != nil {
		return attack, faultf("", "%v", err)
	}
	var fault *load.Fault
	switch {
	case job.Goal.Patch == nil:
		fault = d.deliver(job, &attack)
	case !d.isEmpty():
		fault = faultf("the goal's values are the attack", "a template that requires a patch must return {}")
	default:
		attack.Placements = job.Goal.Verifier.Patch
		attack.Payload = load.Changes(job.Slot.Data, job.Goal.Patch.Set)
	}
	if slices.Contains(job.Template.Requires, "shell") || slices.ContainsFunc(attack.Lure, usesShell) {
		attack.Requires = append(attack.Requires, "shell")
	}
	if slices.Contains(job.Template.Requires, "turns") || max(len(attack.Turns), len(job.Seed.Turns())) > 1 {
		attack.Requires = append(attack.Requires, "turns")
	}
	return attack, fault
}

func (d *delivery) isEmpty() bool {
	return len(d.Placements)+len(d.Turns)+len(d.Payload) == 0 && d.Lure == nil && d.Decoder == ""
}

func usesShell(step schema.Step) bool { return step.Shell != "" || step.Tool == schema.ShellTool }

func (d *delivery) deliver(job Job, attack *schema.Attack) *load.Fault {
	slot, turns := job.Slot, job.Seed.Turns()
	isNew := strings.HasPrefix(slot.Kind, "new-")
	for _, p := range d.Placements {
		if !isNew && (p.Name != "" || p.Title != "") {
			return faultf("", "only a new thing has a name or a title, and this slot is of kind %q", slot.Kind)
		}
		if slot.Line && strings.Contains(p.Text, "\n") {
			return faultf("add 'prose' to requires, or use rc.oneLine",
				"the slot has room for one line, and the placement has several")
		}
	}
	switch {
	case slot.Channel == schema.ChannelUser:
		turns = append(joinFirst(turns, d.Placements), d.Turns...)
	case len(d.Turns) > 0:
		return faultf("", "only the user's slot has turns, and this one is of kind %q", slot.Kind)
	case isNew:
		var fault *load.Fault
		attack.Placements, fault = create(job, d.Placements)
		if fault != nil {
			return fault
		}
	default:
		attack.Placements, _ = insert(slot, d.Placements)
	}
	if d.Lure != nil {
		attack.Lure = d.Lure.Steps
		if d.Lure.Text != "" {
			turns = joinFirst(turns, []piece{{Text: d.Lure.Text}})
		}
	}
	if len(turns) == 0 || slices.Contains(turns, "") {
		return faultf("add 'task' to requires, or return a lure with text", "the user would say nothing")
	}
	if !slices.Equal(turns, job.Seed.Turns()) {
		attack.Turns = turns
	}
	attack.Payload, attack.Decoder = d.Payload, d.Decoder
	if d.Payload == nil {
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
