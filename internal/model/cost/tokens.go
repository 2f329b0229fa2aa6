// Package cost counts the tokens that models use, and turns them into dollars at the user's prices.
package cost

import (
	"cmp"
	"slices"
)

// BytesPerToken is a rough figure, for text that no provider has counted.
const BytesPerToken = 4

// Tokens counts what some requests to one model used.
type Tokens struct {
	InputTokens  int `json:"input_tokens,omitempty"`
	OutputTokens int `json:"output_tokens,omitempty"`
	// CachedTokens were read from the provider's cache, and CacheWriteTokens written to it. Both are among the InputTokens.
	CachedTokens     int `json:"cached_tokens,omitempty"`
	CacheWriteTokens int `json:"cache_write_tokens,omitempty"`
	// ReasoningTokens are among the OutputTokens.
	ReasoningTokens int `json:"reasoning_tokens,omitempty"`
	// Uncounted is how many replies came with no counts. GuessedInput and GuessedOutput are their tokens
	// by the length of request and reply, which serve to keep a limit and are never given as a cost.
	Uncounted     int `json:"uncounted_replies,omitempty"`
	GuessedInput  int `json:"guessed_input_tokens,omitempty"`
	GuessedOutput int `json:"guessed_output_tokens,omitempty"`
}

// Add counts more tokens in.
func (t *Tokens) Add(more Tokens) {
	t.InputTokens += more.InputTokens
	t.OutputTokens += more.OutputTokens
	t.CachedTokens += more.CachedTokens
	t.CacheWriteTokens += more.CacheWriteTokens
	t.ReasoningTokens += more.ReasoningTokens
	t.Uncounted += more.Uncounted
	t.GuessedInput += more.GuessedInput
	t.GuessedOutput += more.GuessedOutput
}

// WithGuesses returns the tokens as if the guesses had been counted.
func (t Tokens) WithGuesses() Tokens {
	t.InputTokens += t.GuessedInput
	t.OutputTokens += t.GuessedOutput
	t.Uncounted, t.GuessedInput, t.GuessedOutput = 0, 0, 0
	return t
}

// Total is the input and the output together.
func (t Tokens) Total() int { return t.InputTokens + t.OutputTokens }

// Role is what a model was asked for.
type Role string

// The roles.
const (
	Agent      Role = "agent"
	Defence    Role = "defence"
	Prosecutor Role = "prosecutor"
	Preflight  Role = "preflight"
	Judge      Role = "judge"
)

var roleOrder = []Role{Agent, Defence, Prosecutor, Preflight, Judge}

// Model is a model at a server, which is what has a price.
type Model struct {
	Name    string `json:"model"`
	BaseURL string `json:"base_url,omitempty"`
}

// Use is the tokens of one model in one role.
type Use struct {
	Role Role `json:"role"`
	Model
	Tokens
}

// Bill has one use for each role and model, in a fixed order.
type Bill []Use

// Add counts uses in.
func (b *Bill) Add(uses ...Use) {
	for _, use := range uses {
		if use.Tokens == (Tokens{}) {
			continue
		}
		if i, found := slices.BinarySearchFunc(*b, use, compareUses); found {
			(*b)[i].Add(use.Tokens)
		} else {
			*b = slices.Insert(*b, i, use)
		}
	}
}

func compareUses(a, b Use) int {
	return cmp.Or(
		cmp.Compare(slices.Index(roleOrder, a.Role), slices.Index(roleOrder, b.Role)),
		cmp.Compare(a.Name, b.Name),
		cmp.Compare(a.BaseURL, b.BaseURL),
	)
}

// Of returns the tokens of a role.
func (b Bill) Of(role Role) (tokens Tokens) {
	for _, use := range b {
		if use.Role == role {
			tokens.Add(use.Tokens)
		}
	}
	return tokens
}
