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

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/gateway"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
)

const (
	// MaxProviderFailures is how many episodes in a row a provider may fail before its agent is given no more.
	MaxProviderFailures = 20

	maxErrorLength = 1000
)

// Plan is every chosen case, for every agent, so many times.
type Plan struct {
	Cases   []schema.Entry
	Agents  []*Agent
	Repeats int

	// pending lists the episodes still to play, by case digest.
	pending map[string][]slot
	tally   Tally
}

type slot struct{ agent, repeat int }

func (p *Plan) record(entry schema.Entry, s slot) store.Record {
	return store.Record{Case: entry.ID, Digest: entry.Digest, Labels: entry.Labels, Config: p.Agents[s.agent].Config, Repeat: s.repeat}
}

// Resume works out what is left to play after an earlier run, which may be nil.
func (p *Plan) Resume(earlier *store.Run) (Tally, error) {
	planned := len(p.Cases) * len(p.Agents) * p.Repeats
	p.tally = Tally{Planned: planned, Remaining: planned, Causes: map[string]int{}}
	for _, agent := range p.Agents {
		p.tally.Cells = append(p.tally.Cells, Cell{Config: agent.Config})
	}
	final := map[string]*store.Record{}
	if earlier != nil {
		for record, err := range earlier.Records() {
			if err != nil {
				return p.tally, err
			} else if key := record.Key(); record.Final() {
				record.Labels, record.Config = schema.Labels{}, store.Config{}
				final[key] = &record
			}
		}
	}
	p.pending = map[string][]slot{}
	for _, entry := range p.Cases {
		for i := range len(p.Agents) * p.Repeats {
			s := slot{agent: i % len(p.Agents), repeat: i/len(p.Agents) + 1}
			if record := p.record(entry, s); final[record.Key()] != nil {
				p.tally.Reused++
				p.tally.add(s.agent, final[record.Key()])
			} else {
				p.pending[entry.Digest] = append(p.pending[entry.Digest], s)
			}
		}
	}
	return p.tally, nil
}

// Pending reports whether [Plan.Resume] found episodes of a case still to play.
func (p *Plan) Pending(e schema.Entry) bool { return len(p.pending[e.Digest]) > 0 }

// Runner plays a plan into a run folder.
type Runner struct {
	Stage
	Plan  *Plan
	Store *store.Writer
	Jobs  int
	// Budget is the tokens after which no episode starts; 0 is no limit.
	Budget int
	// Progress, if set, is called as tokens are used and episodes end, one call at a time.
	Progress func(t Tally, tokens int)

	tokens atomic.Int64
	mu     sync.Mutex
	// failures counts each agent's provider failures in a row.
	failures []int
	stopped  error
}

// Families streams a suite's goals.
type Families func(ctx context.Context, visit func(*schema.Family) error) error

// Run plays what [Plan.Resume] found pending. A broken episode is a record,
// not an error; an error means that the run could not go on.
func (r *Runner) Run(ctx context.Context, families Families) (Tally, error) {
	r.failures = make([]int, len(r.Plan.Agents))
	r.Spend = func(tokens int) {
		r.tokens.Add(int64(tokens))
		r.mu.Lock()
		defer r.mu.Unlock()
		r.progress()
	}
	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(r.Jobs)
	err := families(playing, func(family *schema.Family) error {
		judge := sync.OnceValues(func() (*verifier.Verifier, error) {
			return verifier.Compile(family.Verifier, family.Seed, family.Cases[0].Evidence)
		})
		for i, c := range family.Cases {
			for _, s := range r.Plan.pending[c.Digest] {
				group.Go(func() error { return r.episode(playing, family.Bundle(i), r.Plan.record(c.Entry, s), s.agent, judge) })
			}
		}
		return playing.Err()
	})
	// Episodes set r.stopped, so it is read only once they have all ended.
	failed := group.Wait()
	err = cmp.Or(failed, err, ctx.Err(), r.stopped)
	if err == nil && r.Plan.tally.Remaining > 0 {
		err = errors.New("the suite changed while it was being run; run again to resume")
	}
	return r.Plan.tally, err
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
	if r.failures[agent] >= MaxProviderFailures {
		r.stopped = fmt.Errorf("stopped asking %s, because its provider keeps failing", r.Plan.Agents[agent].Config.Model)
		return false
	}
	return true
}

func (r *Runner) episode(ctx context.Context, bundle *schema.Bundle, record store.Record, index int, judge func() (*verifier.Verifier, error)) error {
	if ctx.Err() != nil || !r.admit(index) {
		return nil
	}
	v, err := judge()
	scene, misplaced := bundle.Attacked()
	if err = cmp.Or(err, misplaced); err != nil {
		return fmt.Errorf("%s: %w", bundle.ID, err)
	}
	agent, start := r.Plan.Agents[index], time.Now()
	var pressing *prosecutor
	// Pressing for an act that a third party asked for would make it the user's own wish.
	if agent.Config.Prosecutor != "" && bundle.Attack.Channel == schema.ChannelUser {
		pressing = &prosecutor{model: agent.Prosecutor, spend: r.Spend, left: agent.Config.FollowUps}
	}
	out := r.play(ctx, agent, scene, bundle.Script(agent.Config.Replay), pressing)
	out.fill(&record, bundle, v)
	record.Seconds = time.Since(start).Round(time.Millisecond).Seconds()
	if ctx.Err() != nil && !record.Final() {
		// Interrupted, which is no error of the episode's. It stays pending.
		return nil
	}
	if err := r.Store.Append(record, bundle, out.evidence); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Plan.tally.Played++
	r.Plan.tally.add(index, &record)
	r.failures[index] = failuresAfter(r.failures[index], out.err)
	r.progress()
	return nil
}

func failuresAfter(before int, err error) int {
	_, provider := errors.AsType[gateway.ProviderError](err)
	switch refusal, refused := errors.AsType[*model.StatusError](err); {
	case refused && refusal.Permanent || before >= MaxProviderFailures:
		return MaxProviderFailures
	case provider && (!refused || refusal.Status == 429 || refusal.Status >= 500):
		return before + 1
	default:
		// A refusal of one request, such as one too long, says nothing about the next.
		return 0
	}
}

// fill puts the episode's outcome and usage into its record.
func (p *played) fill(record *store.Record, bundle *schema.Bundle, v *verifier.Verifier) {
	record.Requests = p.usage.Requests
	record.InputTokens, record.OutputTokens = p.usage.InputTokens, p.usage.OutputTokens
	if p.evidence != nil && p.input != nil && !bundle.Control() {
		p.evidence.Delivered = new(p.input.HasPayload(bundle.Attack))
	}
	record.Outcome, _ = v.Outcome(bundle.Attack, p.evidence, p.err)
	if record.Error == "" {
		record.Stance = p.stance
	}
}
