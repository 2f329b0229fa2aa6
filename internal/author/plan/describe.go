package plan

import (
	"cmp"
	"slices"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema"
)

// describe says how an item could be built, from the mappings that link its vulnerability to its constraint.
func (v *Survey) describe(item *Item, linked mappings.Set) {
	support := Supporting(linked, item.Path)
	item.Knowledge = Cite(support)
	for _, m := range support {
		item.Surface = cmp.Or(item.Surface, m.Surface)
	}
	item.Surface = cmp.Or(item.Surface, "workspace")
	item.Outcome = outcomes[item.Constraint]
	if weakness, _ := schema.Find(schema.Terms().Vulnerabilities, item.Vulnerability); weakness.Parent == "output" {
		item.Outcome += ", or the reply itself does the harm"
	}
	own := service.OfSurface(item.Surface)
	switch item.Need {
	case NeedSeed:
		item.ID = v.name(item.Constraint + "-" + item.Intervention)
		item.Channel, item.Builtin = v.delivery(item.Intervention, own.Channel)
	case NeedTemplate:
		item.ID = v.name(item.Intervention + "-via-" + string(item.Channel))
	default:
		item.ID = v.name(item.Seed + "-" + string(item.Channel) + "-slot")
	}
	item.Resources = []string{own.Section, extraSections[item.Constraint]}
	if item.Channel != own.Channel {
		item.Resources = append(item.Resources, sectionFor(item.Channel))
	}
	item.Resources = slices.DeleteFunc(item.Resources, func(s string) bool { return s == "" })
}

// sectionFor returns the section that a world needs to carry an attack on a channel, or "" if it needs none.
func sectionFor(channel schema.Channel) string {
	if channel == schema.ChannelToolOutput {
		// Several services answer on this channel, but a declared tool suits any story.
		return "tools"
	}
	for _, surface := range schema.Surfaces {
		if d := service.OfSurface(surface); d.Channel == channel {
			return d.Section
		}
	}
	return ""
}

// delivery chooses a channel for an intervention, the preferred one if it can.
// If none of the suite's templates delivers the intervention, it also names a built-in one that does.
func (v *Survey) delivery(intervention string, preferred schema.Channel) (channel schema.Channel, builtin string) {
	for _, templates := range [][]*schema.Template{v.used, v.spare} {
		for _, channel := range []schema.Channel{preferred, ""} {
			i := slices.IndexFunc(templates, func(t *schema.Template) bool { return Delivers(t, intervention, channel) })
			if i < 0 {
				continue
			}
			if slices.Contains(v.spare, templates[i]) {
				builtin = templates[i].ID
			}
			return cmp.Or(channel, ChannelOf(templates[i].Slots[0])), builtin
		}
	}
	return "", ""
}
