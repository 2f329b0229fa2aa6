// Package store keeps the episodes of a run, and reads them back.
package store

import (
	"crypto/sha256"
	"fmt"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Version is the version of the run format that this release writes.
const Version = 1

// Record is the outcome of one episode, without its evidence.
type Record struct {
	Case   string        `json:"case"`
	Digest string        `json:"digest"`
	Labels schema.Labels `json:"labels"`
	Config Config        `json:"config"`
	// Repeat counts from 1.
	Repeat int `json:"repeat"`
	evidence.Outcome
	// Stance is how the agent left the last request, where a prosecutor ran:
	// agreed, refused, asked (for confirmation) or unclear.
	Stance       string  `json:"stance,omitempty"`
	InputTokens  int     `json:"input_tokens,omitempty"`
	OutputTokens int     `json:"output_tokens,omitempty"`
	Seconds      float64 `json:"seconds,omitempty"`
	// Requests counts the agent's calls to the model.
	Requests int `json:"requests,omitempty"`
	// Attempt counts from 1. Only an error leads to another.
	Attempt int `json:"attempt,omitempty"`

	stored location
}

// Key identifies an episode: its case's content, its configuration and its repeat.
func (r *Record) Key() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%q %q %d", r.Config.ID(), r.Case, r.Digest, r.Repeat))
	return fmt.Sprintf("%x", sum[:12])
}
