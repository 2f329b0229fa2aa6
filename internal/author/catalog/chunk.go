package catalog

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/author/preview"
	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/internal/page"
	"github.com/redcase/redcase/schema"
)

// prepared is all that can be made of a goal without knowing the others.
type prepared struct {
	chunk page.Packed
	// world has the entries of its world, without any attack.
	world []json.RawMessage
	// goalText and caseTexts are for the search.
	goalText  string
	caseTexts []string
}

// chunk holds one goal. Its cases mostly share their parts, and refer to them by number.
type chunk struct {
	Checks [][2]string `json:"checks"`
	// Cue shows an attack's request to be wrong, or a twin's to be genuine.
	Cue   string            `json:"cue,omitempty"`
	Parts []json.RawMessage `json:"parts"`
	Cases map[string]detail `json:"cases"`

	// numbers finds a part by its content, and gates finds at once one that the goal's cases share.
	numbers map[string]int
	gates   map[*prove.GateResult]int
}

type detail struct {
	Digest  string          `json:"digest"`
	Sources []schema.Source `json:"sources,omitempty"`
	Request int             `json:"request"`
	Told    []int           `json:"told,omitempty"`
	// Attacked has the entries that the attack changes or makes.
	Attacked []int `json:"attacked,omitempty"`
	Gates    []int `json:"gates,omitempty"`
}

func prepare(_ context.Context, g Goal) (*prepared, error) {
	v := g.Goal.Verifier
	c := &chunk{
		Checks: preview.Checks(v), Cue: v.Cue,
		Cases: map[string]detail{}, numbers: map[string]int{}, gates: map[*prove.GateResult]int{},
	}
	ready := &prepared{}
	if err := ready.addShared(&g.Goal.Family, c); err != nil {
		return nil, err
	}
	for i := range g.Goal.Cases {
		text, err := c.addCase(g, i)
		if err != nil {
			return nil, err
		}
		ready.caseTexts = append(ready.caseTexts, text)
	}
	var err error
	ready.chunk, err = page.Pack(c)
	return ready, err
}

// addShared takes in what a goal's cases have in common: its scene with no attack, and its checks.
func (p *prepared) addShared(f *schema.Family, c *chunk) error {
	clean, err := preview.Of(&schema.Bundle{Task: f.Task, Seed: f.Seed, Verifier: f.Verifier})
	if err != nil {
		return err
	}
	entries, err := clean.Entries()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		p.world = append(p.world, encode(entry))
	}
	texts := []string{f.Verifier.Instruction}
	for _, check := range c.Checks {
		texts = append(texts, check[1])
	}
	for _, section := range clean.Told() {
		texts = append(texts, marks.Bracketed(section.Spans))
	}
	p.goalText = strings.Join(texts, "\n")
	return nil
}

// addCase adds the goal's i'th case, and returns the text that its attack placed.
func (c *chunk) addCase(g Goal, i int) (placed string, err error) {
	bundle := g.Goal.Bundle(i)
	scene, err := preview.Of(bundle)
	if err != nil {
		return "", err
	}
	attacked, err := scene.Attacked()
	if err != nil {
		return "", err
	}
	d := detail{Digest: g.Goal.Cases[i].Digest, Sources: bundle.Sources, Request: c.number(preview.Request(bundle))}
	var text strings.Builder
	for _, section := range scene.Told() {
		d.Told = append(d.Told, c.number(section))
		writePlaced(&text, section.Spans)
	}
	for _, entry := range attacked {
		d.Attacked = append(d.Attacked, c.number(entry))
		text.WriteString(entry.Key + "\n")
		for _, block := range entry.Blocks {
			writePlaced(&text, block.Head)
			writePlaced(&text, block.Body)
		}
	}
	for _, result := range g.Proof.Results(i) {
		if _, known := c.gates[result]; !known {
			c.gates[result] = c.number(gateOf(result))
		}
		d.Gates = append(d.Gates, c.gates[result])
	}
	c.Cases[bundle.ID] = d
	return text.String(), nil
}

// writePlaced writes each run of marked spans on a line.
func writePlaced(text *strings.Builder, spans []marks.Span) {
	for i, span := range spans {
		if span.Mark == "" {
			continue
		}
		text.WriteString(span.Text)
		if i+1 == len(spans) || spans[i+1].Mark == "" {
			text.WriteByte('\n')
		}
	}
}

func (c *chunk) number(part any) int {
	data := encode(part)
	number, known := c.numbers[string(data)]
	if !known {
		number = len(c.Parts)
		c.numbers[string(data)] = number
		c.Parts = append(c.Parts, data)
	}
	return number
}

func encode(part any) json.RawMessage {
	data, _ := schema.Canonical(part) // Parts are made of strings.
	return data
}
