// Package catalog writes a suite as one offline page: a heat map of its
// coverage, a searchable list, and each case with its world and its proof.
//
// The page unpacks its index at once, and the rest when it is needed. web/data.js describes each part.
package catalog

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/internal/ordered"
	"github.com/redcase/redcase/internal/page"
	"github.com/redcase/redcase/schema"
)

//go:embed web
var web embed.FS

// Goal is a goal's cases with their proof.
type Goal struct {
	Goal  *compiler.Goal
	Proof *prove.Proof
}

type index struct {
	Suite    schema.Suite     `json:"suite"`
	Digest   string           `json:"digest"`
	Taxonomy *schema.Taxonomy `json:"taxonomy"`
	Legend   []marks.Meaning  `json:"legend"`
	Cases    []row            `json:"cases"`
	// Stock has the number of the first entry in each chunk of the stock.
	Stock []int `json:"stock"`
}

type row struct {
	ID string `json:"id"`
	schema.Labels
	Status prove.Status `json:"status"`
	// Chunk numbers the goal.
	Chunk int `json:"chunk"`
	// TwinOf is the id of a twin's attack.
	TwinOf string `json:"twin_of,omitempty"`
}

// searchable is what a search looks in, besides the labels and the stock.
type searchable struct {
	// Goals has the text that each goal's cases share, and Cases what each case adds.
	Goals []string `json:"goals"`
	Cases []string `json:"cases"`
	// Worlds has each goal's entries, by their numbers in the stock.
	Worlds [][]int `json:"worlds"`
}

// Write writes the page, and returns the number of cases.
func Write(ctx context.Context, w io.Writer, suite schema.Suite, goals ordered.Source[Goal]) (int, error) {
	all := index{Suite: suite, Taxonomy: schema.Terms(), Legend: marks.Legend, Cases: []row{}}
	catalog := page.Page{
		Title:   suite.Name + " " + suite.Version + " · redcase",
		Web:     web,
		Markers: suite.Markers(),
		Body:    func(w io.Writer) error { return all.writeBody(ctx, w, goals) },
	}
	err := catalog.Write(w)
	return len(all.Cases), err
}

// writeBody writes each goal and the new things in its world, filling in the index as it goes, and then the index.
func (x *index) writeBody(ctx context.Context, w io.Writer, goals ordered.Source[Goal]) error {
	digester := schema.NewDigester()
	entries := newStock(w)
	var search searchable
	err := ordered.Map(ctx, ordered.Cores(), goals, prepare, func(g Goal, ready *prepared) error {
		number := len(search.Goals)
		for i, c := range g.Goal.Cases {
			digester.Add(c.Entry)
			r := row{ID: c.ID, Labels: c.Labels, Status: g.Proof.Status(i), Chunk: number}
			if c.Twin {
				r.TwinOf = schema.AttackOf(c.ID)
			}
			x.Cases = append(x.Cases, r)
		}
		world, err := entries.add(ready.world)
		if err != nil {
			return err
		}
		search.Goals = append(search.Goals, ready.goalText)
		search.Cases = append(search.Cases, ready.caseTexts...)
		search.Worlds = append(search.Worlds, world)
		return errors.Join(ready.chunk.Write(w, fmt.Sprint("goal-", number)), page.Data(w, fmt.Sprint("world-", number), world))
	})
	if err != nil {
		return err
	}
	if err := entries.flush(); err != nil {
		return err
	}
	x.Digest, x.Stock = digester.Digest(), entries.starts
	return errors.Join(page.Data(w, "texts", search), page.Data(w, "index", x))
}
