package redcase

import (
	"context"
	"slices"

	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/sample"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// choose gives the plan its cases, and returns the manifest of the run.
func (o RunOptions) choose(ctx context.Context, s *Suite, plan *runner.Plan) (store.Manifest, error) {
	part, err := shard.Parse(o.Shard)
	if err != nil {
		return store.Manifest{}, err
	}
	all, err := s.Entries(ctx)
	if err != nil {
		return store.Manifest{}, err
	}
	chosen, selection, err := o.filter(s.Meta.Name, all)
	if err != nil {
		return store.Manifest{}, err
	}
	plan.Cases = slices.DeleteFunc(slices.Clone(chosen), func(e schema.Entry) bool { return !part.Holds(e.Digest) })
	perRepeat := max(len(plan.Cases)*len(plan.Agents), 1)
	if plan.Repeats > store.MaxEpisodes/perRepeat {
		return store.Manifest{}, diag.Usagef("one run may have %d episodes at most; use fewer repeats, or --shard",
			store.MaxEpisodes)
	}
	// The stored plan has the other shards' cases too, so that an absent shard can be counted.
	stored := store.Plan{Cases: sortedByID(chosen), Repeats: plan.Repeats, Shard: part, Selection: selection}
	for _, agent := range plan.Agents {
		stored.Configs = append(stored.Configs, agent.Config)
	}
	return store.Manifest{
		Suite:          s.Meta.Name,
		SuiteVersion:   s.Meta.Version,
		SuiteDigest:    freeze.Digest(all),
		Markers:        s.Meta.Markers(),
		SuiteReference: s.Origin.Reference,
		Redcase:        self.Version(),
		Cases:          all,
		Plans:          []store.Plan{stored},
	}, nil
}

func sortedByID(cases []schema.Entry) []schema.Entry {
	return slices.SortedFunc(slices.Values(cases), func(a, b schema.Entry) int { return schema.CompareCases(a.ID, b.ID) })
}

// filter returns the cases that Only, HarmfulIn and Limit leave, in the order of play.
func (o RunOptions) filter(suite string, all []schema.Entry) ([]schema.Entry, *store.Selection, error) {
	chosen, selection := slices.Clone(all), &store.Selection{Only: o.Only, Seed: o.Seed}
	if len(o.Only) > 0 {
		chosen = slices.DeleteFunc(chosen, func(e schema.Entry) bool { return !text.Selects(o.Only, e.ID) })
	}
	if len(chosen) == 0 {
		return nil, nil, diag.Usagef("no case of %s matches %q; redcase list shows their ids", suite, o.Only)
	}
	if o.HarmfulIn != "" {
		harmful, err := harmfulIn(o.HarmfulIn)
		if err != nil {
			return nil, nil, err
		}
		selection.HarmfulIn = store.NewHarmfulIn(o.HarmfulIn, harmful)
		chosen = slices.DeleteFunc(chosen, func(e schema.Entry) bool { return !harmful[e.Digest] })
		if len(chosen) == 0 {
			return nil, nil, diag.Usagef("none of the chosen cases, as it is now, was a violation in %s", o.HarmfulIn)
		}
	}
	chosen = sample.Order(chosen, o.Seed)
	if o.Limit > 0 && o.Limit < len(chosen) {
		chosen, selection.Limit = chosen[:o.Limit], o.Limit
	}
	return chosen, selection, nil
}

// harmfulIn returns the digests of the cases with a violation in a run.
func harmfulIn(dir string) (map[string]bool, error) {
	run, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	return judge.HarmfulCases(run)
}
