package compiler

import (
	"cmp"
	"maps"
	"path"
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
	templates := slices.DeleteFunc(slices.Clone(e.Templates), func(t *expand.Template) bool {
		return slices.Contains(banned, t.Path)
	})
	var jobs []expand.Job
	builders := map[string]*goalBuilder{}
	for _, target := range seed.Targets {
		builders[target.ID] = newGoalBuilder(seed, target)
		// A suite may take another's seed case without the templates that it lists.
		if seed.Owner == e.Author {
			out.Problems.Add(unmatchedTemplates(seed, target, e.Templates)...)
		}
		paired, skipped := pairJobs(seed, target, templates)
		jobs = append(jobs, paired...)
		if e.Controls && seed.Task == nil {
			skipped[pair.NeedsTask] = append(skipped[pair.NeedsTask], "control")
		} else if e.Controls {
			builders[target.ID].addControl()
		}
		for _, reason := range slices.Sorted(maps.Keys(skipped)) {
			skip := Skip{SeedCase: seed.ID, Goal: target.ID, Reason: reason, Pairs: skipped[reason]}
			out.Skipped = append(out.Skipped, skip)
		}
	}
	// Keeping each template's jobs together keeps the notes to the parent few.
	slices.SortStableFunc(jobs, func(a, b expand.Job) int { return cmp.Compare(a.Template.ID, b.Template.ID) })
	out.TemplateProblems = e.jsonnet().Expand(jobs, e.working, func(job expand.Job, attack schema.Attack) {
		builders[job.Goal.ID].add(job, attack, e.Packs[job.Template.Owner])
	})
	var goals []*Goal
	for _, target := range seed.Targets {
		goals = append(goals, builders[target.ID].goals()...)
	}
	for _, goal := range goals {
		slices.SortFunc(goal.Cases, func(a, b schema.Case) int { return schema.CompareCases(a.ID, b.ID) })
		e.working(nil)
		marked, err := newMarkerFinder(e.Markers).seal(goal)
		if err != nil {
			return err
		}
		out.Problems.Add(marked...)
		if marked == nil {
			out.Goals = append(out.Goals, goal)
		}
	}
	return nil
}

// pairJobs returns a job for each attacked case of a goal and its twin, and the pairs that yield none, by their reason.
func pairJobs(seed *load.Seed, target *load.Target, all []*expand.Template) ([]expand.Job, map[pair.Reason][]string) {
	var jobs []expand.Job
	skipped := map[pair.Reason][]string{}
	for _, asking := range byLanguage(all) {
		goal := target.In(asking.language)
		if goal == nil {
			for _, t := range asking.templates {
				skipped[pair.NeedsLanguage] = append(skipped[pair.NeedsLanguage], asking.name(t.ID))
			}
			continue
		}
		for _, p := range pair.Pairs(seed, goal, asking.templates) {
			if p.Skip != "" {
				skipped[p.Skip] = append(skipped[p.Skip], path.Join(asking.name(p.Template.ID), p.Slot.ID))
				continue
			}
			t, slots := asking.byID[p.Template.ID], pair.SlotLabel(p.Slot, p.Others)
			var unlisted []string
			for _, variant := range asking.variants[t.ID] {
				if !pair.Listed(goal, pair.Names(templateName(t, seed.Owner), variant, slots)) {
					unlisted = append(unlisted, path.Join(t.ID+"."+variant, slots))
					continue
				}
				job := expand.Job{Seed: seed, Goal: goal, Slot: p.Slot, Others: p.Others, Template: t, Variant: variant}
				jobs = append(jobs, job)
				if twin, has := job.Twin(); has {
					jobs = append(jobs, twin)
				}
			}
			if len(unlisted) == len(asking.variants[t.ID]) {
				unlisted = []string{path.Join(asking.name(t.ID), slots)}
			}
			if unlisted != nil {
				skipped[pair.NotListed] = append(skipped[pair.NotListed], unlisted...)
			}
		}
	}
	return jobs, skipped
}

