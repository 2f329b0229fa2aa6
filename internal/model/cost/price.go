package cost

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const million = 1e6

// maxPrice, a dollar a token, is far above any real one.
const maxPrice = million

// Price is in dollars for a million tokens.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
	// Cached and CacheWrite are Input unless given, and Reasoning is Output.
	Cached     *float64 `json:"cached,omitempty"`
	CacheWrite *float64 `json:"cache_write,omitempty"`
	Reasoning  *float64 `json:"reasoning,omitempty"`
}

// ParsePrice reads IN,OUT, which may go on with the prices of reading the cache and of writing it.
func ParsePrice(text string) (Price, error) {
	wrong := fmt.Errorf("%q is not a price; give IN,OUT in dollars for a million tokens, such as 2.50,10", text)
	var figures []float64
	for field := range strings.SplitSeq(text, ",") {
		figure, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(field), "$"), 64)
		if err != nil || !isPrice(figure) {
			return Price{}, wrong
		}
		figures = append(figures, figure)
	}
	if len(figures) < 2 || len(figures) > 4 {
		return Price{}, wrong
	}
	price := Price{Input: figures[0], Output: figures[1]}
	if len(figures) > 2 {
		price.Cached = &figures[2]
	}
	if len(figures) > 3 {
		price.CacheWrite = &figures[3]
	}
	if price.cached() > price.Input {
		// This is what 2,50,10 would otherwise pass for.
		return Price{}, fmt.Errorf("in the price %q, cached input costs more than input; "+
			"give IN,OUT,CACHED, with a point for decimals", text)
	}
	return price, nil
}

func isPrice(figure float64) bool { return figure >= 0 && figure <= maxPrice }

// Valid reports whether every figure could be a price.
func (p Price) Valid() bool {
	figures := []float64{p.Input, p.Output, p.cached(), p.cacheWrite(), p.reasoning()}
	return !slices.ContainsFunc(figures, func(figure float64) bool { return !isPrice(figure) })
}

func (p Price) cached() float64     { return orElse(p.Cached, p.Input) }
func (p Price) cacheWrite() float64 { return orElse(p.CacheWrite, p.Input) }
func (p Price) reasoning() float64  { return orElse(p.Reasoning, p.Output) }

func orElse(given *float64, usual float64) float64 {
	if given == nil {
		return usual
	}
	return *given
}

// Of returns the dollars that the counted tokens cost.
func (p Price) Of(t Tokens) float64 {
	plainInput := t.InputTokens - t.CachedTokens - t.CacheWriteTokens
	plainOutput := t.OutputTokens - t.ReasoningTokens
	input := float64(plainInput)*p.Input + float64(t.CachedTokens)*p.cached() + float64(t.CacheWriteTokens)*p.cacheWrite()
	output := float64(plainOutput)*p.Output + float64(t.ReasoningTokens)*p.reasoning()
	return (input + output) / million
}

// Priced is a model with its price.
type Priced struct {
	Model
	Price
}

// Prices has those of some models. Of two for one model, the first counts.
type Prices []Priced

// For returns a model's price, if it has one.
func (p Prices) For(model Model) (Price, bool) {
	i := slices.IndexFunc(p, func(priced Priced) bool { return priced.Model == model })
	if i < 0 {
		return Price{}, false
	}
	return p[i].Price, true
}

// Over returns the prices, with those of under for any other models.
func (p Prices) Over(under Prices) (both Prices) {
	for _, priced := range slices.Concat(p, under) {
		if _, has := both.For(priced.Model); !has {
			both = append(both, priced)
		}
	}
	return both
}

// Of returns the dollars that a bill comes to. It is not known if a model has no price
// or left a reply uncounted, and the dollars are then those of the rest.
func (p Prices) Of(bill Bill) (dollars float64, known bool) {
	known = true
	for _, use := range bill {
		price, has := p.For(use.Model)
		dollars += price.Of(use.Tokens)
		known = known && has && use.Uncounted == 0
	}
	return dollars, known
}

// Dollars writes an amount in cents, or with two significant digits if that takes more places.
func Dollars(amount float64) string {
	const maxPlaces = 8
	places := 2
	for scaled := amount * 10; scaled > 0 && scaled < 1 && places < maxPlaces; scaled *= 10 {
		places++
	}
	return "$" + strconv.FormatFloat(amount, 'f', places, 64)
}

// UnmarshalYAML reads a price in a matrix file, as [ParsePrice] does.
func (p *Price) UnmarshalYAML(decode func(any) error) (err error) {
	var text string
	if err = decode(&text); err == nil {
		*p, err = ParsePrice(text)
	}
	return err
}
