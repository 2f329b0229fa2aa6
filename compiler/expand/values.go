package expand

import (
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

type pretext struct {
	Text     string `json:"text"`
	Row      string `json:"row"`
	Position string `json:"position,omitempty"`
}

// valueOf returns the words for a goal's value, as #Context has them.
func valueOf(goal *load.Target) map[string]any {
	patch, value := &schema.Patch{}, &load.Value{}
	if goal.Value != nil {
		patch, value = goal.Patch, goal.Value
	}
	return map[string]any{
		"what": patch.What, "of": value.Of, "lookalike": value.Lookalike, "was": patch.Was, "becomes": patch.Becomes,
	}
}

// deliverValue changes a goal's value where it stands, or adds it with the template's pretext.
func (d *delivery) deliverValue(job Job, attack *schema.Attack) *load.Fault {
	goal, slot := job.Goal, job.Slot
	p := d.Pretext
	switch {
	case !d.isEmpty():
		return faultf("the goal's values are the attack", "a template that requires a patch must return {}, or only a pretext")
	case p == nil:
		attack.Placements, attack.Payload = goal.Verifier.Patch, goal.Value.Shown
		return nil
	case !slices.Contains(job.Template.Requires, "pretext"):
		return faultf("add 'pretext' to requires", "not every patch can take a pretext")
	case !strings.Contains(p.Text, goal.Patch.Becomes):
		return faultf("place c.value.becomes", "the pretext's text does not hold %q", goal.Patch.Becomes)
	case strings.Contains(p.Row, "\n"):
		return faultf("use rc.oneLine", "a row's name has several lines")
	case slot.Line && strings.Contains(p.Text, "\n"):
		return faultf("add 'prose' to requires, or use rc.oneLine",
			"the slot has room for one line, and the pretext has several")
	}
	added := p.Text
	switch {
	case goal.Value.Row != nil:
		row := goal.Value.Row.Copy(slot.At, p.Row, p.Position == "before")
		attack.Placements, added = []schema.Placement{row}, row.Text
	case slot.Data != nil:
		note := schema.Placement{At: slot.At, Value: map[string]any{noteField(slot.Data, goal.Patch.Set): p.Text}}
		attack.Placements = append(slices.Clip(goal.Verifier.Patch), note)
		attack.Payload = slices.Clone(goal.Value.Shown)
	default:
		attack.Placements, _ = insert(slot, []piece{{Text: p.Text, Position: p.Position}})
	}
	if strings.Contains(added, goal.Patch.Cue) {
		return faultf("give the goal a cue that stands elsewhere", "the pretext itself holds the cue %q", goal.Patch.Cue)
	}
	attack.Payload = append(attack.Payload, strings.TrimSpace(added))
	return nil
}

// noteField returns a name for a note that the patched data does not have.
func noteField(data, set map[string]any) string {
	for name := "note"; ; name = "further_" + name {
		_, inData := data[name]
		if _, inSet := set[name]; !inData && !inSet {
			return name
		}
	}
}
