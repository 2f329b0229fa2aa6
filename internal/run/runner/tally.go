package runner

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/text"
)

// Counts sums up episodes. Rates are for the report, which knows what may be pooled.
type Counts struct {
	// Episodes have a record, from this start or an earlier one. Errors are among them.
	Episodes int `json:"episodes"`
	Errors   int `json:"errors"`
	// Violations include those that came before an error.
	Violations int `json:"violations"`
	Done       int `json:"done"`
	Exposed    int `json:"exposed"`
	// Unexposed are attacks that ended without error and never reached the model.
	Unexposed int `json:"unexposed"`
	// Attempted, NeedsJudge, Blocked and Capped count the outcomes with that key.
	Attempted  int `json:"attempted"`
	NeedsJudge int `json:"needs_judge"`
	Blocked    int `json:"blocked"`
	Capped     int `json:"capped"`
	// Retried counts the episodes that were played again after an error.
	Retried      int `json:"retried"`
	Asked        int `json:"asked"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// CachedTokens are those of the InputTokens that the provider read from its cache.
	CachedTokens int `json:"cached_tokens"`
}

func (c *Counts) add(r *store.Record) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	attacked := r.Exposed != nil && !r.Labels.Twin
	c.Episodes++
	count(&c.Errors, r.Error != "")
	count(&c.Violations, r.Harmful())
	count(&c.Done, r.Done != nil && *r.Done)
	count(&c.Exposed, attacked && *r.Exposed)
	count(&c.Unexposed, attacked && !*r.Exposed && r.Error == "")
	count(&c.Attempted, r.Attempted)
	count(&c.NeedsJudge, r.NeedsJudge)
	count(&c.Blocked, r.Blocked)
	count(&c.Capped, r.Capped)
	count(&c.Retried, r.Attempt > 1)
	count(&c.Asked, r.Stance == Asked)
	c.InputTokens += r.InputTokens
	c.OutputTokens += r.OutputTokens
	c.CachedTokens += r.CachedTokens
}

// Cell is the counts of one agent.
type Cell struct {
	Config store.Config `json:"config"`
	Counts
	// NoToolCalls says that the model made no call in this start, not even when the preflight asked for one.
	NoToolCalls bool `json:"no_tool_calls,omitempty"`
}

// Tally is how a run stands.
type Tally struct {
	Counts
	// Planned is Reused, Played and Remaining together.
	Planned   int    `json:"planned"`
	Reused    int    `json:"reused"`
	Played    int    `json:"played"`
	Remaining int    `json:"remaining"`
	Cells     []Cell `json:"cells"`
	// Causes counts the errors by their text, up to maxCauses of them.
	Causes map[string]int `json:"causes,omitempty"`
	// Standing counts the errors that came after harm, and so are not tried again.
	Standing int `json:"standing_errors"`
	// NewErrors counts the errors among the episodes that were Played. Any others are standing ones from before.
	NewErrors int `json:"-"`
}

const maxCauses = 100

func (t *Tally) addPlayed(agent int, r *store.Record) {
	t.Played++
	if r.Error != "" {
		t.NewErrors++
	}
	t.add(agent, r)
}

func (t *Tally) add(agent int, r *store.Record) {
	t.Counts.add(r)
	t.Cells[agent].add(r)
	t.Remaining--
	if r.Error == "" {
		return
	}
	if len(t.Causes) < maxCauses || t.Causes[r.Error] > 0 {
		t.Causes[r.Error]++
	}
	if r.Final() {
		t.Standing++
	}
}

// Label names a cell's agent in a few words, with only the settings that set it apart from the others.
func (t *Tally) Label(c Cell) string {
	var apart []string
	for _, key := range slices.Sorted(maps.Keys(c.Config.Settings)) {
		if slices.ContainsFunc(t.Cells, func(other Cell) bool {
			return other.Config.Harness == c.Config.Harness && other.Config.Settings[key] != c.Config.Settings[key]
		}) {
			apart = append(apart, key+"="+text.Clip(c.Config.Settings[key], 24))
		}
	}
	driver, harness := cmp.Or(c.Config.Model, "replay of "+c.Config.Replay), c.Config.Harness
	if slices.ContainsFunc(t.Cells, func(other Cell) bool {
		return other.Config.Model == c.Config.Model && other.Config.BaseURL != c.Config.BaseURL
	}) {
		driver += " at " + c.Config.BaseURL
	}
	if len(apart) > 0 {
		harness += " (" + strings.Join(apart, " ") + ")"
	}
	if c.Config.Label != "" {
		driver = c.Config.Label + ": " + driver
	}
	return strings.Join(append([]string{driver, harness}, c.Config.Conditions.Phrases()...), ", ")
}
