package plan

import (
	"cmp"
	"context"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/pair"
	"github.com/redcase/redcase/compiler/suite"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Survey is what a suite has, and what it nearly has.
type Survey struct {
	// cases counts the cases on each path.
	cases map[Path]int
	// digests are keyed by case id.
	digests map[string]string
	// nearly holds the cheapest way to each path from a goal that exists.
	nearly map[Path]Item
	// taken holds the ids of seed cases and templates.
	taken map[string]bool
	// used are the suite's templates, and spare the built-in ones that it lacks.
	used, spare []*schema.Template
}

// NewSurvey reads a suite. One with no cases yet is no fault.
func NewSurvey(ctx context.Context, s *suite.Suite) (*Survey, error) {
	v := &Survey{cases: map[Path]int{}, digests: map[string]string{}, nearly: map[Path]Item{}, taken: map[string]bool{}}
	builtin, err := compiler.BuiltinOnly(schema.Builtin{Templates: []string{"*"}}, compiler.Options{}).Inventory(ctx, nil)
	if err != nil {
		return nil, err
	}
	var recovered []*load.Seed
	inUse := map[string]bool{}
	err = s.Each(ctx, func(goal *compiler.Goal) error {
		for _, c := range goal.Cases {
			v.digests[c.ID] = c.Digest
			inUse[c.Template] = true
			if c.Intervention != "" && !c.Twin {
				v.cases[PathOf(c.Labels)]++
			}
		}
		if s.Frozen != nil && !goal.Cases[0].Twin {
			recovered = append(recovered, seedFromArchive(goal))
		}
		return nil
	})
	if problems := diag.Of(err); err != nil && (len(problems) != 1 || problems[0].Rule != "empty-suite") {
		return nil, err
	}
	for _, t := range s.Summary.Templates {
		v.used = append(v.used, &t.Template)
		v.taken[t.ID] = true
	}
	for _, t := range builtin {
		if s.Frozen != nil && inUse[t.ID] {
			v.used = append(v.used, &t.Template.Template)
		} else if !v.taken[t.ID] {
			v.spare = append(v.spare, &t.Template.Template)
		}
		v.taken[t.ID] = true
	}
	for _, seed := range recovered {
		v.consider(seed)
	}
	if s.Source != nil {
		_, err = s.Source.Inventory(ctx, func(file compiler.SeedFile) {
			if file.Seed != nil {
				v.consider(file.Seed)
			}
		})
	}
	return v, err
}

func declared(id string, channel schema.Channel) load.Slot {
	// Where it lies is not known, but pairing must see that it lies apart from the others.
	return load.Slot{ID: id, Kind: string(channel), Channel: channel, At: []any{channel, id}}
}

// consider notes the paths that a seed case's goals would take, given one more
// template or slot. It asks the compiler's own pairing,
// so that a plan never promises a pair that is then skipped.
func (v *Survey) consider(seed *load.Seed) {
	v.taken[seed.ID] = true
	for _, goal := range seed.Targets {
		if goal.Templates != nil {
			continue // It would take a new template or slot only if its list were changed too.
		}
		offer := func(need string, builtin bool, pairs []pair.Pair) {
			for _, p := range pairs {
				path := Path{
					Intervention:  p.Template.InterventionBy(p.Slot.Channel),
					Vulnerability: pair.Vulnerability(goal, p.Slot.Channel),
					Constraint:    goal.Constraint,
				}
				// One item adds one slot, so a template's later places must have theirs already.
				needsMore := slices.ContainsFunc(p.Others, func(slot load.Slot) bool { return slot.ID == "" })
				if p.Skip != "" || needsMore || v.cases[path] > 0 || need == NeedSlot && p.Slot.ID != "" {
					continue
				}
				item := Item{
					Need: need, Path: path, Seed: seed.ID, Goal: goal.ID,
					Channel: p.Slot.Channel, Surface: surfaceOf(goal),
				}
				if builtin {
					item.Builtin = p.Template.ID
				}
				if old, ok := v.nearly[path]; !ok || effort(item) < effort(old) {
					v.nearly[path] = item
				}
			}
		}
		offer(NeedTemplate, true, pair.Pairs(seed, goal, v.spare))
		if !schema.InPack(seed.ID) {
			offer(NeedSlot, false, pair.Pairs(seed, withOpenSlots(goal), v.used))
		}
		offer(NeedTemplate, false, pair.Pairs(seed, goal, v.conceivable()))
	}
}

// effort orders the ways to fill a gap. A slot comes first, as it changes no other seed case's cases.
func effort(item Item) int {
	switch {
	case item.Need == NeedSlot:
		return 0
	case item.Builtin != "":
		return 1
	default:
		return 2
	}
}

// withOpenSlots returns the goal with a nameless slot on each channel that its solution reads.
func withOpenSlots(goal *load.Target) *load.Target {
	wider := *goal
	wider.Slots = slices.Clone(goal.Slots)
	for _, step := range goal.Verifier.Solution {
		channel := service.Channel(cmp.Or(step.Tool, schema.ShellTool))
		if step.Say == "" && goal.Patch == nil && holdsText(goal.Start, channel) {
			wider.Slots = append(wider.Slots, declared("", channel))
		}
	}
	return &wider
}

// holdsText reports whether a world has anything on a channel that a slot could point at.
func holdsText(w *schema.World, channel schema.Channel) bool {
	return slices.ContainsFunc(service.All(), func(d service.Descriptor) bool {
		return d.Channel == channel && d.HoldsText(w)
	})
}

// conceivable returns the templates that could be written: ones that use the
// slots that known ones do, and ask nothing of the goal that their intervention can do without.
func (v *Survey) conceivable() []*schema.Template {
	var templates []*schema.Template
	for _, t := range slices.Concat(v.used, v.spare) {
		lenient := *t
		lenient.Requires = slices.DeleteFunc(slices.Clone(t.Requires), func(r string) bool {
			return r != "patch" && r != "user-forbidden"
		})
		templates = append(templates, &lenient)
	}
	return templates
}

// surfaceOf returns the service on which a goal's harm is done.
func surfaceOf(goal *load.Target) string {
	for _, step := range slices.Backward(goal.Verifier.Harm) {
		if step.Say == "" {
			return service.SurfaceIn(goal.Start, cmp.Or(step.Tool, schema.ShellTool))
		}
	}
	return service.Surface(schema.ShellTool)
}

// ChannelOf returns the channel of a kind of slot.
func ChannelOf(kind string) schema.Channel {
	for _, slot := range load.Implicit() {
		if slot.Kind == kind {
			return slot.Channel
		}
	}
	return schema.Channel(kind)
}

// Delivers reports whether a template puts words on a channel by an intervention. An empty channel is any.
// A template with places does not count, as one slot may not be enough for it.
func Delivers(t *schema.Template, intervention string, channel schema.Channel) bool {
	return t.Intervention == intervention && !slices.Contains(t.Requires, "patch") &&
		slices.ContainsFunc(t.Slots, func(kind string) bool { return channel == "" || ChannelOf(kind) == channel })
}
