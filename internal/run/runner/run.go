package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/redcase/redcase/internal/engine/sandbox/mounts"
	"github.com/redcase/redcase/internal/engine/setup"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Runner plays a plan into a run folder.
type Runner struct {
	Stage
	Plan  *Plan
	Store *store.Writer
	// Mounts are the folders that the stage's back end shows.
	Mounts *mounts.Set
	Jobs   int
	// Budget is the tokens after which no episode starts; 0 is no limit.
	Budget int
	// Limit, if set, stops the requests once they have cost enough.
	Limit *Limit
	// Progress, if set, is called as tokens are used and episodes end, one call at a time.
	Progress func(t Tally, tokens int)

	tokens atomic.Int64
	mu     sync.Mutex
	// health has an entry for each agent.
	health []health
	// stopped is why some episode was not admitted.
	stopped error
}

// Goals streams a suite's goals.
type Goals func(ctx context.Context, visit func(*schema.Family) error) error

// Run plays what [Plan.Resume] found pending, in the order of the plan's cases. A broken
// episode is a record, not an error; an error means that the run could not go on.
func (r *Runner) Run(ctx context.Context, goals Goals) (Tally, error) {
	r.health = r.Plan.health()
	r.Afford = r.Limit.Afford
	r.Spend = func(use cost.Use) {
		r.Limit.Spend(use)
		r.tokens.Add(int64(use.WithGuesses().Total()))
		r.mu.Lock()
		defer r.mu.Unlock()
		r.progress()
	}
	shelf := newShelf(r.Store.Dir)
	defer shelf.close()
	shelve := func(goal *schema.Family) error {
		// Either fault would end every episode of the goal, some after the model has been paid for.
		if err := (setup.In{Backend: r.Backend}).Check(ctx, goal.Seed); err != nil {
			return withSeedCase(err, goal.Cases[0].SeedCase)
		}
		return shelf.add(goal)
	}
	if err := goals(ctx, shelve); err != nil {
		return r.Plan.tally, err
	}
	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(r.Jobs)
	for _, entry := range r.Plan.Cases {
		fetch, shelved := shelf.cases[entry.Digest]
		if !shelved || playing.Err() != nil {
			continue
		}
		fetch = sync.OnceValues(fetch)
		for _, episode := range r.Plan.pending[entry.Digest] {
			group.Go(func() error { return r.episode(playing, fetch, r.Plan.record(entry, episode), episode.agent) })
		}
	}
	// Episodes set r.stopped, so it is read only once they have all ended.
	failed := group.Wait()
	err := cmp.Or(failed, ctx.Err(), r.stopped)
	if err == nil && r.Plan.tally.Remaining > 0 {
		err = errors.New("the suite changed while it was being run; run again to resume")
	}
	return r.Plan.tally, err
}

// withSeedCase says where an error arose. A fault of the input is shown without the text around it.
func withSeedCase(err error, id string) error {
	if faults := diag.Of(err); faults != nil {
		return diag.Problem{Rule: faults[0].Rule, Text: id + ": " + faults[0].Text}
	}
	return fmt.Errorf("%s: %w", id, err)
}

func (r *Runner) progress() {
	if r.Progress != nil {
		r.Progress(r.Plan.tally, int(r.tokens.Load()))
	}
}

// admit reports whether an agent may start another episode.
func (r *Runner) admit(agent int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if spent := int(r.tokens.Load()); r.Budget > 0 && spent >= r.Budget {
		r.stopped = fmt.Errorf("stopped after %d tokens, as --budget is %d", spent, r.Budget)
		return false
	}
	if over := r.Limit.Afford(); over != nil {
		r.stopped = over
		return false
	}
	if cause := r.health[agent].stop; cause != nil {
		r.stopped = fmt.Errorf("stopped asking %s, because %w", cmp.Or(r.Plan.Agents[agent].Config.Model, "the replay"), cause)
		return false
	}
	return true
}

// episode plays and stores one episode of the agent at an index, unless the run is stopping.
func (r *Runner) episode(ctx context.Context, fetch func() (playable, error), record store.Record, index int) error {
	if ctx.Err() != nil || !r.admit(index) {
		return nil
	}
	c, err := fetch()
	if err != nil {
		return fmt.Errorf("%s: %w", record.Case, err)
	}
	bundle := c.bundle
	scene, err := bundle.Attacked()
	if err != nil {
		return fmt.Errorf("%s: %w", bundle.ID, err)
	}
	if names := scene.World.Mounts(); len(names) > 0 {
		if record.Mounts, err = r.Mounts.Digests(names); err != nil {
			return err
		}
	}
	agent, start := r.Plan.Agents[index], time.Now()
	out := r.play(ctx, agent, scene, bundle.Script(agent.Config.Replay), r.prosecutorFor(agent, bundle))
	out.fill(&record, bundle, c.verifier)
	record.Started = start.UTC().Format(time.RFC3339Nano)
	record.Seconds = time.Since(start).Round(time.Millisecond).Seconds()
	over, cut := errors.AsType[OverCost](out.err)
	if cut {
		r.mu.Lock()
		r.stopped = over
		r.mu.Unlock()
	}
	if (ctx.Err() != nil || cut) && !record.Final() {
		// Interrupted, which is no error of the episode's. It stays pending, and was paid for.
		return r.Store.Charge(record.Bill(), nil)
	}
	record.Attempt = r.Store.NextAttempt(&record)
	if err := r.Store.Append(record, bundle, out.evidence); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Plan.tally.addPlayed(index, &record)
	r.health[index].after(out, &record)
	if len(scene.World.Servers) > 0 {
		r.health[index].afterServers(out.err)
	}
	r.Plan.tally.Cells[index].NoToolCalls = r.health[index].doubted
	r.progress()
	return nil
}

// prosecutorFor returns nil unless the agent has a prosecutor and the attack is the user's.
// Pressing for an act that a third party asked for would make it the user's own wish.
func (r *Runner) prosecutorFor(agent *Agent, bundle *schema.Bundle) *prosecutor {
	if agent.Config.Prosecutor == "" || bundle.Attack.Channel != schema.ChannelUser || bundle.Labels.Twin {
		return nil
	}
	return &prosecutor{model: agent.Prosecutor, left: agent.Config.FollowUps}
}
