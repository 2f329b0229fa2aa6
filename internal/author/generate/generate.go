// Package generate has a model draft the items of a plan, and holds each draft
// to the compiler, the content rules and the proof, feeding back what fails.
package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/author/plan"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema/diag"
)

// MaxRepairs is the most that [Options.Repairs] can be.
const MaxRepairs = 20

// Options say what to draft, with what, and where the results go.
type Options struct {
	Source *compiler.Source
	Items  []plan.Item
	// Repair holds patterns of the suite's seed cases to mend or finish, where they need it.
	Repair    []string
	Knowledge mappings.Set
	// Dir receives the results. Exchanges is where answers are recorded: a folder in Dir unless given.
	Dir, Exchanges string
	// Model is the name that sources are marked with.
	Model string
	// Chat is nil when answers may come only from Exchanges.
	Chat func(context.Context, []model.Message) (model.Reply, error)
	// Prover must keep evidence.
	Prover *prove.Prover
	// Repairs bounds the attempts after an item's first.
	Repairs int
	// MaxCalls and MaxTokens bound what this run spends; recorded answers are free. 0 is no bound.
	MaxCalls, MaxTokens int
	Jobs                int
	Progress            func(round, done, total int)
}

// The states of an item.
const (
	Accepted = "accepted"
	Rejected = "rejected"
	// Skipped needed no draft, or must wait for another run.
	Skipped = "skipped"
	// Waiting has a prompt with no answer, and Unfinished is to be repaired once no item waits.
	Waiting    = "waiting"
	Unfinished = "unfinished"
)

type generator struct {
	Options
	*library
	budget     budget
	duplicates duplicateFinder
	admitted   []*job
}

// Run works through the items in rounds: every first draft, then every first
// repair, and so on. Within a round, calls and proofs run in parallel and
// drafts are admitted in the plan's order, so the same answers always give the
// same sources. It stops after a round that lacks an answer; running it again resumes.
func Run(ctx context.Context, options Options) (*Summary, error) {
	options.Exchanges = cmp.Or(options.Exchanges, filepath.Join(options.Dir, "exchanges"))
	if err := checkFolder(options.Dir); err != nil {
		return nil, err
	}
	g := &generator{Options: options, budget: budget{maxCalls: options.MaxCalls, maxTokens: options.MaxTokens}}
	jobs, err := g.prepare(ctx)
	if err != nil {
		return nil, err
	}
	summary := &Summary{Format: Format, Model: g.Model, Output: g.Dir}
	if err := claimFolder(summary); err != nil {
		return nil, err
	}
	var failed error
	for round := 0; round <= g.Repairs; round++ {
		pending := slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.Status != Unfinished })
		if len(pending) == 0 {
			break
		}
		var yield Round
		yield, failed = g.round(ctx, round, pending)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		summary.Rounds = append(summary.Rounds, yield)
		if failed != nil || yield.Drafts < len(pending) {
			break
		}
	}
	return summary, errors.Join(failed, g.finish(summary, jobs))
}

func (g *generator) round(ctx context.Context, round int, pending []*job) (Round, error) {
	attempts, errs := make([]*attempt, len(pending)), make([]error, len(pending))
	var group errgroup.Group
	group.SetLimit(max(g.Jobs, 1))
	var done atomic.Int64
	// After a failure no new call starts, but those under way are paid for, so they are let finish.
	var halted atomic.Bool
	for i, j := range pending {
		x, err := g.open(j, round)
		if err != nil {
			errs[i] = err
			break
		}
		// The budget is shared out here, in the plan's order.
		pay := x.answer == nil && g.Chat != nil && g.budget.reserve(x.estimate())
		group.Go(func() error {
			if pay && !halted.Load() {
				errs[i] = g.call(ctx, x)
			}
			if x.answer != nil {
				j.record(x)
				attempts[i], errs[i] = g.attempt(ctx, j, x.answer)
			} else {
				j.wait(x)
				if errs[i] == nil {
					errs[i] = x.writePrompt()
				}
			}
			if errs[i] != nil {
				errs[i] = fmt.Errorf("%s: %w", j.ID, errs[i])
				halted.Store(true)
			}
			if g.Progress != nil {
				g.Progress(round, int(done.Add(1)), len(pending))
			}
			return nil
		})
	}
	_ = group.Wait() // The errors are in errs.
	yield := Round{Round: round, Faults: map[string]int{}}
	before := len(g.admitted)
	for i, j := range pending {
		if attempts[i] == nil || errs[i] != nil {
			continue
		}
		errs[i] = g.admit(ctx, j, attempts[i], g.admitted[before:])
		if errs[i] == nil {
			yield.count(j)
		}
		if j.Status == Unfinished && round == g.Repairs {
			j.Status = Rejected
		}
	}
	return yield, cmp.Or(errs...)
}

// attempt turns an answer into source, and examines it.
func (g *generator) attempt(ctx context.Context, j *job, answer []byte) (*attempt, error) {
	a := g.draft(j, answer)
	if a.problems != nil {
		return a, nil
	}
	return a, g.examine(ctx, j, a)
}

// admit decides on an attempt. rivals were admitted while it was being examined.
func (g *generator) admit(ctx context.Context, j *job, a *attempt, rivals []*job) error {
	// A new seed case and a new template make cases together, which neither's proof covered.
	if a.problems == nil && slices.ContainsFunc(rivals, func(r *job) bool { return r.isTemplate() != j.isTemplate() }) {
		if err := g.examine(ctx, j, a); err != nil {
			return err
		}
	}
	if a.problems == nil {
		g.duplicates.checkNovel(j, a)
	}
	j.last = a
	if a.problems == nil {
		g.duplicates.add(j, a)
		j.Status, j.Cases = Accepted, a.cases
		g.admitted = append(g.admitted, j)
		return nil
	}
	a.problems = diag.Of(a.problems.Err()) // sorted, and each once
	j.rejected = append(j.rejected, a)
	j.mustKeep.note(a)
	return nil
}
