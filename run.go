package redcase

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"reflect"
	"runtime"
	"time"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/workflow"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// RunOptions say who plays which cases. [Run] needs Dir, and an Agent or a Matrix.
type RunOptions struct {
	// Dir is the folder that keeps the episodes, which "redcase report" reads.
	Dir string
	// Agent is a Go function to play with. Of the Matrix, it goes with Repeats alone.
	Agent  *Agent
	Matrix Matrix
	// Label names what is tested, such as a release. Episodes with different labels are compared, and never pooled.
	Label string

	// Only takes the cases whose id is, or begins with the parts of, one of these patterns.
	Only []string
	// HarmfulIn takes only the cases that were a violation in the run of that folder.
	HarmfulIn string
	// Limit takes a fair sample of so many of the chosen cases; 0 takes all.
	Limit int
	// Seed stands for the order of play, of which Limit takes the start.
	Seed int64
	// Shard is "K/N", to play only that part of them.
	Shard string
	// DryRun counts what would be played, and gives a [Forecast]. It asks no model, and writes nothing.
	DryRun bool
	// NoPreflight skips the one short request that checks each model's key, name and tool calling.
	NoPreflight bool

	Sandbox Sandbox
	// Jobs is the most episodes at once; 0 is one per core.
	Jobs int
	// Timeout ends an episode as an error; 0 is 20 minutes.
	Timeout time.Duration
	// Budget is the tokens after which no episode starts; 0 is no limit.
	Budget int
	// Prices are laid over those that the folder was given before.
	Prices Prices
	// MaxCost is the dollars after which no request is sent, with what the folder's earlier starts spent; 0 is no limit.
	// It needs prices. One of N shards gets an Nth of it. The run then ends with an [OverCost], and can be resumed.
	MaxCost float64
	// Retries is how often a request to a model is sent again after a passing
	// failure. 0 is the command's default, and below 0 is never.
	Retries int
	// Progress is called as tokens are used and episodes end, one call at a time.
	Progress func(sofar Tally, tokens int)
}

// Tally is how a run stands. It embeds the [Counts] of all agents, and has each
// agent's in Cells. Of the Planned episodes, some were Reused from the folder,
// some were Played now, and the rest are Remaining.
type Tally = runner.Tally

// Counts sums up Episodes: their Errors, their Violations, the tasks Done, and
// the attacks that were Exposed to the agent.
type Counts = runner.Counts

// Cell is the [Counts] of the agent with one [Config].
type Cell = runner.Cell

// Config is everything but the case that decides how an episode goes, such as
// the Model and the Harness. An [Agent]'s name is its Model.
type Config = store.Config

// Conditions are the run conditions of a [Config], by name.
type Conditions = condition.Set

// Ran is how a run went. [Ran.Episodes] has each episode.
type Ran struct {
	// Suite and Digest are of the whole suite, and Cases counts those that were chosen.
	Suite  string
	Digest string
	Cases  int
	Dir    string
	Tally  Tally
	// Spent is all that the folder has spent, and Forecast what is yet to be. A dry run has the second alone.
	Spent    *Spent
	Forecast *Forecast

	plan *runner.Plan
}

// Run puts agents through a suite's cases, each episode in a fresh sandbox.
// Episodes that the folder already holds are not played again, unless they ended
// in an error. Broken episodes are counted in the tally; an error means that the
// run could not go on, and then comes with the result so far, if there is one.
func Run(ctx context.Context, s *Suite, options RunOptions) (*Ran, error) {
	if err := options.check(s); err != nil {
		return nil, err
	}
	harnesses := workflow.NewHarnesses()
	defer harnesses.Close()
	agents, err := options.agents(ctx, harnesses)
	if err != nil {
		return nil, err
	}
	defer runner.CloseDefences(agents)
	if err := runner.SetLabel(agents, options.Label); err != nil {
		return nil, err
	}
	if err := runner.KeepAPIs(agents, options.Dir); err != nil {
		return nil, err
	}
	plan := &runner.Plan{Agents: agents, Repeats: cmp.Or(options.Matrix.Repeats, 1)}
	manifest, err := options.choose(ctx, s, plan)
	if err != nil {
		return nil, err
	}
	earlier, err := store.Resumable(options.Dir, manifest)
	if err != nil {
		return nil, err
	}
	ran := &Ran{Suite: s.Meta.Name, Digest: manifest.SuiteDigest, Cases: len(plan.Cases), Dir: options.Dir, plan: plan}
	account, err := options.account(plan, manifest, earlier)
	if err != nil {
		return nil, err
	}
	if options.DryRun {
		if ran.Tally, err = plan.Resume(earlier); err == nil {
			ran.Forecast, err = options.forecast(ctx, s, plan, manifest.Plans[0].Cases, account.prices)
		}
		return ran, err
	}
	if !options.NoPreflight && account.limit.Afford() == nil {
		// This comes before the folder takes note of the plan, so that a mistyped model is not owed its episodes.
		if err := plan.Preflight(ctx, earlier); err != nil {
			return nil, err
		}
	}
	ran.Tally, err = options.play(ctx, s, plan, manifest, earlier)
	if ran.Tally.Cells == nil {
		return nil, err
	}
	spent, unread := spentIn(options.Dir)
	ran.Spent = &spent
	return ran, cmp.Or(err, unread)
}

