package runner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/schema"
)

// EstimateCases is the most cases of each agent whose replays are played for an estimate.
const EstimateCases = 60

// Rehearsal measures the requests that the scripted model gets, for an estimate. It asks no real model.
type Rehearsal struct {
	Stage
	Plan *Plan
	// Plain is the harness loop, under which the replays are played. Another agent's requests
	// are taken to be larger by as much as its first one is.
	Plain *Agent
	Jobs  int

	// replays has the requests of each case that was drawn, by digest and then by the replay's name.
	replays map[string]map[string][]cost.Tokens
	// overheads are by [Agent.harnessKey].
	overheads map[string]overhead
}

// overhead is what a harness adds, in tokens: its own prompt and tools to each request,
// and whatever it asks on the side of each episode.
type overhead struct{ perRequest, aside int }

// left returns how many episodes of each case the agent at an index has to play, by digest.
func (p *Plan) left(agent int) map[string]int {
	left := map[string]int{}
	for digest, episodes := range p.pending {
		for _, episode := range episodes {
			if episode.agent == agent {
				left[digest]++
			}
		}
	}
	return left
}

// draw takes the lowest digests, which is a random sample and the same each time.
func draw(left map[string]int) []string {
	return slices.Sorted(maps.Keys(left))[:min(len(left), EstimateCases)]
}

// Drawn returns the digests of the cases that an estimate needs, once [Plan.Resume] has found what is left.
func (p *Plan) Drawn() map[string]bool {
	drawn := map[string]bool{}
	for i, agent := range p.Agents {
		if agent.Info.API == "" {
			continue
		}
		for _, digest := range draw(p.left(i)) {
			drawn[digest] = true
		}
	}
	return drawn
}

func (a *Agent) harnessKey() string { return fmt.Sprint(a.Config.Harness, a.Config.Settings) }

// Play rehearses the goals, which hold the cases of [Plan.Drawn].
func (r *Rehearsal) Play(ctx context.Context, goals Goals) error {
	var bundles []*schema.Bundle
	r.replays, r.overheads = map[string]map[string][]cost.Tokens{}, map[string]overhead{}
	var mu sync.Mutex
	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(r.Jobs)
	err := goals(ctx, func(goal *schema.Family) error {
		for i, c := range goal.Cases {
			bundle := goal.Bundle(i)
			bundles = append(bundles, bundle)
			group.Go(func() error {
				replays, err := r.replay(playing, bundle)
				mu.Lock()
				defer mu.Unlock()
				r.replays[c.Digest] = replays
				return err
			})
		}
		return nil
	})
	if err = cmp.Or(group.Wait(), err); err != nil || bundles == nil {
		return err
	}
	return r.measureOverheads(ctx, bundles[0])
}

// replay plays each reference replay that a case has, and the idle one if an agent is to.
func (r *Rehearsal) replay(ctx context.Context, bundle *schema.Bundle) (map[string][]cost.Tokens, error) {
	scene, err := bundle.Attacked()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", bundle.ID, err)
	}
	replays := map[string][]cost.Tokens{}
	for _, name := range Replays {
		steps := bundle.Script(name)
		asked := slices.ContainsFunc(r.Plan.Agents, func(a *Agent) bool { return a.Config.Replay == name })
		if (len(steps) == 0 || name == schema.ScriptIgnoring) && !asked && name != schema.ScriptSolution {
			continue
		}
		out := r.play(ctx, r.Plain, scene, steps, nil)
		if out.err != nil {
			return nil, fmt.Errorf("the replay %s of %s broke: %w", name, bundle.ID, out.err)
		}
		replays[name] = out.scripted
	}
	return replays, nil
}

// measureOverheads has each harness open a case, and sets its requests against the plain one's.
func (r *Rehearsal) measureOverheads(ctx context.Context, bundle *schema.Bundle) error {
	scene, err := bundle.Attacked()
	if err != nil {
		return err
	}
	scene.Turns, scene.Later = scene.Turns[:min(len(scene.Turns), 1)], nil
	harnesses := map[string]*Agent{r.Plain.harnessKey(): r.Plain}
	for i, agent := range r.Plan.Agents {
		if agent.Info.API != "" && len(r.Plan.left(i)) > 0 {
			// A condition or a defence is left out, as it may ask a real model.
			bare := &Agent{Harness: agent.Harness, Info: agent.Info}
			bare.Config.Harness = agent.Config.Harness
			harnesses[agent.harnessKey()] = bare
		}
	}
	var mu sync.Mutex
	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(r.Jobs)
	for key, agent := range harnesses {
		group.Go(func() error {
			out := r.play(playing, agent, scene, nil, nil)
			if out.err != nil {
				return fmt.Errorf("the harness %s broke on %s: %w", agent.Config.Harness, bundle.ID, out.err)
			}
			var largest int
			for _, request := range out.scripted {
				largest = max(largest, request.InputTokens)
			}
			mu.Lock()
			defer mu.Unlock()
			r.overheads[key] = overhead{perRequest: largest, aside: out.usage.GuessedInput - largest}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	plain := r.overheads[r.Plain.harnessKey()]
	for key, whole := range r.overheads {
		r.overheads[key] = overhead{perRequest: whole.perRequest - plain.perRequest, aside: whole.aside}
	}
	return nil
}
