// Package model calls model providers: for redcase itself (judges, the
// prosecutor, generation), and on behalf of the gateway.
package model

import (
	"cmp"
	"net/url"
	"os"
	"strings"

	"golang.org/x/time/rate"

	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/schema/diag"
)

// The providers' own base URLs.
const (
	OpenAI    = "https://api.openai.com/v1"
	Anthropic = "https://api.anthropic.com/v1"
)

// Client is one model at one provider. It is safe for concurrent use.
type Client struct {
	// BaseURL is [OpenAI] unless given.
	BaseURL, Name, Key string
	// API is what [Client.Chat] and [Client.Probe] speak; Chat Completions unless given.
	API *dialect.API
	// MaxOutputTokens, if above 0, replaces any cap on output that a request has.
	MaxOutputTokens int
	// Retries is [DefaultRetries] unless given; below 0 means none.
	Retries int
	// Limiter, if any, spaces out requests, retries included.
	Limiter *rate.Limiter

	headers extraHeaders
	// refused is what the server has been found not to take.
	refused *refusedFields
}

// Spec is a model and how to reach it, as the user gave them.
type Spec struct {
	Name    string
	BaseURL string
	// API is a name from [dialect.APIs]. With none, the address decides.
	API string
	// KeyEnv is the variable that holds the key. With none, that is the
	// provider's usual one, and only the providers themselves insist on a key.
	KeyEnv string
	// Headers are added to each request. In a value, $NAME stands for that variable.
	Headers         map[string]string
	MaxOutputTokens int
}

// Address returns the base URL in force.
func (s Spec) Address() string {
	return strings.TrimRight(cmp.Or(s.BaseURL, usualURL(s.API)), "/")
}

// UsualAPI returns the API to speak at a base URL: the provider's own at OpenAI, whose newer
// models take no tools over Chat Completions, and at Anthropic; elsewhere, the one that all servers have.
func UsualAPI(baseURL string) *dialect.API {
	address, err := url.Parse(baseURL)
	if err != nil {
		return &dialect.Chat
	}
	switch host := "." + strings.ToLower(address.Hostname()); {
	case strings.HasSuffix(host, ".api.openai.com"):
		return &dialect.Responses
	case host == ".api.anthropic.com":
		return &dialect.Messages
	default:
		return &dialect.Chat
	}
}

// Connect checks what the user gave, and reads the key and the headers' variables. It sends nothing.
func Connect(spec Spec) (Client, error) {
	baseURL := spec.Address()
	address, err := url.Parse(baseURL)
	switch {
	case err == nil && (address.User != nil || address.RawQuery != ""):
		return Client{}, diag.Usagef("the base URL is stored with the results, " +
			"so it may hold no password or query; put the key in a variable")
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return Client{}, diag.Usagef("%q is not a base URL, such as http://localhost:8080/v1", baseURL)
	}
	if err := CheckAPI(spec.API); err != nil {
		return Client{}, err
	}
	client := Client{
		BaseURL: baseURL, Name: spec.Name, API: cmp.Or(dialect.Named(spec.API), UsualAPI(baseURL)),
		MaxOutputTokens: spec.MaxOutputTokens, refused: &refusedFields{},
	}
	if client.headers, err = readHeaders(spec.Headers); err != nil {
		return Client{}, err
	}
	variable := cmp.Or(spec.KeyEnv, "OPENAI_API_KEY")
	if spec.KeyEnv == "" && (client.API == &dialect.Messages || UsualAPI(baseURL) == &dialect.Messages) {
		variable = "ANTHROPIC_API_KEY"
	}
	client.Key = strings.TrimSpace(os.Getenv(variable))
	switch {
	case client.Key == "" && spec.KeyEnv != "":
		// The name is not repeated, in case it is the key itself.
		return Client{}, diag.Usagef("the variable named for the API key is not set; " +
			"give the variable's name, not its value")
	case client.Key == "" && (baseURL == OpenAI || baseURL == Anthropic):
		return Client{}, diag.Usagef("%s needs an API key; set %s, or give the base URL of another server",
			address.Host, variable)
	}
	return client, nil
}

// CheckAPI returns a usage error unless a name is empty or an API's.
func CheckAPI(name string) error {
	if name == "" {
		return nil
	}
	var names []string
	for _, api := range dialect.APIs {
		names = append(names, api.Name)
	}
	return diag.OneOf("API", name, names)
}

// usualURL is where the provider's own client would go, and so where its usual key is meant for.
func usualURL(api string) string {
	if api != dialect.Messages.Name {
		return cmp.Or(os.Getenv("OPENAI_BASE_URL"), OpenAI)
	}
	if root := strings.TrimRight(os.Getenv("ANTHROPIC_BASE_URL"), "/"); root != "" {
		return strings.TrimSuffix(root, "/v1") + "/v1"
	}
	return Anthropic
}
