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
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/schema"
)

// MaxRequestBytes caps one request from an agent.
const MaxRequestBytes = 64 << 20

// Provider answers requests: a [model.Client], or a scripted model.
type Provider interface {
	Post(ctx context.Context, request model.Request) (model.Response, error)
}

// Config is one episode's use of a model.
type Config struct {
	Provider Provider
	Model    string
	// MaxTurns and MaxTokens cap the agent's requests and their tokens; 0 is no cap.
	MaxTurns, MaxTokens int
	// Conditions are applied in order. Policy is the case's, for them to quote.
	Conditions []condition.Condition
	Policy     string
	// Spend, if set, is told of tokens as they are used.
	Spend func(tokens int)
}

// Usage is what an episode has used.
type Usage struct {
	Requests, InputTokens, OutputTokens int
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
	// spent stands in for usage where a server reports none.
	spent int
}

// New returns a gateway, and a context that ends at its first failure. An
// agent that carried on from there would be playing another episode.
func New(ctx context.Context, config Config) (*Gateway, context.Context) {
	g := &Gateway{Config: config}
	g.ctx, g.fail = context.WithCancelCause(ctx)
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
	return exposure.Of(slices.Collect(maps.Keys(g.seen))...)
}

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	api := dialect.At(r.URL.Path)
	switch {
	case r.Method == http.MethodGet && strings.HasSuffix(r.URL.Path, "/models"):
		writeJSON(w, http.StatusOK, map[string]any{"object": "list", "data": []any{map[string]any{"id": g.Model, "object": "model"}}})
	case api == nil || r.Method != http.MethodPost:
		// Agents probe for what kind of server this is, which is no failure.
		refuse(w, http.StatusNotFound, "only POST /v1/chat/completions, /v1/responses and /v1/messages are served")
	default:
		response, err := g.relay(api, r)
		if err == nil {
			w.Header().Set("Content-Type", response.ContentType)
			_, _ = w.Write(response.Body)
			return
		}
		if r.Context().Err() == nil {
			g.fail(err)
		} else {
			g.mu.Lock()
			g.loose = errors.New("the agent gave up waiting for the model")
			g.mu.Unlock()
		}
		// The cause may name the provider's address, which is not the agent's to know.
		refuse(w, http.StatusBadRequest, "the model is not available")
	}
}

func refuse(w http.ResponseWriter, status int, message string) {
	writeJSON(w, status, map[string]any{"type": "error", "error": map[string]any{"type": "invalid_request_error", "message": message}})
}

func writeJSON(w http.ResponseWriter, status int, v any) {
	body, _ := schema.Canonical(v) // maps of strings always encode
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body)
}

func (g *Gateway) relay(api *dialect.API, r *http.Request) (none model.Response, _ error) {
	ctx, cancel := context.WithCancel(g.ctx)
	defer cancel()
	defer context.AfterFunc(r.Context(), cancel)()
	request, err := read(api, r)
	if err != nil {
		return none, fmt.Errorf("the gateway refused the agent's request: %w", err)
	}
	if err := g.admit(ctx, request); err != nil {
		return none, err
	}
	request.Set("model", g.Model)
	got, err := g.askUnderConditions(ctx, request, r.Header)
	if err != nil {
		return none, err
	}
	return got.response, g.locked(func() error {
		g.usage.Requests++
		return g.hear(ctx, request, got.reply)
	})
}

// locked changes the record, unless the episode is over.
func (g *Gateway) locked(change func() error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ctx.Err() != nil {
		return context.Cause(g.ctx)
	} else if g.episode == nil {
		return errors.New("the case asked for the model before there was an agent")
	}
	return change()
}

func read(api *dialect.API, r *http.Request) (*dialect.Request, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, MaxRequestBytes+1))
	if err != nil {
		return nil, err
	} else if len(body) > MaxRequestBytes {
		return nil, fmt.Errorf("it is over the limit of %d MB", MaxRequestBytes>>20)
	}
	request, err := api.Read(body)
	if err == nil && request.Outside != "" {
		err = fmt.Errorf("it asks for %s, which would reach beyond the sandbox or the record; turn that off in the agent", request.Outside)
	}
	return request, err
}

func (g *Gateway) admit(ctx context.Context, request *dialect.Request) error {
	return g.locked(func() error {
		g.started++
		switch err := g.settle(ctx, request); {
		case g.MaxTurns > 0 && g.started > g.MaxTurns:
			return OverBudget{"turns", g.MaxTurns}
		case g.MaxTokens > 0 && g.spent >= g.MaxTokens:
			return OverBudget{"tokens", g.MaxTokens}
		default:
			return err
		}
	})
}

// bytesPerToken is a rough figure, used only to keep a budget where a server reports no usage.
const bytesPerToken = 4

func (g *Gateway) ask(ctx context.Context, request *dialect.Request, from http.Header) (answer, error) {
	// Of the agent's headers, only those that choose a version of the format go on.
	header := http.Header{}
	if request.API == &dialect.Messages {
		header.Set("Anthropic-Version", cmp.Or(from.Get("Anthropic-Version"), "2023-06-01"))
		header["Anthropic-Beta"] = from.Values("Anthropic-Beta")
	}
	var reply dialect.Reply
	body := request.Body()
	response, err := g.Provider.Post(ctx, model.Request{Path: request.API.Path, Header: header, Body: body, Check: func(r model.Response) (err error) {
		reply, err = request.API.Parse(r.Body)
		return err
	}})
	if refusal, ok := errors.AsType[*model.StatusError](err); ok && (refusal.Status == http.StatusNotFound || refusal.Status == http.StatusMethodNotAllowed) {
		err = fmt.Errorf("%w. The agent speaks the %s API, and redcase does not translate: check that the server offers it, "+
			"that the base URL ends as the server expects (usually in /v1), and that it has the model %q", err, request.API.Title, g.Model)
	}
	if err != nil {
		return answer{}, ProviderError{err}
	}
	tokens := cmp.Or(reply.InputTokens+reply.OutputTokens, (len(body)+len(reply.Text)+len(reply.Thought))/bytesPerToken)
	if g.Spend != nil {
		g.Spend(tokens)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.usage.InputTokens += reply.InputTokens
	g.usage.OutputTokens += reply.OutputTokens
	g.spent += tokens
	g.see(request)
	return answer{response: response, reply: reply}, nil
}
