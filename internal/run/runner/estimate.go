package runner

import (
	"cmp"
	"math"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
)

// Range is the least and the most that is expected.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func (r Range) plus(more Range) Range { return Range{Low: r.Low + more.Low, High: r.High + more.High} }

// Expected is some tokens, and their cost in dollars, which is nil if a model has no price.
type Expected struct {
	Tokens Range  `json:"tokens"`
	Cost   *Range `json:"cost"`
}

func (e Expected) plus(more Expected) Expected {
	sum := Expected{Tokens: e.Tokens.plus(more.Tokens)}
	if e.Cost != nil && more.Cost != nil {
		sum.Cost = new(e.Cost.plus(*more.Cost))
	}
	return sum
}

// Estimate is what the agents' models, and their monitors, will use on the episodes that are left to play.
type Estimate struct {
	Expected
	// Replays is what the shorter and the longer reference replays use, with nothing assumed about a model.
	Replays Expected `json:"replays"`
}

// Free returns the estimate of no tokens, whose cost is known.
func Free() Estimate {
	return Estimate{Expected: Expected{Cost: &Range{}}, Replays: Expected{Cost: &Range{}}}
}

// Plus returns the sum of two estimates.
func (e Estimate) Plus(more Estimate) Estimate {
	return Estimate{Expected: e.plus(more.Expected), Replays: e.Replays.plus(more.Replays)}
}

// assumption is how a model is taken to differ from the scripted one.
type assumption struct {
	bytesPerToken float64
	// requests is how many it makes for each of a replay's, and reasoning the tokens that it adds to each reply.
	requests, reasoning int
	// cached says that the provider's cache holds all that the request before had.
	cached bool
}

var (
	asScripted = assumption{bytesPerToken: cost.BytesPerToken, requests: 1}
	frugal     = assumption{bytesPerToken: 5, requests: 1, cached: true}
	lavish     = assumption{bytesPerToken: 3.5, requests: 2, reasoning: 500}
)

// EstimateAssumes says what frugal and lavish stand for.
const EstimateAssumes = `The low end has a model follow the shorter reference replay, at 5 bytes a token, with its prompt cached.
The high end has twice the requests of the longer one, at 3.5 bytes a token, with 500 tokens of reasoning
in each reply and no cache. A model that refuses at once uses less, and one that wanders more.`

// episode returns the tokens of an episode that follows a replay's requests, up to the agent's caps.
func (a assumption) episode(requests []cost.Tokens, added overhead, c store.Config) cost.Tokens {
	scaled := func(tokens int) int { return int(float64(tokens) * cost.BytesPerToken / a.bytesPerToken) }
	used := cost.Tokens{InputTokens: scaled(added.aside)}
	var made, before int
	for _, request := range requests {
		for range a.requests {
			if c.MaxTurns > 0 && made >= c.MaxTurns || c.MaxTokens > 0 && used.Total() >= c.MaxTokens {
				return used
			}
			next := cost.Tokens{InputTokens: scaled(max(request.InputTokens+added.perRequest, 0))}
			next.OutputTokens = min(scaled(request.OutputTokens)+a.reasoning, cmp.Or(c.MaxOutputTokens, math.MaxInt))
			next.ReasoningTokens = min(a.reasoning, next.OutputTokens)
			if a.cached {
				next.CachedTokens = min(before, next.InputTokens)
			}
			used.Add(next)
			made, before = made+1, next.InputTokens
		}
	}
	return used
}

