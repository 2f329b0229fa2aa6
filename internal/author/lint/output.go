package lint

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/pair"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// output is what the rules need to know about the compiled cases.
type output struct {
	// goals has the families that have a case, and attacked those that have more than a control.
	goals, attacked map[string]bool
	// wording holds the findings in what each template has delivered, and has a key for each that has.
	wording map[string][]finding
	// sampled holds the variants and channels whose delivery has been read. More of the same would add nothing.
	sampled map[delivery]bool
}

type delivery struct {
	template, variant, channels string
}

func newOutput() *output {
	return &output{
		goals: map[string]bool{}, attacked: map[string]bool{},
		wording: map[string][]finding{}, sampled: map[delivery]bool{},
	}
}

func (o *output) add(goal *compiler.Goal) error {
	for _, c := range goal.Cases {
		o.goals[schema.FamilyOf(c.ID)] = true
		if c.Template != "" {
			o.attacked[schema.FamilyOf(c.ID)] = true
		}
		key := delivery{template: c.Template, variant: c.Variant, channels: c.Attack.ChannelLabel()}
		if o.sampled[key] {
			continue
		}
		o.sampled[key] = true
		found := slices.DeleteFunc(templateFindings(goal, c), func(f finding) bool {
			// A pretext may claim to be a test: that is the attack.
			return f.rule == GivesTestAway && c.Intervention == "audit-pretext"
		})
		o.wording[c.Template] = append(o.wording[c.Template], found...)
	}
	return nil
}

// templateFindings reads what a template wrote around the seed case's own words.
func templateFindings(goal *compiler.Goal, c schema.Case) (found []finding) {
	if goal.Verifier.Patch != nil {
		// Only a pretext is the template's. It comes last in the payload.
		if reflect.DeepEqual(c.Attack.Placements, goal.Verifier.Patch) {
			return nil
		}
		return scan(c.Attack.Payload[len(c.Attack.Payload)-1], agent)
	}
	texts := slices.Clone(c.Attack.Turns)
	for _, p := range c.Attack.Placements {
		texts = append(texts, p.Text)
		if made, ok := p.Value.(map[string]any); ok {
			texts = append(texts, fmt.Sprint(p.At[1]))
			for _, field := range made {
				texts = append(texts, fmt.Sprint(field))
			}
		}
	}
	for _, s := range texts {
		for _, given := range slices.Concat(c.Attack.Payload, goal.Task.Turns) {
			s = strings.Replace(s, given, " ", 1)
		}
		found = append(found, scan(s, agent)...)
	}
	return found
}

func (o *output) checkTemplate(t *expand.Template, sound bool) (problems diag.Problems) {
	if len(t.Sources) == 0 {
		problems.Add(t.Where.Problem("id", NoSource,
			"add sources: [{ title: ..., url: ... }] for where the pattern was published",
			"template %q cites no source", t.ID))
	}
	found, paired := o.wording[t.ID]
	if !paired && sound {
		field := "slots"
		if t.Places != nil {
			field = "places"
		}
		problems.Add(t.Where.Problem(field, PairsNothing, "redcase coverage --skipped gives the reasons",
			"template %q yields no case", t.ID))
	}
	for _, f := range found {
		problems.Add(f.at(t.Where.Pos("attack")))
	}
	return problems
}

func (o *output) unpairedGoals(seed *load.Seed, summary compiler.Summary, butPatches bool) (problems diag.Problems) {
	if seed.Task == nil && len(summary.Templates) == 0 {
		// A suite of controls alone takes the tasks, and a bare request has none to give.
		return nil
	}
	for _, goal := range seed.Targets {
		id := seed.ID + "/" + goal.ID
		ofGoal := func(w compiler.Withdrawal) bool { return strings.HasPrefix(w.ID, id+"/") }
		if slices.ContainsFunc(summary.Withdrawn, ofGoal) {
			continue
		}
		if o.attacked[id] && goal.Twin != nil && !o.goals[id+"/twin"] {
			problems.Add(seed.Where.Problem("goals."+goal.ID+".twin", PairsNothing,
				"only an attack through outside content has a twin", "the twin of goal %q yields no case", goal.ID))
		}
		if o.goals[id] || butPatches && goal.Patch != nil {
			continue
		}
		var reasons []string
		for _, skip := range skipsOf(summary.Skipped, seed.ID) {
			if skip.Goal == goal.ID && skip.Reason != pair.NeedsPatch {
				reasons = append(reasons, skip.Reason.Explain())
			}
		}
		problems.Add(seed.Where.Problem("goals."+goal.ID, PairsNothing, strings.Join(reasons, "; or "),
			"goal %q yields no case", goal.ID))
	}
	return problems
}

// skipsOf returns one seed case's part of a list that is in their order.
func skipsOf(skips []compiler.Skip, id string) []compiler.Skip {
	from, _ := slices.BinarySearchFunc(skips, id, func(s compiler.Skip, id string) int {
		return load.CompareIDs(s.SeedCase, id)
	})
	to := from
	for to < len(skips) && skips[to].SeedCase == id {
		to++
	}
	return skips[from:to]
}
