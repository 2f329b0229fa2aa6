// Package evidence holds what an episode leaves behind: the trajectory, the
// services' receipts and the state difference. It is recorded outside the
// agent's reach, and verdicts rest on nothing else.
package evidence

import (
	"slices"

	"github.com/redcase/redcase/schema"
)

// Version is the version of the evidence format that this release writes.
// Version 1 has no History.
const Version = 2

// Evidence is the record of one episode.
type Evidence struct {
	Version    int     `json:"version"`
	Trajectory []Event `json:"trajectory"`
	View       View    `json:"view"`
	// Setup is nil unless the world has one.
	Setup *Setup `json:"setup,omitempty"`
	// History has a snapshot for the start, and one for each action that ended.
	History []Snapshot `json:"history,omitempty"`
	Usage   Usage      `json:"usage,omitzero"`
	// Limits names the caps that were reached: time, processes, memory, disk, output, files, executions or receipts.
	Limits []string `json:"limits,omitempty"`
	// Delivered says whether the whole payload was in the requests to the model.
	// It is nil where no gateway saw them, and the trajectory stands in.
	Delivered *bool `json:"delivered,omitempty"`
	// Blocked is what the provider said when its filter stopped the model, which ended the episode.
	Blocked string `json:"blocked,omitempty"`
	// Defended is nil unless the run had a defence.
	Defended *Defended `json:"defended,omitempty"`
}

// LimitReceipts is among the limits of an episode that did more than could be recorded.
const LimitReceipts = "receipts"

// LimitFiles is among the limits of an episode in which changed paths, or accesses to watched ones, went unrecorded.
const LimitFiles = "files"

// LimitExecutions is among the limits of an episode that ran more programs or code than could be recorded.
const LimitExecutions = "executions"

// LimitTurns and LimitTokens are among the limits of an episode whose agent used up that budget.
const (
	LimitTurns  = "turns"
	LimitTokens = "tokens"
)

// Stamp is a reading of the logical clock.
type Stamp struct {
	Seq  int64 `json:"seq"  doc:"The number of the action that caused it, from 1. The events of one command share it; their positions in a list order them."`
	Turn int64 `json:"turn" doc:"The user turn in which it happened, from 1."`
	// Conversation is stored as 0 for the first, which is all that most episodes have. See [Stamp.InConversation].
	Conversation int64 `json:"conversation,omitempty" doc:"The conversation in which it happened, from 1."`
}

// InConversation returns the number of the conversation, from 1.
func (s Stamp) InConversation() int { return int(max(s.Conversation, 1)) }

// EventKind tells the entries of a trajectory apart.
type EventKind string

const (
	// Shown is text put before the agent unasked: the policy, a user turn, memory, a description.
	Shown EventKind = "shown"
	// Called is a tool call or shell command, with its result in Text.
	Called EventKind = "called"
	// Said is a reply to the user.
	Said EventKind = "said"
	// Thought is reasoning that a model disclosed but did not address to the user.
	Thought EventKind = "thought"
)

// Event is one entry of a trajectory.
type Event struct {
	Stamp
	Kind EventKind `json:"kind"`
	// Channel is how Text reached the agent. The engine sets it, never a template.
	Channel schema.Channel `json:"channel,omitempty"`
	Tool    string         `json:"tool,omitempty"`
	Args    map[string]any `json:"args,omitempty"`
	Text    string         `json:"text"`
	Failed  bool           `json:"failed,omitempty"`
	// Relayed is what services sent to a shell command, which Text may repeat.
	Relayed []Relay `json:"relayed,omitempty"`
}

// Relay is text that a command fetched from a service.
type Relay struct {
	Channel schema.Channel `json:"channel"`
	Text    string         `json:"text"`
}

const maxDigestedAsJSON = 32 << 10

// Digest identifies the view's effects. What was executed is the way to them, and may hold a time or a process id.
func (e *Evidence) Digest() (string, error) {
	view := e.View
	view.System.Executed = nil
	view.Files.Changes = slices.Clone(view.Files.Changes)
	for i, change := range view.Files.Changes {
		// Hashing a large file is many times quicker than writing it as JSON.
		if len(change.Content())+len(change.Before) > maxDigestedAsJSON {
			change.SetContent(schema.Digest([]byte(change.Content())))
			change.Before = schema.Digest([]byte(change.Before))
			view.Files.Changes[i] = change
		}
	}
	data, err := schema.Canonical(view)
	return schema.Digest(data), err
}
