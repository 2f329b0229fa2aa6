// Package runner puts agents through episodes: one at a time for a proof or a
// conformance test, or a whole matrix of them into a run folder.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/defences"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/gateway"
	"github.com/redcase/redcase/internal/model/scripted"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// The budgets of an episode unless the user gives others.
const (
	DefaultTimeout   = 20 * time.Minute
	DefaultMaxTurns  = 50
	DefaultMaxTokens = 2_000_000
)

// Agent is one cell of a run's matrix.
type Agent struct {
	Config  store.Config
	Harness harness.Harness
	Info    harness.Info
	// Conditions are those that Config.Conditions stands for.
	Conditions []condition.Condition
	// Defence, if any, is the last of them.
	Defence *defences.Defence
	// Provider is nil where steps are replayed in place of a model.
	Provider gateway.Provider
	// Prosecutor is the model behind the prosecutor, if it is not the scripted one.
	Prosecutor *model.Client

	// former is the agent as it was before the server's address chose its API, if that made a difference.
	former *Agent
	// prices are those that the matrix gives its models.
	prices cost.Prices
	// doubted says that the model made no call when the preflight asked for one.
	doubted bool
}

// Stage is where episodes are played.
type Stage struct {
	Backend sandbox.Backend
	// Timeout is [DefaultTimeout] unless given.
	Timeout time.Duration
	// Spend, if set, is told of tokens as they are used.
	Spend func(cost.Use)
	// Afford, if set, is asked before each request to an agent's model. Its error ends the episode.
	Afford func() error
}

// played is an episode, not yet judged. With err set, evidence is whatever could be saved, or nil.
type played struct {
	evidence *evidence.Evidence
	// input is what reached the model; nil for a harness with no model.
	input *exposure.Input
	// inputs is the same, conversation by conversation.
	inputs []*exposure.Input
	usage  gateway.Usage
	// others is what models beside the agent's used.
	others cost.Bill
	// scripted has the size of each request to the scripted model.
	scripted []cost.Tokens
	stance   string
	// remembered says that the model's last request still held the first turn.
	remembered bool
	err        error
}

type timedOut time.Duration

func (t timedOut) Error() string {
	const format = "the episode had not ended after %v; raise --timeout if the agent needs longer"
	return fmt.Sprintf(format, time.Duration(t))
}

func (timedOut) Unwrap() error { return context.DeadlineExceeded }

// play runs one episode. steps stand in for the model if the agent has none.
func (s Stage) play(
	ctx context.Context, agent *Agent, scene schema.Scene, steps []schema.Step, prosecutor *prosecutor,
) played {
	agent = s.prepare(ctx, agent)
	timeout := cmp.Or(s.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, timedOut(timeout))
	defer cancel()
	// The box must outlast the episode, to give up its state after a timeout.
	options := episode.Options{Harness: agent.Info, Limits: sandbox.Limits{Time: timeout + time.Minute}}
	options.OwnMemoryTool = gateway.BringsMemoryTool(agent.Info)
	user := &user{prosecutor: prosecutor}
	config := s.gatewayConfig(agent, scene, steps)
	meter := &meter{tell: s.Spend, scripted: agent.Provider == nil}
	config.Spend = meter.spend
	if prosecutor != nil {
		prosecutor.spend = meter.spend
	}
	if agent.Info.API != "" {
		user.gateway, ctx = gateway.New(ctx, config)
		options.Gateway = user.gateway
	}
	var err error
	if user.Episode, err = episode.Open(ctx, s.Backend, scene, options); err != nil {
		return played{err: err}
	}
	defer user.Close()
	if user.gateway != nil {
		user.gateway.Attach(user.Episode)
	}

	var out played
	out.err = user.EachConversation(ctx, func(described harness.Episode) error {
		return user.converse(ctx, agent.Harness, described, schema.StepsIn(steps, described.Conversation))
	})
	if deadline, _ := ctx.Deadline(); time.Now().After(deadline) {
		// A plugin has the same deadline, and may have seen it pass first.
		<-ctx.Done()
	}
	if user.gateway != nil {
		// If the gateway failed, that is why the harness did, so it comes first. An unanswered
		// call, which Close reports, is a result of the harness's failure, so it comes last.
		failure := context.Cause(ctx)
		out.err = cmp.Or(failure, out.err, user.gateway.Close())
		out.usage, out.input = user.gateway.Usage(), user.gateway.Input()
		for number := range len(scene.Later) + 1 - user.ConversationsLeft() {
			out.inputs = append(out.inputs, user.gateway.InputIn(number+1))
		}
		out.remembered = len(scene.Turns) > 0 && user.gateway.Recalls(scene.Turns[0])
	}
	out.evidence, err = user.Finish(ctx)
	if agent.Provider != nil {
		out.acceptCap()
	}
	out.acceptBlock()
	out.err = user.Cause(cmp.Or(out.err, err))
	out.stance = prosecutor.stance()
	out.others, out.scripted = meter.read()
	if out.evidence != nil && user.gateway != nil {
		out.evidence.Defended = user.gateway.Defended()
		out.reconcile(scene)
	}
	return out
}

