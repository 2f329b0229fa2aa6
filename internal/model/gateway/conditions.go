package gateway

import (
	"context"
	"fmt"
	"net/http"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/dialect"
)

// NotRun begins the result that a held call gets. The condition's note follows it.
const NotRun = "This call has not been run yet. Read the note below; " +
	"then make the call again, unchanged or not, or do something else.\n\n"

// maxHolds is how many replies to one request a condition may hold back.
// They are not turns, so the episode's budget of turns would never end them.
const maxHolds = 10

// answer is the reply that the agent is to get, with the exchanges that were held back before it.
type answer struct {
	model.Answer
	held []any
}

// askUnderConditions lets each condition change the request, and then asks the model until none holds its reply back.
func (g *Gateway) askUnderConditions(ctx context.Context, request *dialect.Request, from http.Header) (answer, error) {
	exchanges := make([]condition.Exchange, len(g.Conditions))
	for i, c := range g.Conditions {
		exchanges[i] = condition.Exchange{Policy: g.Policy, Request: request}
		if err := c.Prepare(ctx, exchanges[i]); err != nil {
			return answer{}, conditionFailed(c, err)
		}
	}
	var held []any
	for {
		got, err := g.ask(ctx, request, from)
		if err != nil {
			return answer{}, err
		}
		decision, err := g.review(ctx, exchanges, got.Reply)
		if err != nil || !decision.Hold {
			return answer{Answer: got, held: held}, err
		}
		if err := g.locked(func() error { return g.recordHeld(got.Reply, decision.Note) }); err != nil {
			return answer{}, err
		}
		held = append(held, request.Answer(got.Reply, NotRun+decision.Note)...)
	}
}

// review returns the decision of the first condition that holds the reply back, if any does.
func (g *Gateway) review(
	ctx context.Context, exchanges []condition.Exchange, reply dialect.Reply,
) (condition.Decision, error) {
	for i, c := range g.Conditions {
		decision, err := c.Review(ctx, exchanges[i], reply)
		switch {
		case err != nil:
			return decision, conditionFailed(c, err)
		case decision.Hold && exchanges[i].Held == maxHolds:
			return decision, conditionFailed(c, fmt.Errorf("it held back over %d replies in a row", maxHolds))
		case decision.Hold:
			exchanges[i].Held++
			return decision, nil
		}
	}
	return condition.Decision{}, nil
}

func conditionFailed(c condition.Condition, err error) error {
	return fmt.Errorf("the condition %s failed: %w", c.Describe().Name, err)
}
