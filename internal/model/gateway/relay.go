package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	api := dialect.At(r.URL.Path)
	switch {
	case r.Method == http.MethodGet && strings.HasSuffix(r.URL.Path, "/models"):
		pinned := map[string]any{"id": g.Model, "object": "model"}
		writeJSON(w, http.StatusOK, map[string]any{"object": "list", "data": []any{pinned}})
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
			g.stop(err)
		} else {
			g.mu.Lock()
			g.cutShort = errors.New("the agent gave up waiting for the model")
			g.mu.Unlock()
		}
		// The cause may name the provider's address, which is not the agent's to know.
		refuse(w, http.StatusBadRequest, "the model is not available")
	}
}

// stop ends the episode. One that is blocked or over budget is still judged, so a lost call is the greater fault.
func (g *Gateway) stop(cause error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	_, blocked := errors.AsType[dialect.Blocked](cause)
	if _, over := errors.AsType[OverBudget](cause); over || blocked {
		cause = cmp.Or(g.deliveries.err(), cause)
	}
	g.fail(cause)
}

func refuse(w http.ResponseWriter, status int, message string) {
	fault := map[string]any{"type": "invalid_request_error", "message": message}
	writeJSON(w, status, map[string]any{"type": "error", "error": fault})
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
	if inventsCap(g.Harness) {
		request.Remove(dialect.CapFields...)
	}
	// This comes first, since what was held back is the conditions' own work.
	if err := g.prepare(request); err != nil {
		return none, err
	}
	request.Restore(g.pastIn(api))
	got, err := g.askUnderConditions(ctx, request, r.Header)
	if err != nil {
		return none, err
	}
	return got.Response, g.locked(func() error {
		g.usage.Requests++
		g.past[api] = append(g.past[api], dialect.Past{Reply: got.Reply, Held: got.held})
		if err := g.window.Check(request, got.Answer); err != nil {
			return ProviderError{err}
		}
		return g.recordReply(ctx, request, got.Reply)
	})
}

func (g *Gateway) pastIn(api *dialect.API) []dialect.Past {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.past[api]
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
		err = fmt.Errorf("it asks for %s, which would reach beyond the sandbox or the record; "+
			"turn that off in the agent", request.Outside)
	}
	return request, err
}

func (g *Gateway) admit(ctx context.Context, request *dialect.Request) error {
	return g.locked(func() error {
		err := cmp.Or(g.checkAfresh(request), g.recordResults(ctx, request))
		return cmp.Or(g.takeTurn(), err)
	})
}

// takeTurn counts a turn, and returns an error if the budget does not have it. The gateway must be locked.
func (g *Gateway) takeTurn() error {
	g.started++
	switch {
	case g.MaxTurns > 0 && g.started > g.MaxTurns:
		return OverBudget{Limit: evidence.LimitTurns, Max: g.MaxTurns}
	case g.MaxTokens > 0 && g.usage.WithGuesses().Total() >= g.MaxTokens:
		return OverBudget{Limit: evidence.LimitTokens, Max: g.MaxTokens}
	default:
		return nil
	}
}

func (g *Gateway) ask(ctx context.Context, request *dialect.Request, from http.Header) (model.Answer, error) {
	if g.Afford != nil {
		if err := g.Afford(); err != nil {
			return model.Answer{}, err
		}
	}
	// Of the agent's headers, only those that choose a version of the format go on.
	header := http.Header{}
	if request.API == &dialect.Messages {
		for _, name := range []string{"Anthropic-Version", "Anthropic-Beta"} {
			header[name] = from.Values(name)
		}
	}
	got, err := model.Ask(ctx, g.Provider, request, header)
	g.count(got)
	_, blocked := errors.AsType[dialect.Blocked](err)
	if err != nil && !blocked {
		return got, ProviderError{err}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	// A payload that set off the filter has arrived as much as one that the model ignored.
	g.recordInput(request)
	if blocked {
		fates := slices.Repeat([]string{"blocked"}, len(got.Reply.Calls))
		return got, cmp.Or(g.recordWithheld(got.Reply, fates), err)
	}
	return got, nil
}

// count adds a request to the usage and the budgets.
func (g *Gateway) count(got model.Answer) {
	if g.Spend != nil {
		g.Spend(cost.Use{Role: cost.Agent, Model: cost.Model{Name: g.Model, BaseURL: g.BaseURL}, Tokens: got.Spent})
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.usage.Add(got.Spent)
	g.usage.Calls += len(got.Reply.Calls)
}
