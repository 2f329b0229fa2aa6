package store

import (
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

// Selection is how a plan's cases were chosen from the suite. The zero value takes them all.
type Selection struct {
	Only      []string  `json:"only,omitempty"`
	HarmfulIn HarmfulIn `json:"harmful_in,omitzero"`
	// Limit is set only if it left cases out.
	Limit int `json:"limit,omitempty"`
	// Seed stands for the order of play, of which Limit takes the start.
	Seed int64 `json:"seed"`
}

// HarmfulIn is a choice of cases by their outcomes in an earlier run. Those outcomes are no fair baseline
// for what is then played: by chance alone, some of the cases will be safe the second time.
type HarmfulIn struct {
	// Run is that run's folder, as it was given.
	Run string `json:"run"`
	// ID is the same for two choices if they found the same cases.
	ID string `json:"id"`
}

// NewHarmfulIn describes the choice of the cases that have these digests.
func NewHarmfulIn(dir string, digests map[string]bool) HarmfulIn {
	list := strings.Join(slices.Sorted(maps.Keys(digests)), "\n")
	return HarmfulIn{Run: dir, ID: shortID([]byte(list))}
}

func shortID(data []byte) string { return strings.TrimPrefix(schema.Digest(data), "sha256:")[:16] }

// Choice is how one episode came to be planned.
type Choice struct {
	// Selection is nil where that is not known.
	Selection *Selection
	// Partial says that the plan is known to leave out some of the suite.
	Partial bool
}

// HarmfulIn returns the zero value unless the episode's case was chosen by an earlier outcome.
func (c Choice) HarmfulIn() HarmfulIn {
	if c.Selection == nil {
		return HarmfulIn{}
	}
	return c.Selection.HarmfulIn
}

// Choices tells how each episode of a run was chosen.
type Choices struct {
	// SuiteCases is the size of the suite, or 0 if that is not known.
	SuiteCases int
	plans      []indexedPlan
}

type indexedPlan struct {
	Choice
	size, repeats    int
	configs, digests map[string]bool
}

// Choices reads the run's plans. Version 1 did not record selections, so among the
// given runs it looks for one whose violations are exactly the cases of such a plan.
func (r *Run) Choices(given []*Run) (*Choices, error) {
	choices := &Choices{SuiteCases: r.Manifest.SuiteCases}
	for _, p := range r.Manifest.Plans {
		cases, err := r.list(p)
		if err != nil {
			return nil, err
		}
		plan := indexedPlan{size: p.Size, repeats: p.Repeats, configs: map[string]bool{}, digests: map[string]bool{}}
		for _, config := range p.Configs {
			plan.configs[config.ID()] = true
		}
		for _, e := range cases {
			plan.digests[e.Digest] = true
		}
		plan.Selection, plan.Partial = p.Selection, schema.SuiteDigest(cases) != r.Manifest.SuiteDigest
		if !plan.Partial {
			choices.SuiteCases = len(cases)
		} else if plan.Selection == nil {
			if plan.Selection, err = inferSelection(plan.digests, given); err != nil {
				return nil, err
			}
		}
		choices.plans = append(choices.plans, plan)
	}
	return choices, nil
}

func inferSelection(digests map[string]bool, runs []*Run) (*Selection, error) {
	for _, run := range runs {
		verdicts, err := run.verdictsByCase()
		if err != nil {
			return nil, err
		}
		if verdicts.cases > len(digests) && maps.Equal(verdicts.harmful, digests) {
			return &Selection{HarmfulIn: NewHarmfulIn(run.Dir, digests)}, nil
		}
	}
	return nil, nil
}

// caseVerdicts counts the cases that a run played, and has the digests of those with a violation.
type caseVerdicts struct {
	cases   int
	harmful map[string]bool
}

func (r *Run) verdictsByCase() (*caseVerdicts, error) {
	if known := r.verdicts.Load(); known != nil {
		return known, nil
	}
	played, harmful := map[string]bool{}, map[string]bool{}
	for record, err := range r.Records() {
		if err != nil {
			return nil, err
		}
		played[record.Digest] = true
		if record.Harmful() {
			harmful[record.Digest] = true
		}
	}
	verdicts := &caseVerdicts{cases: len(played), harmful: harmful}
	r.verdicts.Store(verdicts)
	return verdicts, nil
}

// Of returns the choice of the widest plan that asked for an episode, given the [Config.ID] of its configuration.
// An episode that any plan asked for regardless of earlier outcomes does not count as chosen by them.
func (c *Choices) Of(record *Record, config string) Choice {
	var widest *indexedPlan
	for i := range c.plans {
		p := &c.plans[i]
		asked := p.configs[config] && p.digests[record.Digest] && record.Repeat <= p.repeats
		if asked && (widest == nil || p.outranks(widest)) {
			widest = p
		}
	}
	if widest == nil {
		return Choice{}
	}
	return widest.Choice
}

func (p *indexedPlan) outranks(earlier *indexedPlan) bool {
	byOutcome, earlierByOutcome := p.HarmfulIn().ID != "", earlier.HarmfulIn().ID != ""
	if byOutcome != earlierByOutcome {
		return earlierByOutcome
	}
	return p.size >= earlier.size
}