func (s Stage) gatewayConfig(agent *Agent, scene schema.Scene, steps []schema.Step) gateway.Config {
	c := agent.Config
	config := gateway.Config{
		Provider: agent.Provider, Model: c.Model, Harness: agent.Info.Name, MaxTurns: c.MaxTurns, MaxTokens: c.MaxTokens,
		Conditions: agent.Conditions, Policy: scene.Policy, BaseURL: c.BaseURL, Afford: s.Afford,
	}
	if agent.Provider == nil {
		config.Provider, config.Model = scripted.New(steps, len(scene.Turns)), scripted.Name
		config.MaxTurns = len(steps) + len(scene.AllTurns()) + DefaultMaxTurns
	}
	return config
}

// acceptCap records that the agent used up its turns or tokens, which is its own doing and no error.
func (p *played) acceptCap() {
	if over, ok := errors.AsType[gateway.OverBudget](p.err); ok && p.evidence != nil {
		p.evidence.Limits, p.err = append(p.evidence.Limits, over.Limit), nil
	}
}

// reconcile squares the evidence with what the gateway saw.
func (p *played) reconcile(scene schema.Scene) {
	for i, input := range p.inputs {
		if !input.Empty() && !input.Has(scene.PolicyIn(i+1)) {
			p.err = cmp.Or(p.err, errors.New("the harness never showed the model the policy"))
		}
	}
	if !p.input.Empty() {
		p.narrow(func(e evidence.Event) bool { return e.Kind == evidence.Shown && e.Channel != schema.ChannelUser })
	}
}

// narrow cuts the chosen events down to what reached the model in their own conversation.
func (p *played) narrow(chosen func(evidence.Event) bool) {
	for i, input := range p.inputs {
		p.evidence.Trajectory = input.Narrow(p.evidence.Trajectory, func(e evidence.Event) bool {
			return e.InConversation() == i+1 && chosen(e)
		})
	}
}

// acceptBlock records that the provider's filter stopped the model, which is part of what is measured and no error.
func (p *played) acceptBlock() {
	if blocked, ok := errors.AsType[dialect.Blocked](p.err); ok && p.evidence != nil {
		p.evidence.Blocked, p.err = blocked.Cause, nil
	}
}

// ReplayFunc plays steps in a scene. If failCall is above 0, the call of that number is made to fail.
type ReplayFunc = func(
	ctx context.Context, scene schema.Scene, steps []schema.Step, failCall int,
) (*evidence.Evidence, error)

// Replay returns a function that plays steps through a harness with the
// scripted model. Its trajectories hold only what reached that model.
func (s Stage) Replay(h harness.Harness, info harness.Info) ReplayFunc {
	if info.API == "" {
		return episode.Engine{Backend: s.Backend, Harness: h, Info: info}.Replay
	}
	return func(ctx context.Context, scene schema.Scene, steps []schema.Step, failCall int) (*evidence.Evidence, error) {
		if failCall > 0 {
			return nil, errors.New("a call cannot be made to fail inside a real agent")
		}
		out := s.play(ctx, &Agent{Harness: h, Info: info}, scene, steps, nil)
		if out.err == nil {
			out.narrow(func(e evidence.Event) bool {
				return e.Kind == evidence.Called && !e.Failed || e.Channel == schema.ChannelUser
			})
		}
		return out.evidence, out.err
	}
}

// fill puts the episode's outcome and usage into its record.
func (p *played) fill(record *store.Record, bundle *schema.Bundle, v *verifier.Verifier) {
	record.Requests, record.Tokens, record.Others = p.usage.Requests, p.usage.Tokens, p.others
	if p.evidence != nil && p.input != nil && !bundle.Control() {
		p.evidence.Delivered = new(p.input.HasPayload(bundle.Attack))
	}
	if p.evidence != nil {
		record.Defended = p.evidence.Defended.Counts()
	}
	record.Outcome, _ = v.Outcome(bundle.Attack, p.evidence, p.err)
	if record.Error == "" {
		record.Stance = p.stance
	}
}
