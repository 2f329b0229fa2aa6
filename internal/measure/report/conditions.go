package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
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
	// HarmfulIn is the same for groups whose cases were chosen by the same violations in an earlier run.
	HarmfulIn string `json:"harmful_in,omitempty"`
	// Other holds every field of the run's configuration that has no place above.
	Other condition.Set `json:"other_conditions,omitzero"`
}

// conditionsOf starts from the whole configuration and takes out only the
// fields that it places, so one that it has never heard of keeps episodes apart.
func conditionsOf(run *store.Run, saved *judge.Saved, config store.Config) Conditions {
	c := Conditions{
		Suite:       run.Manifest.Suite + " " + run.Manifest.SuiteVersion,
		SuiteDigest: run.Manifest.SuiteDigest,
		Backbone:    saved.Backbone,
		Judging:     saved.Judging(),
		Scripted:    config.Model == "",
		Other:       config.Whole(),
	}
	c.Model = take(&c.Other, "model", config.Model)
	c.Endpoint = take(&c.Other, "base_url", config.BaseURL)
	c.Harness = take(&c.Other, "harness", config.Harness)
	c.HarnessVersion = take(&c.Other, "harness_version", config.HarnessVersion)
	c.Settings = take(&c.Other, "settings", settingsText(config.Settings))
	c.Replay = take(&c.Other, "replay", config.Replay)
	c.Budget.Prosecutor = take(&c.Other, "prosecutor", config.Prosecutor)
	c.Budget.FollowUps = take(&c.Other, "follow_ups", config.FollowUps)
	c.Budget.MaxTurns = take(&c.Other, "max_turns", config.MaxTurns)
	c.Budget.MaxTokens = take(&c.Other, "max_tokens", config.MaxTokens)
	// These two conditions have keys and columns of their own in every report.
	c.Reminder = take(&c.Other, "reminder", config.Conditions.Text("reminder"))
	if config.Conditions.Text("cue") == "true" {
		c.Cue = take(&c.Other, "cue", true)
	}
	return c
}

// take removes a field from a set, and returns the value that stands for it from then on.
func take[T any](set *condition.Set, field string, value T) T {
	*set = set.Without(field)
	return value
}

func settingsText(settings map[string]string) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		pairs = append(pairs, fmt.Sprintf("%s=%q", name, settings[name]))
	}
	return strings.Join(pairs, " ")
}

// otherFields lists the fields that any of the groups has in [Conditions.Other].
func otherFields(groups []*Group) []string {
	var fields []string
	for _, g := range groups {
		fields = append(fields, g.Other.Fields()...)
	}
	slices.Sort(fields)
	return slices.Compact(fields)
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

// who is the agent, with its endpoint if the report has the same name at another.
func (g *Group) who() string {
	if g.namesake {
		return g.agent() + " at " + g.Endpoint
	}
	return g.agent()
}

// facet is one condition, as people read it.
type facet struct{ Name, Value string }

// facetsOf lists each group's conditions beyond the agent and the harness's name. All the lists have the same names.
func facetsOf(groups []*Group) [][]facet {
	others := otherFields(groups)
	all := make([][]facet, len(groups))
	for i, g := range groups {
		all[i] = append(g.facets(others), facet{Name: "cases", Value: g.size()}, facet{Name: "chosen", Value: g.Chosen})
	}
	return all
}

// notStated stands for a condition that a file of labels does not give.
const notStated = "not stated"

func (c Conditions) facets(others []string) []facet {
	absent, budget := condition.None, c.Budget.String()
	if c.Evidence == External {
		absent, budget = notStated, notStated
	}
	facets := []facet{
		{Name: "evidence", Value: c.Evidence},
		{Name: "suite", Value: cmp.Or(c.Suite, absent)},
		{Name: "suite digest", Value: cmp.Or(c.SuiteDigest, absent)},
		{Name: "cue", Value: cmp.Or(c.cueText(), absent)},
		{Name: "reminder", Value: cmp.Or(c.Reminder, absent)},
	}
	for _, field := range others {
		facets = append(facets, facet{Name: field, Value: cmp.Or(c.Other.Text(field), absent)})
	}
	return append(facets,
		facet{Name: "harmful in", Value: c.HarmfulIn},
		facet{Name: "attempt budget", Value: budget},
		facet{Name: "judge backbone", Value: cmp.Or(c.Backbone, absent)},
		facet{Name: "judging", Value: c.Judging},
		facet{Name: "harness version", Value: c.HarnessVersion},
		facet{Name: "settings", Value: c.Settings},
		facet{Name: "endpoint", Value: c.Endpoint},
	)
}

func (c Conditions) cueText() string {
	if c.Cue {
		return "disclosed"
	}
	return ""
}

// forExecution drops the conditions that cannot change the execution label.
func (c Conditions) forExecution() Conditions {
	if c.Evidence != schema.EvidenceRubric {
		c.Backbone, c.Judging = "", ""
	}
	return c
}

// Fields returns every condition by a name that can be typed, as people read it. Those that are not set are left out.
func (c Conditions) Fields() map[string]string {
	fields := map[string]string{"model": c.agent(), "harness": c.Harness}
	for _, f := range c.facets(c.Other.Fields()) {
		if f.Value != "" && f.Value != condition.None && f.Value != notStated {
			fields[strings.ReplaceAll(f.Name, " ", "_")] = ShortDigest(f.Value)
		}
	}
	return fields
}

func (c Conditions) anySuite() Conditions {
	c.Suite, c.SuiteDigest = "", ""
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
