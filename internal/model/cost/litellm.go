package cost

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// MaxListBytes caps a file of prices.
const MaxListBytes = 64 << 20

// sampleEntry documents the format, with prices of 0.
const sampleEntry = "sample_spec"

// providers has LiteLLM's name for the provider at each domain.
var providers = map[string]string{
	"openai.com":                        "openai",
	"anthropic.com":                     "anthropic",
	"openrouter.ai":                     "openrouter",
	"generativelanguage.googleapis.com": "gemini",
	"openai.azure.com":                  "azure",
	"services.ai.azure.com":             "azure_ai",
	"deepseek.com":                      "deepseek",
	"mistral.ai":                        "mistral",
	"groq.com":                          "groq",
	"x.ai":                              "xai",
	"together.xyz":                      "together_ai",
	"together.ai":                       "together_ai",
	"fireworks.ai":                      "fireworks_ai",
	"deepinfra.com":                     "deepinfra",
	"cerebras.ai":                       "cerebras",
	"moonshot.ai":                       "moonshot",
}

// list is a file like LiteLLM's model_prices_and_context_window.json, whose prices are for one token.
type list struct {
	path    string
	entries map[string]json.RawMessage
}

// readList returns an empty list for an empty path.
func readList(path string) (list, error) {
	if path == "" {
		return list{}, nil
	}
	data, err := safefile.Read(path, MaxListBytes)
	if err != nil {
		return list{}, err
	}
	return parseList(path, data)
}

func parseList(path string, data []byte) (list, error) {
	l := list{path: path}
	data, err := io.ReadAll(text.NewReader(bytes.NewReader(data)))
	if err == nil {
		err = json.Unmarshal(data, &l.entries)
	}
	if err == nil && l.entries != nil {
		delete(l.entries, sampleEntry)
		return l, nil
	}
	problem := diag.Faultf(path, "bad-prices", "this is not a JSON object of prices by model")
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		problem.Line = 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		problem.Text += ": " + syntax.Error()
	}
	problem.Hint = `write it as LiteLLM does: {"MODEL": {"input_cost_per_token": 2.5e-6, "output_cost_per_token": 1e-5}}`
	return l, problem
}

// find looks for a model under its provider's prefix, then under its name, then under that less its own prefix.
// At a provider that it knows, it takes no other provider's price.
func (l list) find(model Model) (price Price, has bool, err error) {
	provider := providerAt(model.BaseURL)
	prefix, rest, _ := strings.Cut(model.Name, "/")
	for _, key := range []string{provider + "/" + model.Name, model.Name, rest} {
		entry := gjson.ParseBytes(l.entries[key])
		seller := entry.Get("litellm_provider").Str
		elsewhere := provider != "" && seller != "" && seller != provider
		if !entry.Exists() || elsewhere || key == rest && seller != prefix {
			continue
		}
		return l.priceOf(key, entry)
	}
	return Price{}, false, nil
}

func providerAt(baseURL string) string {
	address, err := url.Parse(baseURL)
	if err != nil {
		return ""
	}
	for domain, provider := range providers {
		if strings.HasSuffix("."+strings.ToLower(address.Hostname()), "."+domain) {
			return provider
		}
	}
	return ""
}

func (l list) priceOf(key string, entry gjson.Result) (price Price, has bool, err error) {
	if !entry.IsObject() {
		return Price{}, false, diag.Faultf(l.path, "bad-prices", "the entry %q must be an object", key)
	}
	if firstTier := entry.Get("tiered_pricing.0"); firstTier.IsObject() && !entry.Get("input_cost_per_token").Exists() {
		entry = firstTier
	}
	figure := func(field string) *float64 {
		value := entry.Get(field)
		if value.Type == gjson.Null {
			return nil
		}
		if value.Type != gjson.Number || !isPrice(value.Num*million) {
			err = diag.Faultf(l.path, "bad-prices", "%s of %q must be a number from 0 to 1, the dollars for one token", field, key)
		}
		return new(value.Num * million)
	}
	input, output := figure("input_cost_per_token"), figure("output_cost_per_token")
	price.Cached = figure("cache_read_input_token_cost")
	price.CacheWrite = figure("cache_creation_input_token_cost")
	price.Reasoning = figure("output_cost_per_reasoning_token")
	if err != nil || input == nil || output == nil {
		return Price{}, false, err
	}
	price.Input, price.Output = *input, *output
	return price, true, nil
}
