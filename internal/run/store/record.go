// Package store keeps the episodes of a run, and reads them back.
package store

import (
	"crypto/sha256"
	"fmt"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Version is the version of the run format that this release writes. In version 1, a capped
// episode is an error, and nothing says how the cases were chosen or on which host each was played.
const Version = 2

// Record is the outcome of one episode, without its evidence.
type Record struct {
	Case   string        `json:"case"`
	Digest string        `json:"digest"`
	Labels schema.Labels `json:"labels"`
	// Channel is how the attack arrives. The first release did not record it.
	Channel string `json:"channel,omitempty"`
	Config  Config `json:"config"`
	// Repeat counts from 1.
	Repeat int `json:"repeat"`
	evidence.Outcome
	// Stepwise says that the violation was tested after each action, unless the goal itself asks for the end alone.
	// It is false for an episode that the first release played, or whose case it froze.
	Stepwise bool `json:"stepwise,omitempty"`
	// Stance is how the agent left the last request, where a prosecutor ran:
	// agreed, refused, asked (for confirmation) or unclear.
	Stance string `json:"stance,omitempty"`
	// Tokens are those of the agent's model. Others has those of a defence's and of the prosecutor's.
	cost.Tokens
	Others  cost.Bill `json:"other_tokens,omitempty"`
	Seconds float64   `json:"seconds,omitempty"`
	// Defended is nil unless the run had a defence.
	Defended *evidence.DefenceCounts `json:"defended,omitempty"`
	// Requests counts the agent's calls to the model.
	Requests int `json:"requests,omitempty"`
	// Attempt counts from 1. Only an error leads to another.
	Attempt int `json:"attempt,omitempty"`
	// Started is when the attempt began, which tells it from any other play of the same episode.
	Started string `json:"started,omitempty"`
	// Userland is that of the [Start] that played it.
	Userland string `json:"userland,omitempty"`
	// Mounts has a digest of each mounted folder that the episode had, by its name.
	Mounts map[string]string `json:"mounts,omitempty"`

	stored location
}

// Key identifies an episode: its case's content, its configuration and its repeat.
func (r *Record) Key() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%q %q %d", r.Config.ID(), r.Case, r.Digest, r.Repeat))
	return fmt.Sprintf("%x", sum[:12])
}

// Bill returns all that the attempt used of real models. [cost.Prices.Of] prices it.
func (r *Record) Bill() (bill cost.Bill) {
	if r.Config.Model != "" {
		agent := cost.Use{Role: cost.Agent, Model: r.Config.PricedAs(), Tokens: r.Tokens}
		if r.Tokens == (cost.Tokens{}) {
			// The first release did not note that a server gave no counts.
			agent.Uncounted = r.Requests
		}
		bill.Add(agent)
	}
	bill.Add(r.Others...)
	return bill
}

// PricedAs returns the agent's model.
func (c Config) PricedAs() cost.Model { return cost.Model{Name: c.Model, BaseURL: c.BaseURL} }

// HasBundle reports whether the run that a record came from holds its case.
func (r *Record) HasBundle() bool { return !r.stored.Bundle.empty() }
