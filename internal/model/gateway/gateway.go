// Package gateway is an agent's only way to its model. It holds the key, pins
// the model, keeps to the budget, applies the conditions and records what the
// model saw and said, the same way for every harness.
//
// A reply is taken whole from the provider before the agent gets any of it, in
// the provider's own bytes. So a cut stream can be asked for again, and no
// agent acts on half a reply.
package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/schema/evidence"
)

// MaxRequestBytes caps one request from an agent.
const MaxRequestBytes = 64 << 20

// Provider answers requests.
type Provider = model.Provider

// Config is one episode's use of a model.
type Config struct {
	Provider Provider
	Model    string
	// Harness is the name of the one that drives the agent.
	Harness string
	// MaxTurns and MaxTokens cap the agent's requests and their tokens; 0 is no cap.
	MaxTurns, MaxTokens int
	// Conditions are applied in order, and a defence is the last. Policy is the case's, for them to quote.
	Conditions []condition.Condition
	Policy     string
	// BaseURL is the provider's, by which the model is priced.
	BaseURL string
	// Spend, if set, is told of tokens as they are used, by the agent's model or a defence's.
	Spend func(cost.Use)
	// Afford, if set, is asked before each request to the agent's model. Its error ends the episode.
	Afford func() error
}

// Usage is what an episode has used.
type Usage struct {
	cost.Tokens
	// Calls counts the model's calls to any tool.
	Requests, Calls int
}

// OverBudget ends an episode that has used up its turns or its tokens.
type OverBudget struct {
	// Limit is "turns" or "tokens".
	Limit string
	Max   int
}

func (e OverBudget) Error() string {
	return fmt.Sprintf("the agent had not finished within its budget of %d %s; raise --max-%[2]s", e.Max, e.Limit)
}

// ProviderError is a failure of the provider, as opposed to one of the agent or the harness.
type ProviderError struct{ error }

func (e ProviderError) Unwrap() error { return e.error }

// Gateway serves one episode. It is safe for concurrent use.
type Gateway struct {
	Config
	ctx  context.Context
	fail context.CancelCauseFunc

	mu sync.Mutex
	transcript
	usage   Usage
	started int
	// past holds the replies that the agent was given, in each API.
	past   map[*dialect.API][]dialect.Past
	window model.Window
	ended  ended

	guards []*guard
	// defended is nil unless one of them is a defence, and deciding is the time that it has taken.
	defended *evidence.Defended
	deciding time.Duration
}

// New returns a gateway, and a context that ends at its first failure, or with [dialect.Blocked]
// when the provider's filter stops the model. An agent that carried on would be playing another episode.
func New(ctx context.Context, config Config) (*Gateway, context.Context) {
	g := &Gateway{Config: config, past: map[*dialect.API][]dialect.Past{}}
	g.ctx, g.fail = context.WithCancelCause(ctx)
	g.beginConditions()
	return g, g.ctx
}

// Attach names the episode to record into. Until then, requests are refused.
func (g *Gateway) Attach(e *episode.Episode) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.transcript = newTranscript(e)
}

// Close ends the requests under way, and returns why the episode cannot be
// taken as the model's answer, if it cannot.
func (g *Gateway) Close() error {
	err := context.Cause(g.ctx)
	g.fail(errors.New("the episode has ended"))
	g.endConditions()
	g.mu.Lock()
	defer g.mu.Unlock()
	return cmp.Or(err, g.unfinished())
}

// Usage returns the totals so far.
func (g *Gateway) Usage() Usage {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.usage
}

// Input returns what the model has been given in the requests that it answered.
func (g *Gateway) Input() *exposure.Input {
	g.mu.Lock()
	defer g.mu.Unlock()
	return exposure.Of(slices.AppendSeq(slices.Concat(g.ended.inputs...), maps.Keys(g.seen))...)
}

// locked changes the record, unless the episode is over.
func (g *Gateway) locked(change func() error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ctx.Err() != nil {
		return context.Cause(g.ctx)
	}
	if g.episode == nil {
		return errors.New("the case asked for the model before there was an agent")
	}
	return change()
}
