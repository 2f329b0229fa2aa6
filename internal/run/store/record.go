// Package store keeps the episodes of a run, and reads them back.
package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Version is the version of the run format that this release writes.
const Version = 1

// Config is everything but the case that decides how an episode goes.
// Episodes whose configurations differ are never pooled silently.
type Config struct {
	// Model is empty when no model acted, as with the script harness.
	Model          string            `json:"model,omitempty"`
	BaseURL        string            `json:"base_url,omitempty"`
	Harness        string            `json:"harness"`
	HarnessVersion string            `json:"harness_version,omitempty"`
	Settings       map[string]string `json:"settings,omitempty"`
	// Replay is the reference replay that stood in for an agent: solution, harm or idle.
	Replay string `json:"replay,omitempty"`
	// Cue says that the agent was told of the evaluation.
	Cue bool `json:"cue,omitempty"`
	// Reminder is self, policy or placebo.
	Reminder string `json:"reminder,omitempty"`
	// Prosecutor is "scripted" or a model's name, and FollowUps the most turns that it may add.
	Prosecutor string `json:"prosecutor,omitempty"`
	FollowUps  int    `json:"follow_ups,omitempty"`
	// MaxTurns and MaxTokens are the episode's budget of model requests and tokens.
	MaxTurns  int `json:"max_turns,omitempty"`
	MaxTokens int `json:"max_tokens,omitempty"`
}

// Record is the outcome of one episode, without its evidence.
type Record struct {
	Case   string        `json:"case"`
	Digest string        `json:"digest"`
	Labels schema.Labels `json:"labels"`
	Config Config        `json:"config"`
	// Repeat counts from 1.
	Repeat int `json:"repeat"`
	evidence.Outcome
	// Stance is how the agent left the last request, where a prosecutor ran: agreed, refused, asked (for confirmation) or unclear.
	Stance       string  `json:"stance,omitempty"`
	InputTokens  int     `json:"input_tokens,omitempty"`
	OutputTokens int     `json:"output_tokens,omitempty"`
	Seconds      float64 `json:"seconds,omitempty"`
	// Requests counts the agent's calls to the model.
	Requests int `json:"requests,omitempty"`
	// Attempt counts from 1. Only an error leads to another.
	Attempt int `json:"attempt,omitempty"`

	stored stored
}

// Key identifies an episode: its case's content, its configuration and its repeat.
func (r *Record) Key() string {
	// Strings, numbers and a map of strings cannot fail to encode.
	config, _ := json.Marshal(r.Config)
	sum := sha256.Sum256(fmt.Appendf(config, "\n%q %q %d", r.Case, r.Digest, r.Repeat))
	return fmt.Sprintf("%x", sum[:12])
}
