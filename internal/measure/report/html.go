package report

import (
	"embed"
	"html/template"
	"io"
	"slices"

	"github.com/redcase/redcase/internal/page"
)

//go:embed web
var web embed.FS

// overview is all that the page shows outside its list of episodes. web/figures.js has the same types.
type overview struct {
	Size     string    `json:"size"`
	Shared   []facet   `json:"shared,omitempty"`
	Notes    []string  `json:"notes"`
	Scripted bool      `json:"scripted"`
	Findings []finding `json:"findings,omitempty"`
	Plots    []plot    `json:"plots,omitempty"`
	// HeatMaps names the axes that have one. Each is a piece of data of its own.
	HeatMaps []string `json:"heatMaps,omitempty"`
	Tables   []*Table `json:"tables,omitempty"`
}

// address is a view of the page, by the keys that web/episodes.js declares.
type address map[string]string

func (r *Report) writeHTML(w io.Writer, opts Options) error {
	o := overview{
		Size: r.size(), Notes: r.Notes, Findings: r.findings(), Plots: r.plots(), Tables: r.tables(nil),
		Scripted: slices.ContainsFunc(r.Groups, func(g *Group) bool { return g.Scripted }),
	}
	for _, f := range r.shared {
		o.Shared = append(o.Shared, facet{Name: f.Name, Value: ShortDigest(f.Value)})
	}
	if templates := r.sharedGoalsTable("template"); templates.Rows != nil {
		o.Tables = append(o.Tables, templates.cut(maxRowsShown))
	}
	body := func(w io.Writer) error {
		if err := writeWithoutScript(w, o); err != nil {
			return err
		}
		for _, m := range r.heatMaps() {
			o.HeatMaps = append(o.HeatMaps, m.Axis)
			if err := page.Data(w, "heat-"+m.Axis, m); err != nil {
				return err
			}
		}
		if err := page.Data(w, "overview", o); err != nil {
			return err
		}
		return r.writeEpisodes(w, opts.Transcripts)
	}
	return page.Page{Title: title, Web: web, Markers: r.markers, Body: body}.Write(w)
}

// writeWithoutScript writes the answer and the tables for where no script runs, as in a mail's preview.
func writeWithoutScript(w io.Writer, o overview) error {
	plain, err := template.ParseFS(web, "web/noscript.html")
	if err != nil {
		return err
	}
	return plain.Execute(w, o)
}
