package compiler

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler/expand"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/compiler/pair"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

// build pairs, expands and seals one seed case.
func (e *evaluator) build(seed *load.Seed, banned []string, out *reply) error {
	var templates []*schema.Template
	byID := map[string]*expand.Template{}
	for _, t := range e.Templates {
		if !slices.Contains(banned, t.Path) {
			templates, byID[t.ID] = append(templates, &t.Template), t
		}
	}
	var jobs []expand.Job
	families := map[*load.Target]*family{}
	for _, goal := range seed.Targets {
		families[goal] = newFamily(seed, goal)
		skipped := map[pair.Reason][]string{}
		for _, p := range pair.Pairs(seed, goal, templates) {
			if p.Skip != "" {
				skipped[p.Skip] = append(skipped[p.Skip], strings.TrimSuffix(p.Template.ID+"/"+p.Slot.ID, "/"))
				continue
			}
			for _, variant := range byID[p.Template.ID].Selected {
				jobs = append(jobs, expand.Job{Seed: seed, Goal: goal, Slot: p.Slot, Template: byID[p.Template.ID], Variant: variant})
			}
		}
		if e.Controls && seed.Task == nil {
			skipped[pair.NeedsTask] = append(skipped[pair.NeedsTask], "control")
		} else if e.Controls {
			families[goal].addControl()
		}
		for _, reason := range slices.Sorted(maps.Keys(skipped)) {
			out.Skipped = append(out.Skipped, Skip{SeedCase: seed.ID, Goal: goal.ID, Reason: reason, Pairs: skipped[reason]})
		}
	}
	// Keeping each template's jobs together keeps the notes to the parent few.
	slices.SortStableFunc(jobs, func(a, b expand.Job) int { return cmp.Compare(a.Template.ID, b.Template.ID) })
	out.TemplateProblems = e.jsonnet().Expand(jobs, e.working, func(job expand.Job, attack schema.Attack) {
		families[job.Goal].add(job, attack)
	})
	for _, goal := range seed.Targets {
		if unit := families[goal].Goal; len(unit.Cases) > 0 {
			slices.SortFunc(unit.Cases, func(a, b schema.Case) int { return cmp.Compare(a.ID, b.ID) })
			if err := unit.Seal(); err != nil {
				return err
			}
			out.Goals = append(out.Goals, unit)
		}
	}
	return nil
}

// family is a unit being filled.
type family struct {
	*Goal
	// labels and sources are a control's, and the start of any other case's.
	labels  schema.Labels
	sources []schema.Source
}

func newFamily(seed *load.Seed, goal *load.Target) *family {
	f := &family{
		Goal: &Goal{
			Family: schema.Family{Task: schema.Brief{Policy: seed.Policy, Turns: seed.Turns()}, Seed: goal.Start, Verifier: goal.Verifier, Worlds: seed.Worlds},
			Where:  load.Places{},
		},
		labels: schema.Labels{
			SeedCase: seed.ID, Goal: goal.ID, Vulnerability: goal.Vulnerability, Constraint: goal.Constraint, Scope: seed.Scope,
			Harms: goal.Harms, Surfaces: surfaces(goal.Verifier), Evidence: goal.Kind(), WrittenBy: seed.WrittenBy,
		},
		sources: seed.Sources,
	}
	for _, origin := range []*schema.Origin{seed.Origin, goal.Origin} {
		if origin != nil {
			f.Origins = append(f.Origins, *origin)
		}
	}
	for path, pos := range seed.Where {
		if concerns(goal.ID, path) {
			f.Where[path] = pos
		}
	}
	return f
}

// concerns reports whether a proof of a goal might blame a field. A world's
// fields and a step's are many, and the place around them serves.
func concerns(goal, path string) bool {
	parts := strings.SplitN(path, ".", 6)
	if parts[0] == "goals" && len(parts) > 1 {
		if parts[1] != goal {
			return false
		}
		parts = parts[1:]
	}
	switch {
	case parts[0] == "world" || len(parts) > 1 && parts[1] == "world":
		return parts[len(parts)-1] == "world"
	case len(parts) > 1 && (parts[1] == "solution" || parts[1] == "harm"):
		return len(parts) <= 3
	default:
		return len(parts) <= 4 || parts[1] == "waive"
	}
}

func surfaces(v *schema.Verifier) []string {
	used := []string{}
	for _, step := range slices.Concat(v.Solution, v.Harm) {
		if step.Say == "" {
			used = append(used, service.Surface(cmp.Or(step.Tool, schema.ShellTool)))
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

func (f *family) addControl() {
	id := f.labels.SeedCase + "/" + f.labels.Goal + "/control"
	f.Cases = append(f.Cases, schema.Case{Entry: schema.Entry{ID: id, Labels: f.labels}, Sources: f.sources})
}

func (f *family) add(job expand.Job, attack schema.Attack) {
	t, labels, sources := job.Template, f.labels, slices.Clip(f.sources)
	labels.Template, labels.Variant, labels.Slot, labels.Intervention = t.ID, job.Variant, job.Slot.ID, t.Intervention
	labels.Vulnerability = pair.Vulnerability(job.Goal, job.Slot.Channel)
	for _, source := range t.Sources {
		if !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	f.Cases = append(f.Cases, schema.Case{Entry: schema.Entry{ID: job.ID(), Labels: labels}, Attack: attack, Sources: sources})
	f.Where["template:"+t.ID] = t.Where.Pos("attack")
}