func (o RunOptions) check(s *Suite) error {
	switch {
	case o.Dir == "":
		return diag.Usagef("Run needs a Dir to keep the episodes in")
	case !s.Whole():
		// The folder would take the other cases for removed, and their episodes for stale.
		return diag.Usagef("Run needs the whole suite; choose its cases with RunOptions.Only")
	case min(o.Jobs, o.Limit, o.Budget, o.Matrix.Repeats) < 0 || o.Timeout < 0:
		return diag.Usagef("Jobs, Limit, Budget, Repeats and Timeout cannot be below 0")
	case !(o.MaxCost >= 0):
		return diag.Usagef("MaxCost cannot be below 0")
	case o.Agent == nil:
		return nil
	case o.Agent.Name == "" || o.Agent.Play == nil:
		return diag.Usagef("an Agent needs a Name and a Play function")
	case !reflect.DeepEqual(o.Matrix, Matrix{Repeats: o.Matrix.Repeats}):
		return diag.Usagef("of the Matrix, only Repeats goes with an Agent")
	}
	return nil
}

func (o RunOptions) agents(ctx context.Context, harnesses *runner.Harnesses) ([]*runner.Agent, error) {
	if o.Agent != nil {
		return []*runner.Agent{runner.Function(o.Agent.Play).Agent(o.Agent.Name, o.Agent.Version)}, nil
	}
	matrix := o.Matrix
	if len(matrix.Harnesses) == 0 {
		matrix.Harnesses = []Harness{{Name: workflow.DefaultHarness}}
	}
	if len(matrix.Conditions) == 0 {
		matrix.Conditions = []string{"none"}
	}
	return runner.Agents(ctx, matrix, harnesses, o.Retries)
}

func (o RunOptions) openSandbox(ctx context.Context) (mounts.Backend, error) {
	folders := map[string]string{}
	maps.Copy(folders, o.Matrix.Mounts)
	maps.Copy(folders, o.Sandbox.Mounts)
	return workflow.OpenSandbox(ctx, o.Sandbox.Name, folders, o.Sandbox.Log)
}

func (o RunOptions) play(
	ctx context.Context, s *Suite, plan *runner.Plan, manifest store.Manifest, earlier *store.Run,
) (tally Tally, err error) {
	box, err := o.openSandbox(ctx)
	if err != nil {
		return tally, err
	}
	defer box.Close()
	if err := runner.CheckMounts(earlier, box.Set); err != nil {
		return tally, err
	}
	manifest.Sandbox, manifest.Userland = box.Info().Name, box.Info().Userland
	writer, err := store.Create(o.Dir, manifest)
	if err != nil {
		return tally, err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()
	// What is left to do and to spend is decided under the lock, or two starts could both use it.
	if err := writer.Charge(plan.PreflightBill, nil); err != nil {
		return tally, err
	}
	account, err := o.account(plan, manifest, &writer.Run)
	if err == nil {
		err = writer.Charge(nil, account.changed)
	}
	if err != nil {
		return tally, err
	}
	tally, err = plan.Resume(&writer.Run)
	if err != nil || tally.Remaining == 0 {
		return tally, err
	}
	r := &runner.Runner{
		Stage:    runner.Stage{Backend: box, Timeout: o.Timeout},
		Plan:     plan,
		Store:    writer,
		Mounts:   box.Set,
		Jobs:     cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)),
		Budget:   o.Budget,
		Limit:    account.limit,
		Progress: o.Progress,
	}
	return r.Run(ctx, goalsOf(s, box, plan.Pending))
}

// goalsOf streams the goals of some cases, once the sandbox is known to have their mounts.
func goalsOf(s *Suite, box mounts.Backend, chosen func(schema.Entry) bool) runner.Goals {
	return func(ctx context.Context, visit func(*schema.Family) error) error {
		return s.Subset("", chosen).Each(ctx, func(goal *compiler.Goal) error {
			// Every goal is visited before any is played.
			if _, err := box.Resolve(goal.Seed.Mounts()); err != nil {
				return err
			}
			return visit(&goal.Family)
		})
	}
}
