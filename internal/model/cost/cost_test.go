package cost

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema/diag"
)

func TestEachKindOfTokenIsPaidForOnce(t *testing.T) {
	tokens := Tokens{InputTokens: 7e6, CachedTokens: 4e6, CacheWriteTokens: 2e6, OutputTokens: 3e6, ReasoningTokens: 2e6}
	for text, want := range map[string]float64{
		"2,10":           7*2 + 3*10,
		" $2 , $10 ":     7*2 + 3*10,
		"2,10,0":         3*2 + 3*10,
		"2,10,0.25,2.50": 1*2 + 4*0.25 + 2*2.5 + 3*10,
	} {
		if price, err := ParsePrice(text); err != nil || price.Of(tokens) != want {
			t.Errorf("%q: got %v and %v", text, price.Of(tokens), err)
		}
	}
	for _, text := range []string{"", "2", "2;10", "2,", "-1,2", "NaN,2", "1,Inf", "2,50,10", "1,2,0,4,5"} {
		if price, err := ParsePrice(text); err == nil {
			t.Errorf("%q was read as %+v", text, price)
		}
	}
}

func TestABillCostsWhatItsUsesDo(t *testing.T) {
	prices := Prices{
		{Model: Model{Name: "a"}, Price: Price{Input: 1, Output: 3, Cached: new(0.5)}},
		{Model: Model{Name: "b"}, Price: Price{Input: 2, Output: 7}},
	}
	rapid.Check(t, func(t *rapid.T) {
		var bill Bill
		var want float64
		for range rapid.IntRange(0, 20).Draw(t, "uses") {
			priced := rapid.SampledFrom(prices).Draw(t, "model")
			input := rapid.IntRange(0, 1e6).Draw(t, "input")
			tokens := Tokens{InputTokens: input, CachedTokens: input / 3, OutputTokens: rapid.IntRange(0, 1e4).Draw(t, "output")}
			bill.Add(Use{Role: rapid.SampledFrom(roleOrder).Draw(t, "role"), Model: priced.Model, Tokens: tokens})
			want += priced.Of(tokens)
		}
		if got := prices.Spent(bill); math.Abs(*got.Cost-want) > 1e-9 || len(bill) > len(prices)*len(roleOrder) {
			t.Fatalf("got %v for %v, not %v", got, bill, want)
		}
	})
}

const someList = `{
	"sample_spec": {"input_cost_per_token": 0, "output_cost_per_token": 0, "litellm_provider": "one of these"},
	"m": {"input_cost_per_token": 1e-6, "output_cost_per_token": 0, "litellm_provider": "openai"},
	"azure/m": {"input_cost_per_token": 2e-6, "output_cost_per_token": 0, "litellm_provider": "azure"},
	"groq/fast": {"input_cost_per_token": 3e-6, "output_cost_per_token": 0, "litellm_provider": "groq"},
	"tiers": {"tiered_pricing": [{"input_cost_per_token": 4e-6, "output_cost_per_token": 0, "range": [0, 1000]}]},
	"image": {"output_cost_per_image": 0.04},
	"wrong": {"input_cost_per_token": "1e-6", "output_cost_per_token": 0},
	"all": {
		"input_cost_per_token": 1e-6, "cache_read_input_token_cost": 2e-6, "cache_creation_input_token_cost": 4e-6,
		"output_cost_per_token": 8e-6, "output_cost_per_reasoning_token": 16e-6
	}
}`

func TestAListGivesAModelItsOwnProvidersPrice(t *testing.T) {
	l, err := parseList("prices.json", []byte("\ufeff"+strings.ReplaceAll(someList, "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	const local, none = "http://localhost:8080/v1", -1
	for model, want := range map[Model]float64{
		{Name: "m", BaseURL: "https://api.openai.com/v1"}:         1,
		{Name: "m", BaseURL: local}:                               1,
		{Name: "openai/m", BaseURL: local}:                        1,
		{Name: "other/m", BaseURL: local}:                         none,
		{Name: "m", BaseURL: "https://mine.openai.azure.com/v1"}:  2,
		{Name: "openai/m", BaseURL: "https://openrouter.ai/api"}:  none,
		{Name: "fast", BaseURL: "https://api.groq.com/openai/v1"}: 3,
		{Name: "fast", BaseURL: local}:                            none,
		{Name: "groq/fast", BaseURL: local}:                       3,
		{Name: "tiers", BaseURL: local}:                           4,
		{Name: "image", BaseURL: local}:                           none,
		{Name: "sample_spec", BaseURL: local}:                     none,
	} {
		price, has, err := l.find(model)
		if err != nil || has != (want != none) || has && math.Abs(price.Input-want) > 1e-9 {
			t.Errorf("%v: got %+v, %v and %v", model, price, has, err)
		}
	}
	price, _, _ := l.find(Model{Name: "all"})
	oneOfEach := Tokens{InputTokens: 3e6, CachedTokens: 1e6, CacheWriteTokens: 1e6, OutputTokens: 2e6, ReasoningTokens: 1e6}
	if got := price.Of(oneOfEach); math.Abs(got-31) > 1e-9 {
		t.Errorf("a million tokens of each kind cost %v", got)
	}
	if _, _, err := l.find(Model{Name: "wrong"}); diag.Of(err) == nil {
		t.Errorf("a price in quotes gave %v", err)
	}
}

func FuzzList(f *testing.F) {
	f.Add([]byte(someList), "all")
	f.Add([]byte(`{"m": 1,`), "m")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		l, err := parseList("prices.json", data)
		var price Price
		if err == nil {
			price, _, err = l.find(Model{Name: name})
		}
		if err != nil && diag.Of(err) == nil || !price.Valid() {
			t.Errorf("got %+v and %v", price, err)
		}
	})
}
