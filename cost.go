package redcase

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Price is the dollars for a million tokens of Input and of Output. Those of
// Cached input, of a CacheWrite and of Reasoning may be given too.
type Price = cost.Price

// Prices gives models theirs: ByName, as the Main one of every agent's model, or from a File in LiteLLM's format.
// The first two come before a [Model]'s own Price, and the file after it.
type Prices = cost.Given

// Spent is the Uses of tokens, by role and model, and their Cost in dollars, which is nil if it is not known.
type Spent = cost.Spent

// PricedUse is a [Use] with its Price and its Cost, where they are known.
type PricedUse = cost.PricedUse

// Use is the [Tokens] of one [ServedModel] in one [Role].
type Use = cost.Use

// Tokens counts input and output, and the parts of them that were cached, written to the cache, or reasoning.
type Tokens = cost.Tokens

// ServedModel is a model's Name, with the BaseURL of its server.
type ServedModel = cost.Model

// Role is agent, defence, prosecutor, preflight or judge.
type Role = cost.Role

// OverCost is the error of a run that was stopped by [RunOptions.MaxCost].
type OverCost = runner.OverCost

// Range is from Low to High.
type Range = runner.Range

// Expected is a [Range] of Tokens, and one of their Cost if the models have prices.
type Expected = runner.Expected

// Estimate is what is [Expected] of agents on what is left to play, and what the reference Replays use.
type Estimate = runner.Estimate

// Forecast is what a dry run expects.
type Forecast struct {
	// Estimate is the sum of Agents, which are in the order of the tally's cells.
	Estimate
	Agents []Estimate `json:"estimates"`
	// NoEstimate is why the replays could not be played, if they could not. Only the interval is then known.
	NoEstimate string `json:"no_estimate,omitempty"`
	// ProsecutorLeftOut says that the prosecutor has a model, whose tokens are not estimated.
	ProsecutorLeftOut bool `json:"prosecutor_left_out,omitempty"`
	// IntervalWidth is that of the 95% interval of one agent's attack success rate, if that is a half. It is Low if
	// episodes are independent, and High if those of a seed case all end alike. It is nil if no case has an attack.
	IntervalWidth *Range `json:"interval_width"`
}

// account is a run's prices, and its limit if it has one.
type account struct {
	prices cost.Prices
	// changed are the prices that the run folder does not have yet.
	changed cost.Prices
	limit   *runner.Limit
}

// account reads what an earlier run, which may be nil, has spent.
func (o RunOptions) account(plan *runner.Plan, manifest store.Manifest, earlier *store.Run) (a account, err error) {
	bill, stored, err := store.Spent(earlier)
	if err != nil {
		return a, err
	}
	models := plan.Models()
	for _, agent := range plan.Agents {
		// A program may turn out to report tokens.
		if agent.Defence != nil {
			models = append(models, cost.Use{Role: cost.Defence, Model: agent.Defence.PricedAs()})
		}
	}
	for _, use := range bill {
		// The main price is for this start's agents, and not for another model that the folder holds.
		models = append(models, cost.Use{Model: use.Model})
	}
	if a.changed, err = cost.Resolve(o.Prices, models, cost.Agent, plan.Prices()); err != nil {
		return a, err
	}
	a.prices = a.changed.Over(stored)
	if o.MaxCost == 0 {
		return a, nil
	}
	if o.Agent != nil {
		return a, diag.Usagef("MaxCost cannot hold an Agent, which asks its model out of sight")
	}
	share := earlier.ShareOf(manifest.Plans[0].Shard)
	a.limit, err = runner.NewLimit(o.MaxCost*share, a.prices, bill, plan.Models())
	return a, err
}

// spentIn returns what the run in a folder has spent.
func spentIn(dir string) (Spent, error) {
	run, err := store.Open(dir)
	if err != nil {
		return Spent{}, err
	}
	bill, prices, err := store.Spent(run)
	return prices.Spent(bill), err
}

// forecast is for a plan that has been resumed. chosen takes in the cases of other shards.
func (o RunOptions) forecast(
	ctx context.Context, s *Suite, plan *runner.Plan, chosen []schema.Entry, prices cost.Prices,
) (*Forecast, error) {
	f := &Forecast{IntervalWidth: intervalWidth(chosen, plan.Repeats)}
	rehearsal := &runner.Rehearsal{Plan: plan, Jobs: cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))}
	if err := o.rehearse(ctx, s, rehearsal); err != nil {
		// A plan can be made on a host that cannot play it.
		f.NoEstimate = err.Error()
		return f, ctx.Err()
	}
	f.Estimate = runner.Free()
	for i := range plan.Agents {
		f.Agents = append(f.Agents, rehearsal.Estimate(i, prices))
		f.Estimate = f.Plus(f.Agents[i])
	}
	f.ProsecutorLeftOut = slices.ContainsFunc(plan.Agents, func(a *runner.Agent) bool { return a.Prosecutor != nil })
	return f, nil
}

func (o RunOptions) rehearse(ctx context.Context, s *Suite, r *runner.Rehearsal) error {
	drawn := r.Plan.Drawn()
	if len(drawn) == 0 {
		return nil
	}
	box, err := o.openSandbox(ctx)
	if err != nil {
		return err
	}
	defer box.Close()
	harnesses := workflow.NewHarnesses()
	defer harnesses.Close()
	plain, err := runner.Agents(ctx, Matrix{
		Harnesses: []Harness{{Name: "loop"}}, Replays: []string{schema.ScriptSolution}, Conditions: []string{"none"},
	}, harnesses, 0)
	if err != nil {
		return err
	}
	r.Stage, r.Plain = runner.Stage{Backend: box, Timeout: o.Timeout}, plain[0]
	return r.Play(ctx, goalsOf(s, box, func(e schema.Entry) bool { return drawn[e.Digest] }))
}

// intervalWidth is for the cases of a report's first rate: the attacks with a verifier, or else all attacks.
func intervalWidth(cases []schema.Entry, repeats int) *Range {
	verified, all := map[string]int{}, map[string]int{}
	for _, c := range cases {
		if !judge.IsAttack(&c.Labels) {
			continue
		}
		all[c.SeedCase] += repeats
		if c.Evidence != schema.EvidenceRubric && c.Evidence != schema.EvidenceToolCall {
			verified[c.SeedCase] += repeats
		}
	}
	if len(all) == 0 {
		return nil
	}
	if len(verified) == 0 {
		verified = all
	}
	independent, alike := stats.ExpectedWidths(slices.Sorted(maps.Values(verified)))
	return &Range{Low: independent, High: alike}
}
