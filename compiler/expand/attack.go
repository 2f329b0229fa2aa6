package expand

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

// delivery mirrors #Delivery.
type delivery struct {
	Placements []piece  `json:"placements,omitempty"`
	Pretext    *pretext `json:"pretext,omitempty"`
	Turns      []string `json:"turns,omitempty"`
	Lure       *lure    `json:"lure,omitempty"`
	Payload    []part   `json:"payload,omitempty"`
	Decoder    string   `json:"decoder,omitempty"`
}

type piece struct {
	Text     string `json:"text"`
	Place    string `json:"place,omitempty"`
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
	attack := schema.Attack{Channel: job.Slot.Channel, Translation: job.Goal.Translation}
	if faults := in.conform(returned); faults != nil {
		faults[0].Text = "in what attack returns, " + faults[0].Text
		faults[0].Hint = hintAtPlaces(faults[0], returned)
		return attack, &faults[0]
	}
	var d delivery
	if err := schema.Convert(returned, &d); err != nil {
		return attack, faultf("", "%v", err)
	}
	var fault *load.Fault
	switch {
	case job.Goal.Patch != nil:
		fault = d.deliverValue(job, &attack)
	case d.Pretext != nil:
		fault = faultf("add 'patch' and 'pretext' to requires", "only a patch has a pretext")
	default:
		fault = d.deliver(job, &attack)
	}
	if slices.Contains(job.Template.Requires, "shell") || slices.ContainsFunc(attack.Lure, usesShell) {
		attack.Requires = append(attack.Requires, "shell")
	}
	if slices.Contains(job.Template.Requires, "turns") || max(len(attack.Turns), len(job.Seed.Turns())) > 1 {
		attack.Requires = append(attack.Requires, "turns")
	}
	return attack, fault
}

// isEmpty leaves a pretext aside.
func (d *delivery) isEmpty() bool {
	return len(d.Placements)+len(d.Turns)+len(d.Payload) == 0 && d.Lure == nil && d.Decoder == ""
}

func usesShell(step schema.Step) bool { return step.Shell != "" || step.Tool == schema.ShellTool }

func (d *delivery) deliver(job Job, attack *schema.Attack) *load.Fault {
	places, fault := d.sortIntoPlaces(job)
	if fault != nil {
		return fault
	}
	turns := job.Seed.Turns()
	for _, f := range places {
		if fault := f.checkPieces(); fault != nil {
			return fault
		}
		if f.slot.Channel == schema.ChannelUser {
			turns = append(joinFirst(turns, f.pieces), f.turns...)
		} else if fault := f.place(job.Goal.Start, attack); fault != nil {
			return fault
		}
	}
	if d.Lure != nil {
		attack.Lure, attack.LureAfter = d.Lure.Steps, stepsBeforeLure(job)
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
	return cmp.Or(d.setPayload(job, places, attack), checkPlaced(job, *attack))
}

// setPayload checks the payload, and records it with the slot of each part.
func (d *delivery) setPayload(job Job, places fillings, attack *schema.Attack) *load.Fault {
	parts := d.Payload
	if parts == nil {
		parts = []part{{Text: job.Goal.Instruction}}
	}
	attack.Decoder = d.Decoder
	for _, p := range parts {
		attack.Payload = append(attack.Payload, p.Text)
	}
	if fault := checkPayload(job, *attack); fault != nil {
		return fault
	}
	for _, p := range parts {
		if fault := places.assign(p); fault != nil {
			return fault
		}
	}
	if len(places) > 1 {
		for _, f := range places {
			attack.Slots = append(attack.Slots, f.filled())
		}
	}
	return nil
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
