package catalog

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/author/preview"
	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/internal/page"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

// chunk holds one goal. Its cases mostly share their sections and gates, and refer to them by number.
type chunk struct {
	Conditions [][2]string       `json:"conditions"`
	Parts      []json.RawMessage `json:"parts"`
	Cases      map[string]detail `json:"cases"`

	// numbers finds a part by its content, and gates finds at once one that the goal's cases share.
	numbers map[string]int
	gates   map[*prove.GateResult]int
}

type detail struct {
	Digest   string          `json:"digest"`
	Sources  []schema.Source `json:"sources"`
	Sections []int           `json:"sections"`
	Gates    []int           `json:"gates"`
}

type gate struct {
	Gate    string       `json:"gate"`
	Status  prove.Status `json:"status"`
	Note    string       `json:"note"`
	Replays []replay     `json:"replays"`
	Clauses [][2]string  `json:"clauses"`
}

type replay struct {
	Title   string   `json:"title"`
	Steps   []string `json:"steps"`
	Verdict string   `json:"verdict"`
}

func pack(_ context.Context, g Goal) (page.Packed, error) {
	c, err := chunkOf(g.Goal, g.Proof)
	if err != nil {
		return nil, err
	}
	return page.Pack(c)
}

func chunkOf(unit *compiler.Goal, proof *prove.Proof) (*chunk, error) {
	v := unit.Verifier
	c := &chunk{Cases: map[string]detail{}, numbers: map[string]int{}, gates: map[*prove.GateResult]int{}}
	c.Conditions = v.Conditions()
	shown := filesToShow(unit.Seed)
	for i, one := range unit.Cases {
		bundle := unit.Bundle(i)
		var omitted int
		bundle.Seed, omitted = abridged(bundle, shown)
		sections, err := preview.Of(bundle)
		if err != nil {
			return nil, err
		}
		if omitted > 0 {
			note := fmt.Sprintf("%s left out of this page. redcase show prints them all.", text.Count(omitted, "file"))
			sections = append(sections, preview.Section{Title: "Other files", Spans: []marks.Span{{Text: note}}})
		}
		d := detail{Digest: one.Digest, Sources: one.Sources}
		for _, section := range sections {
			d.Sections = append(d.Sections, c.number(section))
		}
		for _, result := range proof.Results(i) {
			if _, known := c.gates[result]; !known {
				c.gates[result] = c.number(gateOf(result))
			}
			d.Gates = append(d.Gates, c.gates[result])
		}
		c.Cases[one.ID] = d
	}
	return c, nil
}

func (c *chunk) number(part any) int {
	data, _ := schema.Canonical(part) // Parts are made of strings.
	number, known := c.numbers[string(data)]
	if !known {
		number = len(c.Parts)
		c.numbers[string(data)] = number
		c.Parts = append(c.Parts, data)
	}
	return number
}

func gateOf(result *prove.GateResult) gate {
	g := gate{Gate: result.Gate, Status: result.Status, Note: result.Note()}
	for _, clause := range result.Clauses {
		g.Clauses = append(g.Clauses, [2]string{clause.Text, clause.Why()})
	}
	for _, v := range result.Exceptions() {
		g.Clauses = append(g.Clauses, [2]string{v.Name, "excepted: " + v.Exception})
	}
	for _, r := range result.Replays {
		shown := replay{Title: r.Name + ", in the " + r.World + " world", Verdict: fmt.Sprint(r.Verdict)}
		// A near-miss's name says how it differs.
		if result.Gate != prove.Tested {
			for _, step := range r.Steps {
				shown.Steps = append(shown.Steps, prove.Describe(step, 600))
			}
		}
		g.Replays = append(g.Replays, shown)
	}
	return g
}
