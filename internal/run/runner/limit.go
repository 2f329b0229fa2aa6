package runner

import (
	"fmt"
	"sync"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/schema/diag"
)

// OverCost stops a run that has spent what it may.
type OverCost struct {
	Spent, Max float64
	// Unpriced, if set, is the cause: a defence of that name has reported tokens, and has no price.
	Unpriced string
}

func (e OverCost) Error() string {
	if e.Unpriced != "" {
		return "stopped, as " + needsPrice(e.Unpriced)
	}
	return fmt.Sprintf("stopped after %s, as --max-cost allows %s; raise it to resume",
		cost.Dollars(e.Spent), cost.Dollars(e.Max))
}

func needsPrice(name string) string {
	return fmt.Sprintf("--max-cost needs a price for the model %s; "+
		"give --price %[1]s=IN,OUT, or a file of --prices that has it", name)
}

// Limit keeps a run to an amount of dollars. It is safe for concurrent use, and a nil one allows anything.
type Limit struct {
	max    float64
	prices cost.Prices

	mu       sync.Mutex
	spent    float64
	unpriced string
}

// NewLimit returns a limit of which earlier starts have spent some. The judges' tokens are no part of it.
// Every model that has been or will be used needs a price.
func NewLimit(dollars float64, prices cost.Prices, earlier cost.Bill, models []cost.Use) (*Limit, error) {
	l := &Limit{max: dollars, prices: prices}
	for _, use := range earlier {
		if use.Role != cost.Judge {
			models = append(models, use)
			l.Spend(use)
		}
	}
	for _, use := range models {
		if _, has := prices.For(use.Model); !has {
			return nil, diag.UsageError(needsPrice(use.Name))
		}
	}
	return l, nil
}

// Spend counts tokens against the limit, by their length where the provider gave no count.
func (l *Limit) Spend(uses ...cost.Use) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, use := range uses {
		price, has := l.prices.For(use.Model)
		if !has && use.Tokens != (cost.Tokens{}) {
			l.unpriced = use.Name
		}
		l.spent += price.Of(use.WithGuesses())
	}
}

// Afford returns an [OverCost] once the limit is reached.
func (l *Limit) Afford() error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.spent < l.max && l.unpriced == "" {
		return nil
	}
	return OverCost{Spent: l.spent, Max: l.max, Unpriced: l.unpriced}
}

// Models returns each real model that the plan's agents ask, in its role and with no tokens.
func (p *Plan) Models() (models []cost.Use) {
	for _, agent := range p.Agents {
		models = append(models, agent.models()...)
	}
	return models
}

func (a *Agent) models() (models []cost.Use) {
	if a.Provider != nil {
		models = append(models, cost.Use{Role: cost.Agent, Model: a.Config.PricedAs()})
	}
	if a.Defence != nil && a.Defence.Model != nil {
		models = append(models, cost.Use{Role: cost.Defence, Model: a.Defence.PricedAs()})
	}
	if a.Prosecutor != nil {
		models = append(models, a.Prosecutor.Use(cost.Prosecutor, cost.Tokens{}))
	}
	return models
}

// Prices returns those that the matrix gives the plan's models.
func (p *Plan) Prices() (prices cost.Prices) {
	for _, agent := range p.Agents {
		prices = prices.Over(agent.prices)
	}
	return prices
}

// notePrice keeps the price that the matrix gives a model of the agent's, if it gives one.
func (a *Agent) notePrice(spec ModelSpec, model cost.Model) {
	if spec.Price != nil {
		a.prices = cost.Prices{{Model: model, Price: *spec.Price}}.Over(a.prices)
	}
}
