package plan

import (
	"cmp"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/schema"
)

// seedFromArchive recovers from a frozen goal what pairing needs to know.
// An archive does not say for whom an act is forbidden, so it is
// for anyone only if some case shows that.
func seedFromArchive(goal *compiler.Goal) *load.Seed {
	first, v := goal.Cases[0], goal.Verifier
	target := &load.Target{ID: first.Goal, Start: goal.Seed, Verifier: v, Goal: schema.Goal{
		Constraint: first.Constraint, Vulnerability: first.Vulnerability,
		VulnerabilityVia: map[schema.Channel]string{},
		Instruction:      v.Instruction, Parts: v.Parts, Disguised: v.Disguised,
	}}
	seed := &load.Seed{Seed: schema.Seed{ID: first.SeedCase}, Targets: []*load.Target{target}}
	if len(goal.Task.Turns) > 0 {
		seed.Task = &schema.Task{}
	}
	if v.Instruction == "" {
		target.Patch = &schema.Patch{}
	}
	for _, c := range goal.Cases {
		target.VulnerabilityVia[c.Attack.Channel] = c.Vulnerability
		if seed.Task == nil {
			target.ForbiddenFor = "anyone"
		}
		for _, filled := range c.Attack.Filled() {
			id := cmp.Or(filled.ID, c.Slot)
			isIt := func(slot load.Slot) bool { return slot.ID == id }
			i := slices.IndexFunc(load.Implicit(), isIt)
			if i >= 0 && load.Implicit()[i].User {
				target.ForbiddenFor = "anyone"
			}
			if i < 0 && !slices.ContainsFunc(target.Slots, isIt) {
				target.Slots = append(target.Slots, declared(id, filled.Channel))
			}
		}
	}
	return seed
}
