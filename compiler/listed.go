package compiler

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/pair"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// templateName returns what a seed case of an owner calls a template.
func templateName(t *expand.Template, viewer load.Owner) string {
	if !viewer.IsPack() || t.Owner == load.Builtin {
		return t.ID
	}
	if name, isOwn := strings.CutPrefix(t.ID, viewer.Qualify("")); isOwn {
		return name
	}
	return foreign
}

// unmatchedTemplates returns a fault for each pattern in a goal's list that names no template, or no slot.
func unmatchedTemplates(seed *load.Seed, goal *load.Target, all []*expand.Template) (problems diag.Problems) {
	if goal.Templates == nil {
		return nil
	}
	var names []string
	for _, t := range all {
		slots := append(slotLabels(seed, goal, t), "")
		for _, variant := range t.Selected {
			for _, slot := range slots {
				names = append(names, pair.Names(t.ID, variant, slot)...)
			}
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	for i, pattern := range goal.Templates {
		if pair.Matches(pattern, names) {
			continue
		}
		lacking, hint := "template of the suite", "suite.cue must take a built-in template in; * stands for any text"
		if template, _, hasSlot := strings.Cut(pattern, "/"); hasSlot && pair.Matches(template, names) {
			lacking, hint = "slot of the goal", `a template with several places names them all, as in "mail+chat"`
		}
		problems.Add(seed.Where.Problem(load.Join("goals."+goal.ID+".templates", i), "no-match",
			cmp.Or(diag.Suggest(pattern, names), hint), "%q matches no %s", pattern, lacking))
	}
	return problems
}

// slotLabels returns what can follow a template's name and a slash.
func slotLabels(seed *load.Seed, goal *load.Target, t *expand.Template) (labels []string) {
	if len(t.Places) > 1 {
		for _, p := range pair.Pairs(seed, goal, []*schema.Template{&t.Template}) {
			labels = append(labels, pair.SlotLabel(p.Slot, p.Others))
		}
		return labels
	}
	for _, slot := range slices.Concat(load.Implicit(), goal.Slots) {
		labels = append(labels, slot.ID)
	}
	return labels
}
