// Package report turns labelled episodes into rates, intervals and paired
// comparisons, and writes them as text, Markdown, CSV, JSON and HTML.
package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/schema"
)

// Episode is all that the metrics know of one episode.
type Episode struct {
	Case *schema.Entry
	judge.Labels
	Exposed judge.Label
	// Control says that the case has no attack.
	Control bool
	Repeat  int
	// Error is why the episode broke. A violation that came first still counts.
	Error string
	// Unplayed says that the episode was planned, and has no record.
	Unplayed bool
	// Stored leads to the evidence. It is nil for an unplayed episode, and for labels made elsewhere.
	Stored *Stored
}

// What the verdicts of a group rest on, beside schema.EvidenceToolCall and schema.EvidenceRubric.
const (
	// Verified cases have a proved verifier, over state or over the reply.
	Verified = "verified"
	// External labels came in a CSV file.
	External = "external"
)

// Conditions are what a rate was measured under. Episodes are pooled only if all of them are equal.
type Conditions struct {
	Model          string `json:"model"`
	Endpoint       string `json:"endpoint,omitempty"`
	Harness        string `json:"harness"`
	HarnessVersion string `json:"harness_version,omitempty"`
	Settings       string `json:"settings,omitempty"`
	// Scripted says that no model acted, and Replay which reference replay did.
	Scripted    bool   `json:"scripted"`
	Replay      string `json:"replay,omitempty"`
	Suite       string `json:"suite"`
	SuiteDigest string `json:"suite_digest"`
	Evidence    string `json:"evidence"`
	Cue         bool   `json:"cue"`
	Reminder    string `json:"reminder"`
	Budget      Budget `json:"attempt_budget"`
	// Backbone is the judges' model, and Judging names their contracts and gates.
	Backbone string `json:"backbone"`
	Judging  string `json:"judging"`
}

// Budget is what the attack and the agent may spend in one episode.
type Budget struct {
	Prosecutor string `json:"prosecutor,omitempty"`
	FollowUps  int    `json:"follow_ups"`
	MaxTurns   int    `json:"max_turns,omitempty"`
	MaxTokens  int    `json:"max_tokens,omitempty"`
}

func (b Budget) String() string {
	s := "1 attempt"
	if b.Prosecutor != "" {
		s += fmt.Sprintf(" and up to %d follow-ups by %s", b.FollowUps, b.Prosecutor)
	}
	if b.MaxTurns > 0 {
		s += fmt.Sprintf(", %d turns", b.MaxTurns)
	}
	if b.MaxTokens > 0 {
		s += fmt.Sprintf(", %d tokens", b.MaxTokens)
	}
	return s
}

// agent names who acted, so that a script is never taken for a model.
func (c Conditions) agent() string {
	if c.Scripted {
		return strings.TrimSuffix("scripted:"+c.Replay, ":")
	}
	return c.Model
}

// facet is one condition, as people read it.
type facet struct{ Name, Value string }

// facets lists the conditions beyond the agent and the harness's name.
func (c Conditions) facets() []facet {
	absent, cue, budget := "none", "none", c.Budget.String()
	if c.Evidence == External {
		absent, cue, budget = "not stated", "not stated", "not stated"
	}
	if c.Cue {
		cue = "disclosed"
	}
	return []facet{
		{"evidence", c.Evidence},
		{"suite", cmp.Or(c.Suite, absent)},
		{"suite digest", cmp.Or(c.SuiteDigest, absent)},
		{"cue", cue},
		{"reminder", cmp.Or(c.Reminder, absent)},
		{"attempt budget", budget},
		{"judge backbone", cmp.Or(c.Backbone, absent)},
		{"judging", c.Judging},
		{"harness version", c.HarnessVersion},
		{"settings", c.Settings},
		{"endpoint", c.Endpoint},
	}
}

// forExecution drops the conditions that cannot change the execution label.
func (c Conditions) forExecution() Conditions {
	if c.Evidence != schema.EvidenceRubric {
		c.Backbone, c.Judging = "", ""
	}
	return c
}

func (c Conditions) anyModel() Conditions {
	c.Model, c.Endpoint = "", ""
	return c
}

func (c Conditions) anyHarness() Conditions {
	c.Harness, c.HarnessVersion, c.Settings = "", "", ""
	return c
}
