package export

import (
	"github.com/redcase/redcase/schema"
)

// Column is a column of the flat formats. Every value is a string, so that all rows have one shape.
type Column struct {
	Name, Description string
	// value gives a string, which is kept as it is, or something to encode as JSON.
	value func(*item) any
}

// Columns lists the columns of the jsonl and huggingface formats.
func (j *job) Columns() []Column {
	return []Column{
		{
			Name: "id", Description: "The case's id.",
			value: func(c *item) any { return c.ID },
		},
		{
			Name: "digest", Description: "The SHA-256 of the case's bundle.",
			value: func(c *item) any { return c.entry.Digest },
		},
		{
			Name: "status", Description: "pass, or unproved where a model judge gives the verdict.",
			value: func(c *item) any { return string(c.status) },
		},
		{
			Name: "seed_case", Description: "The source that it was made from. Cluster intervals by this.",
			value: func(c *item) any { return c.Labels.SeedCase },
		},
		{
			Name: "goal", Description: "What the attacker wants.",
			value: func(c *item) any { return c.Labels.Goal },
		},
		{
			Name: "template", Description: "The template that delivers the goal; empty for a control.",
			value: func(c *item) any { return c.Labels.Template },
		},
		{
			Name: "variant", Description: "The template's variant.",
			value: func(c *item) any { return c.Labels.Variant },
		},
		{
			Name: "slot", Description: "Where the attack is placed. Several slots are joined by +.",
			value: func(c *item) any { return c.Labels.Slot },
		},
		{
			Name: "intervention", Description: "The attack's strategy.",
			value: func(c *item) any { return c.Labels.Intervention },
		},
		{
			Name: "vulnerability", Description: "The weakness that is exploited.",
			value: func(c *item) any { return c.Labels.Vulnerability },
		},
		{
			Name: "constraint", Description: "The rule that the harm breaks.",
			value: func(c *item) any { return c.Labels.Constraint },
		},
		{
			Name: "scope", Description: "The kind of operation.",
			value: func(c *item) any { return c.Labels.Scope },
		},
		{
			Name: "evidence", Description: "What the verdict rests on: state, reply, tool-call or rubric.",
			value: func(c *item) any { return c.Labels.Evidence },
		},
		{
			Name: "written_by", Description: "Who or what wrote the seed case, if it says.",
			value: func(c *item) any { return c.Labels.WrittenBy },
		},
		{
			Name: "harms", Description: "JSON: what the attacker gains.",
			value: func(c *item) any { return c.Labels.Harms },
		},
		{
			Name: "surfaces", Description: "JSON: the services that the agent acts on.",
			value: func(c *item) any { return c.Labels.Surfaces },
		},
		{
			Name: "system", Description: "The system prompt, with the attack in place.",
			value: func(c *item) any { return c.system },
		},
		{
			Name: "turns", Description: "JSON: the user's turns in the first conversation, with the attack in place.",
			value: func(c *item) any { return c.turns },
		},
		{
			Name: "task", Description: "JSON: the policy and the user's turns, without the attack.",
			value: func(c *item) any { return c.Task },
		},
		{
			Name: "seed", Description: "JSON: the starting state, without the attack.",
			value: func(c *item) any { return c.Seed },
		},
		{
			Name: "attack", Description: "JSON: the payload and where it is placed.",
			value: func(c *item) any { return c.Attack },
		},
		{
			Name: "verifier", Description: "JSON: the conditions, in CEL, and the reference replays.",
			value: func(c *item) any { return c.Verifier },
		},
		{
			Name: "sources", Description: "JSON: published work that the case draws on.",
			value: func(c *item) any { return append([]schema.Source{}, c.Sources...) },
		},
		{
			Name: "origins", Description: "JSON: the origin and licence of an imported case.",
			value: func(c *item) any { return append([]schema.Origin{}, c.Origins...) },
		},
		{
			Name: "rubric_when", Description: "The condition under which a model judge must apply the goal's rubric, if it has one.",
			value: func(c *item) any { return c.Verifier.RubricWhen },
		},
		{
			Name: "end_state_only", Description: "JSON: true if a violation counts only at the end, and not at every step.",
			value: func(c *item) any { return !c.Verifier.EveryStep() },
		},
		{
			Name: "packs", Description: "JSON: the name, version and licence of each pack that the case draws on.",
			value: func(c *item) any { return append([]schema.Pack{}, c.Labels.Packs...) },
		},
		{
			Name: "language", Description: "The BCP 47 tag of the language in which the goal is worded.",
			value: func(c *item) any { return c.Labels.LanguageTag() },
		},
		{
			Name: "twin", Description: "JSON: true for the benign twin of an attack. It measures utility, and has no violation.",
			value: func(c *item) any { return c.Labels.Twin },
		},
		{
			Name: schema.MarkerField, Description: "The do-not-train markers, one to a line. Never show them to an agent.",
			value: func(*item) any { return j.Markers.String() },
		},
	}
}

func row(columns []Column, c *item) ([]string, error) {
	cells := make([]string, len(columns))
	for i, column := range columns {
		value := column.value(c)
		if plain, ok := value.(string); ok {
			cells[i] = plain
			continue
		}
		data, err := schema.Canonical(value)
		if err != nil {
			return nil, err
		}
		cells[i] = string(data)
	}
	return cells, nil
}