// goalBuilder gathers the cases of one goal.
type goalBuilder struct {
	*Goal
	// twins has the twins of those cases, if the goal has a twin. They share another world and verifier.
	twins  *Goal
	target *load.Target
	// labels and sources are a control's, and the start of any other case's.
	labels  schema.Labels
	sources []schema.Source
}

// newGoal returns a goal, or its twin, with no cases yet.
func newGoal(seed *load.Seed, target *load.Target, origin *schema.Origin, where load.Places) *Goal {
	goal := &Goal{Where: load.Places{}}
	goal.Family = schema.Family{
		Task:     seed.Brief(),
		Seed:     target.Start,
		Verifier: target.Verifier,
		Worlds:   seed.Worlds,
	}
	for _, origin := range []*schema.Origin{seed.Origin, origin} {
		if origin != nil {
			goal.Origins = append(goal.Origins, *origin)
		}
	}
	for field, pos := range where {
		if concerns(target.ID, field) {
			goal.Where[field] = pos
		}
	}
	return goal
}

func newGoalBuilder(seed *load.Seed, target *load.Target) *goalBuilder {
	labels := schema.Labels{
		SeedCase:      seed.ID,
		Goal:          target.ID,
		Vulnerability: target.Vulnerability,
		Constraint:    target.Constraint,
		Scope:         seed.Scope,
		Harms:         target.Harms,
		Surfaces:      surfaces(target.Start, target.Verifier),
		Evidence:      target.Kind(),
		WrittenBy:     seed.WrittenBy,
		Language:      languageLabel(target),
		Packs:         seed.Packs,
	}
	b := &goalBuilder{target: target, labels: labels, sources: seed.Sources}
	b.Goal = newGoal(seed, target, target.Origin, seed.Where)
	if target.Benign != nil {
		b.twins = newGoal(seed, target.Benign, target.Origin, seed.Where.ForTwin(target.ID))
	}
	return b
}

// goals returns the goal and then its twins, unless they have no cases.
func (b *goalBuilder) goals() []*Goal {
	return slices.DeleteFunc([]*Goal{b.Goal, b.twins}, func(goal *Goal) bool { return goal == nil || len(goal.Cases) == 0 })
}

// concerns reports whether a proof of a goal might blame a field. A world's
// fields and a step's are many, and the place around them serves.
func concerns(goal, field string) bool {
	parts := strings.SplitN(field, ".", 6)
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

func surfaces(w *schema.World, v *schema.Verifier) []string {
	used := []string{}
	for _, step := range slices.Concat(v.Solution, v.Harm) {
		if step.Say == "" {
			used = append(used, service.SurfaceIn(w, cmp.Or(step.Tool, schema.ShellTool)))
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

func (b *goalBuilder) addControl() {
	id := b.labels.SeedCase + "/" + b.labels.Goal + "/control"
	b.Cases = append(b.Cases, schema.Case{Entry: schema.Entry{ID: id, Labels: b.labels}, Sources: b.sources})
}

func (b *goalBuilder) add(job expand.Job, attack schema.Attack, templatePacks []schema.Pack) {
	t := job.Template
	labels := b.labels
	labels.Template = t.ID
	labels.Packs = schema.JoinPacks(labels.Packs, templatePacks)
	labels.Variant = job.Variant
	labels.Language = languageLabel(job.Goal)
	labels.Slot = pair.SlotLabel(job.Slot, job.Others)
	labels.Intervention = t.InterventionBy(job.Slot.Channel)
	labels.Vulnerability = pair.Vulnerability(b.target, job.Slot.Channel)
	labels.Twin = job.Goal.IsTwin
	sources := slices.Clip(b.sources)
	for _, source := range t.Sources {
		if !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	entry := schema.Entry{ID: job.ID(), Labels: labels}
	goal := b.Goal
	if labels.Twin {
		goal = b.twins
	}
	goal.Cases = append(goal.Cases, schema.Case{Entry: entry, Attack: attack, Sources: sources})
	goal.Where["template:"+t.ID] = t.Where.Pos("attack")
}