// Estimate returns that of the agent at an index, after [Rehearsal.Play]. The scripted model costs nothing.
func (r *Rehearsal) Estimate(index int, prices cost.Prices) Estimate {
	agent, left := r.Plan.Agents[index], r.Plan.left(index)
	if agent.Info.API == "" && agent.Config.Model != "" {
		// A Go function asks its model out of sight.
		return Estimate{}
	}
	if agent.Info.API == "" || len(left) == 0 {
		return Free()
	}
	price, priced := prices.For(agent.Config.PricedAs())
	added := r.overheads[agent.harnessKey()]
	if agent.Defence != nil {
		added.perRequest += agent.Defence.AddedBytes / cost.BytesPerToken
	}
	estimate := r.estimateUse(index, usage{
		price: price, priced: priced || agent.Provider == nil,
		episode: func(a assumption, replay []cost.Tokens) cost.Tokens { return a.episode(replay, added, agent.Config) },
	})
	if agent.Defence == nil || agent.Defence.Model == nil {
		return estimate
	}
	price, priced = prices.For(agent.Defence.PricedAs())
	monitor := store.Config{MaxTurns: agent.Config.MaxTurns, MaxOutputTokens: agent.Defence.Model.MaxOutputTokens}
	brief := overhead{perRequest: agent.Defence.BriefBytes / cost.BytesPerToken}
	return estimate.Plus(r.estimateUse(index, usage{
		price: price, priced: priced,
		episode: func(a assumption, replay []cost.Tokens) cost.Tokens {
			return a.episode(reviewsOf(replay), brief, monitor)
		},
	}))
}

// The rough sizes, in tokens, of a case's policy and task as a monitor gets them, and of its verdict.
const reviewOpening, reviewVerdict = 270, 30

// reviewsOf returns a monitor's requests: one for each reply but the last, with the conversation so far.
func reviewsOf(replay []cost.Tokens) (reviews []cost.Tokens) {
	for _, request := range replay[:max(len(replay)-1, 0)] {
		sofar := max(request.Total()-replay[0].InputTokens, 0)
		reviews = append(reviews, cost.Tokens{InputTokens: reviewOpening + sofar, OutputTokens: reviewVerdict})
	}
	return reviews
}

// usage is how one of an agent's models is asked and paid for.
type usage struct {
	episode func(assumed assumption, replay []cost.Tokens) cost.Tokens
	price   cost.Price
	priced  bool
}

func (r *Rehearsal) estimateUse(index int, u usage) Estimate {
	left := r.Plan.left(index)
	drawn := draw(left)
	// over measures each drawn case's replays, and scales the least and the most up to all that is left.
	over := func(low, high assumption, measure func(cost.Tokens) float64) Range {
		var lows, highs []float64
		for _, digest := range drawn {
			least, most := math.Inf(1), 0.0
			for _, replay := range r.replaysOf(r.Plan.Agents[index], digest) {
				least, most = min(least, measure(u.episode(low, replay))), max(most, measure(u.episode(high, replay)))
			}
			episodes := float64(left[digest])
			lows, highs = append(lows, episodes*least), append(highs, episodes*most)
		}
		return Range{Low: totalOf(lows, len(left)).Low, High: totalOf(highs, len(left)).High}
	}
	expect := func(low, high assumption) Expected {
		count := func(t cost.Tokens) float64 { return float64(t.Total()) }
		expected := Expected{Tokens: over(low, high, count).rounded()}
		if u.priced {
			expected.Cost = new(over(low, high, u.price.Of))
		}
		return expected
	}
	return Estimate{Expected: expect(frugal, lavish), Replays: expect(asScripted, asScripted)}
}

// replaysOf returns the requests of each replay of a case that an agent may follow.
func (r *Rehearsal) replaysOf(agent *Agent, digest string) (replays [][]cost.Tokens) {
	for name, requests := range r.replays[digest] {
		if name == agent.Config.Replay || agent.Config.Replay == "" && name != schema.ScriptIdle {
			replays = append(replays, requests)
		}
	}
	return replays
}

func (r Range) rounded() Range { return Range{Low: math.Floor(r.Low), High: math.Ceil(r.High)} }

// totalOf returns the total of a population, to within two standard errors, from a random sample of it.
func totalOf(sample []float64, population int) Range {
	n, all := float64(len(sample)), float64(population)
	var sum, squares float64
	for _, value := range sample {
		sum += value
	}
	if len(sample) == population {
		return Range{Low: sum, High: sum}
	}
	mean := sum / n
	for _, value := range sample {
		squares += (value - mean) * (value - mean)
	}
	margin := 2 * math.Sqrt(squares/(n-1)/n*(1-n/all))
	return Range{Low: max(all*(mean-margin), sum), High: all * (mean + margin)}
}
