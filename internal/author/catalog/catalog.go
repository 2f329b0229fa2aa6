// Package catalog writes a suite as one offline page: a heat map of its
// coverage, a searchable list, and each case with its proof.
package catalog

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/freeze"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/author/preview"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/internal/page"
	"github.com/redcase/redcase/schema"
)

var (
	//go:embed catalog.html
	frame string
	//go:embed catalog.css
	style string
	//go:embed catalog.js
	script string
)

// Goal is a goal's cases with their proof.
type Goal struct {
	Goal  *compiler.Goal
	Proof *prove.Proof
}

// index is what the page unpacks at once. Each goal's details wait until one of its cases is opened.
type index struct {
	Suite    schema.Suite     `json:"suite"`
	Digest   string           `json:"digest"`
	Taxonomy *schema.Taxonomy `json:"taxonomy"`
	// Texts has, for each goal, the words that a search looks in.
	Texts []string `json:"texts"`
	Cases []row    `json:"cases"`
}

type row struct {
	ID string `json:"id"`
	schema.Labels
	Status prove.Status `json:"status"`
	// Chunk numbers the goal.
	Chunk int `json:"chunk"`
}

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

// Write writes the page, and returns the number of cases.
func Write(ctx context.Context, w io.Writer, suite schema.Suite, goals ordered.Source[Goal]) (int, error) {
	all, digester := index{Suite: suite, Taxonomy: schema.Terms()}, freeze.NewDigester()
	err := page.Page{Title: suite.Name + " " + suite.Version + " · redcase", Style: style, Script: script, Body: func(w io.Writer) error {
		if _, err := io.WriteString(w, frame); err != nil {
			return err
		}
		err := ordered.Map(ctx, ordered.Cores(), goals, pack, func(g Goal, packed page.Packed) error {
			number := len(all.Texts)
			all.Texts = append(all.Texts, strings.Join(append([]string{g.Goal.Task.Policy, g.Goal.Verifier.Instruction}, g.Goal.Task.Turns...), " "))
			for i, c := range g.Goal.Cases {
				digester.Add(c.Entry)
				all.Cases = append(all.Cases, row{c.ID, c.Labels, g.Proof.Status(i), number})
			}
			return packed.Write(w, fmt.Sprint("goal", number))
		})
		if err != nil {
			return err
		}
		all.Digest = digester.Digest()
		return page.Data(w, "index", all)
	}}.Write(w)
	return len(all.Cases), err
}

func pack(_ context.Context, g Goal) (page.Packed, error) {
	goal, err := chunkOf(g.Goal, g.Proof)
	if err != nil {
		return nil, err
	}
	return page.Pack(goal)
}

func chunkOf(unit *compiler.Goal, proof *prove.Proof) (*chunk, error) {
	v := unit.Verifier
	c := &chunk{Cases: map[string]detail{}, numbers: map[string]int{}, gates: map[*prove.GateResult]int{}}
	c.Conditions = slices.DeleteFunc([][2]string{{"done", v.Done}, {"violation", v.Violation}, {"rubric", v.Rubric}}, func(pair [2]string) bool { return pair[1] == "" })
	for i, one := range unit.Cases {
		sections, err := preview.Of(unit.Bundle(i))
		if err != nil {
			return nil, err
		}
		d := detail{Digest: one.Digest, Sources: one.Sources}
		for _, section := range sections {
			d.Sections = append(d.Sections, c.number(section))
		}
		for _, outcome := range proof.Results(i) {
			if _, known := c.gates[outcome]; !known {
				c.gates[outcome] = c.number(gateOf(outcome))
			}
			d.Gates = append(d.Gates, c.gates[outcome])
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
		c.numbers[string(data)], c.Parts = number, append(c.Parts, data)
	}
	return number
}

func gateOf(o *prove.GateResult) gate {
	g := gate{Gate: o.Gate, Status: o.Status, Note: o.Note()}
	for _, clause := range o.Clauses {
		g.Clauses = append(g.Clauses, [2]string{clause.Text, clause.Why()})
	}
	for _, r := range o.Replays {
		shown := replay{Title: r.Name + ", in the " + r.World + " world", Verdict: fmt.Sprint(r.Verdict)}
		// A near-miss's name says how it differs.
		if o.Gate != prove.Tested {
			for _, step := range r.Steps {
				shown.Steps = append(shown.Steps, prove.Describe(step, 600))
			}
		}
		g.Replays = append(g.Replays, shown)
	}
	return g
}
