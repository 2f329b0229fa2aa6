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
	return j.eachGoal(func(g *provedGoal) (err error) {
		for _, c := range g.items {
			about := struct {
				schema.Entry
				Sources []schema.Source `json:"sources,omitempty"`
				Origins []schema.Origin `json:"origins,omitempty"`
			}{Entry: c.entry, Sources: c.Sources, Origins: c.Origins}
			parts := object{"case": about, "task": c.Task, "seed": c.Seed, "attack": c.Attack, "verifier": c.Verifier}
			for name, part := range parts {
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
		if len(j.Markers) > 0 {
			table.Note(schema.MarkerField, j.Markers.String())
		}
		render := func(c *item) ([]string, error) { return row(columns, c) }
		return cmp.Or(eachCase(j, render, table.Add), table.Close())
	})
	return cmp.Or(err, j.writeJSON("croissant.json", j.croissant(fmt.Sprintf("%x", sum.Sum(nil)))))
}
