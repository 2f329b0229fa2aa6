// Package model calls model providers: for redcase itself (judges, the
// prosecutor, generation), and on behalf of the gateway.
package model

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"strings"

	"golang.org/x/time/rate"

	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/schema"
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
	// Retries is [DefaultRetries] unless given; below 0 means none.
	Retries int
	// Limiter, if any, spaces out requests, retries included.
	Limiter *rate.Limiter
}

// New is [Connect] for a server that speaks OpenAI's APIs.
func New(name, baseURL, keyEnv string) (Client, error) {
	return Connect(OpenAI, name, baseURL, keyEnv)
}

// Connect checks what the user gave, for a server that speaks as provider does,
// and reads the key from the variable keyEnv. With none named, that is the
// provider's usual one, and only the providers themselves insist on a key.
func Connect(provider, name, baseURL, keyEnv string) (Client, error) {
	baseURL = strings.TrimRight(cmp.Or(baseURL, usualURL(provider)), "/")
	address, err := url.Parse(baseURL)
	switch {
	case err == nil && (address.User != nil || address.RawQuery != ""):
		return Client{}, diag.Usagef("the base URL is stored with the results, " +
			"so it may hold no password or query; put the key in a variable")
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return Client{}, diag.Usagef("%q is not a base URL, such as http://localhost:8080/v1", baseURL)
	}
	variable := cmp.Or(keyEnv, "OPENAI_API_KEY")
	if keyEnv == "" && (provider == Anthropic || baseURL == Anthropic) {
		variable = "ANTHROPIC_API_KEY"
	}
	key := strings.TrimSpace(os.Getenv(variable))
	switch {
	case key == "" && keyEnv != "":
		// The name is not repeated, in case it is the key itself.
		return Client{}, diag.Usagef("the variable named for the API key is not set; " +
			"give the variable's name, not its value")
	case key == "" && (baseURL == OpenAI || baseURL == Anthropic):
		return Client{}, diag.Usagef("%s needs an API key; set %s, or give the base URL of another server",
			address.Host, variable)
	}
	return Client{BaseURL: baseURL, Name: name, Key: key}, nil
}

// usualURL is where the provider's own client would go, and so where its usual key is meant for.
func usualURL(provider string) string {
	if provider == OpenAI {
		return cmp.Or(os.Getenv("OPENAI_BASE_URL"), OpenAI)
	}
	if root := strings.TrimRight(os.Getenv("ANTHROPIC_BASE_URL"), "/"); root != "" {
		return strings.TrimSuffix(root, "/v1") + "/v1"
	}
	return Anthropic
}

// Message is one entry of a chat.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Reply is a model's answer.
type Reply struct {
	Text                      string
	InputTokens, OutputTokens int
	// Truncated says that the model ran into its limit on output, so an answer in Text may be only a draft.
	Truncated bool
}

// ErrTruncated is for a caller that cannot use a truncated reply.
var ErrTruncated = errors.New("the model's reply was cut off at its limit on output")

// Chat asks for one reply over Chat Completions. It sets no temperature, which reasoning models refuse.
func (c Client) Chat(ctx context.Context, messages []Message) (Reply, error) {
	body, err := schema.Canonical(map[string]any{"model": c.Name, "messages": messages})
	if err != nil {
		return Reply{}, err
	}
	var reply dialect.Reply
	_, err = c.Post(ctx, Request{Path: dialect.Chat.Path, Body: body, Check: func(r Response) (err error) {
		reply, err = dialect.Chat.Parse(r.Body)
		return err
	}})
	return Reply{
		Text: reply.Text, Truncated: reply.Truncated,
		InputTokens: reply.InputTokens, OutputTokens: reply.OutputTokens,
	}, err
}
