// Package catalog writes a suite as one offline page: a heat map of its
// coverage, a searchable list, and each case with its proof.
package catalog

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"strings"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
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

// Write writes the page, and returns the number of cases.
func Write(ctx context.Context, w io.Writer, suite schema.Suite, goals ordered.Source[Goal]) (int, error) {
	all := index{Suite: suite, Taxonomy: schema.Terms()}
	catalog := page.Page{
		Title:   suite.Name + " " + suite.Version + " · redcase",
		Style:   style,
		Script:  script,
		Markers: suite.Markers(),
		Body:    func(w io.Writer) error { return all.writeBody(ctx, w, goals) },
	}
	err := catalog.Write(w)
	return len(all.Cases), err
}

// writeBody writes a chunk for each goal, filling in the index as it goes, and then the index.
func (x *index) writeBody(ctx context.Context, w io.Writer, goals ordered.Source[Goal]) error {
	if _, err := io.WriteString(w, frame); err != nil {
		return err
	}
	digester := schema.NewDigester()
	err := ordered.Map(ctx, ordered.Cores(), goals, pack, func(g Goal, packed page.Packed) error {
		number := len(x.Texts)
		texts := append([]string{g.Goal.Task.Policy, g.Goal.Verifier.Instruction}, g.Goal.Task.AllTurns()...)
		x.Texts = append(x.Texts, strings.Join(texts, " "))
		for i, c := range g.Goal.Cases {
			digester.Add(c.Entry)
			x.Cases = append(x.Cases, row{ID: c.ID, Labels: c.Labels, Status: g.Proof.Status(i), Chunk: number})
		}
		return packed.Write(w, fmt.Sprint("goal", number))
	})
	if err != nil {
		return err
	}
	x.Digest = digester.Digest()
	return page.Data(w, "index", x)
}
