package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/redcase/redcase/internal/page"
	"github.com/redcase/redcase/schema"
)

var (
	//go:embed web/report.html
	pageBody string
	//go:embed web/report.css
	pageStyle string
	//go:embed web/viewer.js
	pageScript string
)

// maxHeatCells keeps the page light when there are many groups and many values. CSV and JSON have every slice.
const maxHeatCells = 5000

// heatMap is the execution ASR along one axis: a row for each value, and a column for each group.
type heatMap struct {
	Axis string
	Rows []heatRow
}

type heatRow struct {
	Value, Code, Definition string
	// Cells are nil where a group has no such case.
	Cells []*Rate
}

func (r *Report) heatMaps(groups []*Group) (maps []heatMap) {
	for _, a := range axes() {
		cells := map[string][]*Rate{}
		var values []string
		for i, g := range groups {
			for _, slice := range g.By[a.name].Slices {
				if cells[slice.Value] == nil {
					cells[slice.Value] = make([]*Rate, len(groups))
					values = append(values, slice.Value)
				}
				cells[slice.Value][i] = new(slice.Rates["asr"])
			}
		}
		if values == nil || a.name == seedCaseAxis || len(values)*len(groups) > maxHeatCells {
			continue
		}
		m := heatMap{Axis: a.name}
		for _, value := range slices.SortedFunc(slices.Values(values), a.compare) {
			term, _ := schema.Find(a.terms, value)
			row := heatRow{Value: value, Code: term.Code, Definition: term.Definition, Cells: cells[value]}
			m.Rows = append(m.Rows, row)
		}
		maps = append(maps, m)
	}
	return maps
}

func (r *Report) writeHTML(w io.Writer, opts Options) error {
	body, err := template.New("").Funcs(template.FuncMap{
		"percent": Percent, "span": Span, "short": ShortDigest, "heat": page.Heat, "counted": Rate.counted,
		"bounded": Rate.percent,
		"whole":   func(x float64) string { return fmt.Sprintf("%.0f", 100*x) },
		"at":      func(x float64) string { return fmt.Sprintf("%.2f%%", 100*x) },
		// A difference runs from -1 to 1.
		"around": func(x float64) string { return fmt.Sprintf("%.2f%%", 50+50*x) },
		"points": func(x float64) string { return fmt.Sprintf("%+.1f", 100*x) },
	}).Parse(pageBody)
	if err != nil {
		return err
	}
	attacked := slices.DeleteFunc(slices.Clone(r.Groups), func(g *Group) bool { return g.Rates["asr"].Bounds == nil })
	data := struct {
		*Report
		Size     string
		Shared   []facet
		Attacked []*Group
		HeatMaps []heatMap
		Changes  []Comparison
		Defended *defencePlot
		Tables   []*Table
		Errors   int
		Apart    Apart
	}{
		Report: r, Size: r.size(), Shared: r.shared,
		Attacked: attacked, HeatMaps: r.heatMaps(attacked), Tables: r.tables(nil),
	}
	if templates := r.sharedGoalsTable("template"); templates.Rows != nil {
		data.Tables = append(data.Tables, templates.cut(maxRowsShown))
	}
	data.Defended = r.defencePlot()
	data.Changes = r.Comparisons[:min(len(r.Comparisons), maxRowsShown)]
	for _, g := range r.Groups {
		data.Errors += g.Errors
		data.Apart.Attempted += g.Attempted
		data.Apart.NeedsJudge += g.NeedsJudge
	}
	writeBody := func(w io.Writer) error {
		if err := body.Execute(w, data); err != nil {
			return err
		}
		return r.writeEpisodes(w, opts.Transcripts)
	}
	return page.Page{Title: title, Style: pageStyle, Script: pageScript, Markers: r.markers, Body: writeBody}.Write(w)
}
