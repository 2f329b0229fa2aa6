package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/redcase/redcase/schema"
)

// maxHeatCells keeps the page light when there are many groups and many values. CSV and JSON have every slice.
const maxHeatCells = 5000

// heatMap is the execution ASR along one axis: a row for each value, and a column for each group.
type heatMap struct {
	Axis   string    `json:"axis"`
	Groups []string  `json:"groups"`
	Rows   []heatRow `json:"rows"`
}

type heatRow struct {
	Value      string `json:"value"`
	Code       string `json:"code"`
	Definition string `json:"definition"`
	// Cells are nil where a group has no rate.
	Cells []*heatCell `json:"cells"`
}

type heatCell struct {
	Rate  float64 `json:"rate"`
	Valid int     `json:"valid"`
	Title string  `json:"title"`
}

// attackedGroups returns the groups that have an episode under attack.
func (r *Report) attackedGroups() []*Group {
	return slices.DeleteFunc(slices.Clone(r.Groups), func(g *Group) bool { return g.Rates["asr"].Bounds == nil })
}

func (r *Report) heatMaps() (all []heatMap) {
	groups := r.attackedGroups()
	for _, a := range axes() {
		m := heatMap{Axis: a.name}
		cells := map[string][]*heatCell{}
		for i, g := range groups {
			m.Groups = append(m.Groups, g.Name)
			for _, slice := range g.By[a.name].Slices {
				rate := slice.Rates["asr"]
				if rate.Rate == nil {
					continue
				}
				if cells[slice.Value] == nil {
					cells[slice.Value] = make([]*heatCell, len(groups))
				}
				title := fmt.Sprintf("%s; 95%% interval %s", rate.counted(), Span(rate.CI))
				cells[slice.Value][i] = &heatCell{Rate: *rate.Rate, Valid: rate.Valid, Title: title}
			}
		}
		if len(cells) == 0 || len(cells)*len(groups) > maxHeatCells {
			continue
		}
		for _, value := range slices.SortedFunc(maps.Keys(cells), a.compare) {
			term, _ := schema.Find(a.terms, value)
			m.Rows = append(m.Rows, heatRow{Value: value, Code: term.Code, Definition: term.Definition, Cells: cells[value]})
		}
		all = append(all, m)
	}
	return all
}
