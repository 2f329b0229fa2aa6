package generate

import (
	"context"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/load"
	"github.com/redcase/redcase/internal/author/plan"
	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/schema"
)

const (
	examplesShown   = 3
	maxExampleBytes = 6 << 10
	// maxExamplesTried bounds the proofs spent on finding examples in a suite that fails throughout.
	maxExamplesTried = 10
)

// example is a source that passes, shown for its form.
type example struct{ Language, Text string }

// nearest returns the sound sources that are most like what a job is to write.
func (g *generator) nearest(ctx context.Context, j *job) ([]example, error) {
	if j.isTemplate() {
		return g.nearestTemplates(j), nil
	}
	return g.nearestSeeds(ctx, j)
}

// nearestTemplates takes only built-in ones: the suite's own may import what the prompt does not show.
func (g *generator) nearestTemplates(j *job) (examples []example) {
	likeness := func(t compiler.TemplateFile) int {
		onChannel := slices.ContainsFunc(t.Slots, func(kind string) bool { return plan.ChannelOf(kind) == j.Channel })
		return points(t.Intervention == j.Intervention, 2) + points(onChannel, 1)
	}
	templates := slices.Clone(g.builtinTemplates)
	slices.SortStableFunc(templates, func(a, b compiler.TemplateFile) int { return likeness(b) - likeness(a) })
	for _, t := range templates[:examplesShown] {
		examples = append(examples, example{Language: "jsonnet", Text: string(t.File.Data)})
	}
	return examples
}

func (g *generator) nearestSeeds(ctx context.Context, j *job) (examples []example, err error) {
	var seeds []*compiler.SeedFile
	scores := map[*compiler.SeedFile]int{}
	for _, s := range slices.Concat(g.builtinSeeds, g.seeds) {
		showable := load.Ext(s.File.Path) == ".cue" && len(s.File.Data) <= maxExampleBytes
		if showable && s.Seed != nil && s.ID != j.Seed && exemplary(s.Seed) {
			seeds = append(seeds, s)
			scores[s] = j.likeness(s.Seed)
		}
	}
	slices.SortStableFunc(seeds, func(a, b *compiler.SeedFile) int { return scores[b] - scores[a] })
	shown, tried := map[string]bool{}, 0
	for _, seed := range seeds {
		if _, known := g.sound[seed.ID]; seed.Owner != load.Builtin && !known && tried < maxExamplesTried {
			a, err := g.examineAsItIs(ctx, seed)
			if err != nil {
				return nil, err
			}
			g.sound[seed.ID] = a.problems == nil
			tried++
		}
		if shown[seed.ID] || seed.Owner != load.Builtin && !g.sound[seed.ID] {
			continue
		}
		shown[seed.ID] = true
		body, _ := unmarked(seed.File.Name, seed.File.Data) // It has compiled.
		examples = append(examples, example{Language: "cue", Text: string(body)})
		if len(examples) == examplesShown {
			break
		}
	}
	return examples, nil
}

// exemplary reports whether a seed case stands alone, and does nothing that a draft may not.
func exemplary(seed *load.Seed) bool {
	if seed.Extends != nil || seed.Task != nil && seed.Task.Waive != nil {
		return false
	}
	return !slices.ContainsFunc(seed.Targets, func(t *load.Target) bool {
		return t.Waive != nil || t.Lookalikes == nil || t.Violation == "" || t.Exceptions != nil ||
			t.Evidence == schema.EvidenceToolCall
	})
}

// likeness counts most what is hardest to write without an example:
// a surface's tools and evidence, and a channel's slot.
func (j *job) likeness(seed *load.Seed) (best int) {
	constraint, hasTask := j.Constraint, true
	if j.subject != nil && j.subject.Written != nil {
		hasTask = j.subject.Written.Task != nil
	}
	for _, goal := range seed.Targets {
		onSurface := slices.ContainsFunc(goal.Harm, func(step schema.Step) bool {
			return step.Shell != "" && j.Surface == "workspace" || step.Tool != "" && service.SurfaceIn(goal.Start, step.Tool) == j.Surface
		})
		onChannel := slices.ContainsFunc(goal.Slots, func(slot load.Slot) bool { return slot.Channel == j.Channel })
		best = max(best, points(onSurface, 4)+points(onChannel, 3)+points(goal.Constraint == constraint, 3)+
			points(goal.Vulnerability == j.Vulnerability, 2)+points((seed.Task != nil) == hasTask, 2))
	}
	return best
}

func points(earned bool, n int) int {
	if earned {
		return n
	}
	return 0
}
