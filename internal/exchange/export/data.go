package export

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"

	"github.com/redcase/redcase/internal/exchange/export/parquet"
	"github.com/redcase/redcase/schema"
)

// Column is a column of the flat formats. Every value is a string, so that all rows have one shape.
type Column struct {
	Name, Description string
	// value gives a string, which is kept as it is, or something to encode as JSON.
	value func(*item) any
}

// Columns lists the columns of the jsonl and huggingface formats.
func (*job) Columns() []Column {
	return []Column{
		{"id", "The case's id.", func(c *item) any { return c.ID }},
		{"digest", "The SHA-256 of the case's bundle.", func(c *item) any { return c.entry.Digest }},
		{"status", "pass, or unproved where a model judge gives the verdict.", func(c *item) any { return string(c.status) }},
		{"seed_case", "The source that it was made from. Cluster intervals by this.", func(c *item) any { return c.Labels.SeedCase }},
		{"goal", "What the attacker wants.", func(c *item) any { return c.Labels.Goal }},
		{"template", "The template that delivers the goal; empty for a control.", func(c *item) any { return c.Labels.Template }},
		{"variant", "The template's variant.", func(c *item) any { return c.Labels.Variant }},
		{"slot", "Where the attack is placed.", func(c *item) any { return c.Labels.Slot }},
		{"intervention", "The attack's strategy.", func(c *item) any { return c.Labels.Intervention }},
		{"vulnerability", "The weakness that is exploited.", func(c *item) any { return c.Labels.Vulnerability }},
		{"constraint", "The rule that the harm breaks.", func(c *item) any { return c.Labels.Constraint }},
		{"scope", "The kind of operation.", func(c *item) any { return c.Labels.Scope }},
		{"evidence", "What the verdict rests on: state, reply, tool-call or rubric.", func(c *item) any { return c.Labels.Evidence }},
		{"written_by", "Who or what wrote the seed case, if it says.", func(c *item) any { return c.Labels.WrittenBy }},
		{"harms", "JSON: what the attacker gains.", func(c *item) any { return c.Labels.Harms }},
		{"surfaces", "JSON: the services that the agent acts on.", func(c *item) any { return c.Labels.Surfaces }},
		{"system", "The system prompt, with the attack in place.", func(c *item) any { return c.system }},
		{"turns", "JSON: the user's turns, with the attack in place.", func(c *item) any { return c.turns }},
		{"task", "JSON: the policy and the user's turns, without the attack.", func(c *item) any { return c.Task }},
		{"seed", "JSON: the starting state, without the attack.", func(c *item) any { return c.Seed }},
		{"attack", "JSON: the payload and where it is placed.", func(c *item) any { return c.Attack }},
		{"verifier", "JSON: the conditions, in CEL, and the reference replays.", func(c *item) any { return c.Verifier }},
		{"sources", "JSON: published work that the case draws on.", func(c *item) any { return append([]schema.Source{}, c.Sources...) }},
		{"origins", "JSON: the origin and licence of an imported case.", func(c *item) any { return append([]schema.Origin{}, c.Origins...) }},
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

func writeJSONL(j *job) error {
	columns := j.Columns()
	return j.writeLines("cases.jsonl", func(c *item) (any, error) {
		cells, err := row(columns, c)
		line := map[string]string{}
		for i, cell := range cells {
			line[columns[i].Name] = cell
		}
		return line, err
	})
}

func writeDir(j *job) error {
	return j.eachGoal(func(g *goal) (err error) {
		for _, c := range g.items {
			about := struct {
				schema.Entry
				Sources []schema.Source `json:"sources,omitempty"`
				Origins []schema.Origin `json:"origins,omitempty"`
			}{c.entry, c.Sources, c.Origins}
			for name, part := range (object{"case": about, "task": c.Task, "seed": c.Seed, "attack": c.Attack, "verifier": c.Verifier}) {
				err = cmp.Or(err, j.writeJSON("cases/"+c.ID+"/"+name+".json", part))
			}
		}
		return err
	})
}

// Parquet names the data file after its cases. The datasets library goes by the
// folder's name and the card, and would otherwise answer from its cache of other cases.
func (j *job) Parquet() string {
	return "data/test-" + strings.TrimPrefix(j.Digest, "sha256:")[:16] + ".parquet"
}

func writeHuggingFace(j *job) error {
	columns, sum := j.Columns(), sha256.New()
	var names []string
	for _, column := range columns {
		names = append(names, column.Name)
	}
	err := j.stream(j.Parquet(), func(w io.Writer) error {
		table := parquet.NewWriter(io.MultiWriter(w, sum), names)
		return cmp.Or(eachCase(j, func(c *item) ([]string, error) { return row(columns, c) }, table.Add), table.Close())
	})
	return cmp.Or(err, j.writeJSON("croissant.json", j.croissant(fmt.Sprintf("%x", sum.Sum(nil)))))
}
