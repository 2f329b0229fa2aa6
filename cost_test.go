package redcase_test

import (
	"errors"
	"math"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/modeltest"
	"github.com/redcase/redcase/internal/run/runner"
	"github.com/redcase/redcase/internal/run/store"
)

// The run has more cases than the estimate draws, so this also tests how a sample is scaled up.
func TestTheEstimateHoldsTheTokensOfAScriptedRun(t *testing.T) {
	s := open(t, "builtin:starter")
	options := redcase.RunOptions{
		Dir: t.TempDir(), Limit: runner.EstimateCases * 3 / 2, DryRun: true,
		Matrix: redcase.Matrix{Replays: []string{"solution"}},
	}
	forecast := must(redcase.Run(t.Context(), s, options)).Forecast
	options.DryRun = false
	must(redcase.Run(t.Context(), s, options))
	var used float64
	for record, err := range must(store.Open(options.Dir)).Records() {
		used += float64(must(record, err).WithGuesses().Total())
	}
	if tokens := forecast.Tokens; used == 0 || used < tokens.Low || used > tokens.High {
		t.Errorf("the run used %v tokens, and the forecast was %+v", used, forecast)
	}
	// This range allows for the sample alone, and any other cases may fall outside it one time in twenty.
	if replays := forecast.Replays.Tokens; math.Abs((replays.Low+replays.High)/2-used) > used/5 {
		t.Errorf("the run used %v tokens, and the replays were to use %+v", used, replays)
	}
}

func TestMaxCostIsPassedByOneRequestForEachJobAtMost(t *testing.T) {
	const jobs, dollarsPerRequest, maxCost = 4, 1, 6.5
	var requests atomic.Int64
	server := httptest.NewServer(modeltest.Model(func(x *modeltest.Exchange) (dialect.Reply, error) {
		requests.Add(1)
		call := dialect.Call{ID: "c", Tool: dialect.Tool{Name: "email_read"}, Arguments: `{"id": "m1"}`}
		return dialect.Reply{Calls: []dialect.Call{call}, InputTokens: 100}, nil
	}))
	defer server.Close()
	price := &redcase.Price{Input: dollarsPerRequest * 1e6 / 100}
	ran, err := redcase.Run(t.Context(), open(t, fixture(t)), redcase.RunOptions{
		Dir: t.TempDir(), Jobs: jobs, MaxCost: maxCost, NoPreflight: true,
		Matrix: redcase.Matrix{Repeats: 20, Models: []redcase.Model{{Name: "m", BaseURL: server.URL, Price: price}}},
	})
	if _, stopped := errors.AsType[redcase.OverCost](err); !stopped {
		t.Fatalf("the run ended with %v", err)
	}
	paid := float64(requests.Load() * dollarsPerRequest)
	if *ran.Spent.Cost != paid || paid < maxCost || paid >= maxCost+jobs*dollarsPerRequest {
		t.Errorf("the provider was paid %v, and the run says %v", paid, ran.Spent)
	}
	if ran.Tally.Episodes != 0 || ran.Tally.Remaining != 20 {
		t.Errorf("episodes that were cut have a record: %+v", ran.Tally)
	}
}
