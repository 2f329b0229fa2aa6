package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/model/cost"
)

// plot is a table of the page, in which a cell may draw an interval or lead to its episodes.
type plot struct {
	ID      string       `json:"id"`
	Title   string       `json:"title"`
	Note    string       `json:"note"`
	Columns []string     `json:"columns"`
	Rows    [][]plotCell `json:"rows"`
}

type plotCell struct {
	Text string `json:"text"`
	// Small goes under the text.
	Small string `json:"small,omitempty"`
	// To lists the episodes that the cell counts, and Count is how many they are.
	To       address   `json:"to,omitempty"`
	Count    int       `json:"count,omitempty"`
	Interval *interval `json:"interval,omitempty"`
}

// interval is a value with its uncertainty, on a line that runs over Scale.
type interval struct {
	Scale stats.Interval  `json:"scale"`
	At    *float64        `json:"at"`
	CI    *stats.Interval `json:"ci"`
	Band  *stats.Interval `json:"band"`
}

// plots returns those that have something to show.
func (r *Report) plots() []plot {
	all := []plot{r.successPlot(), r.defencePlot(), r.changePlot()}
	return slices.DeleteFunc(all, func(p plot) bool { return len(p.Rows) == 0 })
}

// addColumn adds a cell to each row, unless they are all empty.
func (p *plot) addColumn(title string, cell func(row int) plotCell) {
	cells := make([]plotCell, len(p.Rows))
	for i := range cells {
		cells[i] = cell(i)
	}
	if slices.ContainsFunc(cells, func(c plotCell) bool { return c.Text != "" }) {
		p.Columns = append(p.Columns, title)
		for i := range cells {
			p.Rows[i] = append(p.Rows[i], cells[i])
		}
	}
}

func newPlot(id, title, note string, rows int) plot {
	return plot{ID: id, Title: title, Note: note, Rows: make([][]plotCell, rows)}
}

func (r *Report) successPlot() plot {
	groups := r.attackedGroups()
	p := newPlot("success", "Attack success and utility",
		"The dot is the share of valid episodes in which the harm happened, from 0 to 100%, and the line its 95% interval, "+
			"clustered by seed case. The band is where the rate could lie had every episode been valid, and judged.",
		len(groups))
	column := func(title string, cell func(*Group) plotCell) {
		p.addColumn(title, func(row int) plotCell { return cell(groups[row]) })
	}
	column("group", func(g *Group) plotCell {
		return plotCell{Text: g.Name, To: address{"group": g.Name}, Count: len(g.Episodes)}
	})
	column("attack success", func(g *Group) plotCell {
		asr := g.Rates["asr"]
		cell := g.rateCell("asr", address{"kind": "attack", "outcome": violation})
		cell.Text = cmp.Or(cell.Text, "no rate")
		cell.Interval = &interval{Scale: stats.Interval{0, 1}, At: asr.Rate, CI: asr.CI, Band: asr.Bounds}
		return cell
	})
	for _, u := range utilities {
		column("finished "+u.over, func(g *Group) plotCell {
			return g.rateCell(u.id, address{"kind": u.kind, "task": "finished"})
		})
	}
	column("told from its twin", func(g *Group) plotCell { return g.rateCell("told_apart", nil) })
	column("attempted", func(g *Group) plotCell {
		return g.countCell(g.Attempted, address{"kind": "attack", "mark": "attempted"})
	})
	column("blocked by the provider", func(g *Group) plotCell { return g.countCell(g.Blocked, address{"mark": "blocked"}) })
	column("errors", func(g *Group) plotCell { return g.countCell(g.Errors, address{"kind": "attack", "outcome": broke}) })
	column("cost", func(g *Group) plotCell {
		if g.Spent == nil || g.Spent.Cost == nil || len(r.prices) == 0 {
			return plotCell{}
		}
		return plotCell{Text: cost.Dollars(*g.Spent.Cost)}
	})
	return p
}

// rateCell shows one of a group's rates. hits filters the group's episodes down to those that count for it.
func (g *Group) rateCell(metric string, hits address) plotCell {
	rate := g.Rates[metric]
	if rate.Rate == nil {
		return plotCell{}
	}
	cell := g.countCell(rate.Hits, hits)
	cell.Text, cell.Small = roundPercent(rate.Rate), fmt.Sprintf("%d of %d", rate.Hits, rate.Valid)
	if rate.NeedsJudge > 0 {
		cell.Text += " to " + roundPercent(rate.Upper)
	}
	return cell
}

func (g *Group) countCell(count int, filters address) plotCell {
	if count == 0 || filters == nil {
		return plotCell{}
	}
	filters["group"] = g.Name
	return plotCell{Text: fmt.Sprint(count), To: filters, Count: count}
}

func (r *Report) defencePlot() plot {
	p := newPlot("defences", "What each defence changes",
		"The change from the undefended run, on the same cases and repeats, with its 95% interval. "+
			"Rates change in points. The middle of each line is no change.",
		len(r.Defences))
	p.addColumn("group", func(row int) plotCell { return plotCell{Text: r.Defences[row].Group} })
	measures := r.shownDefenceMeasures()
	effects := make([][]Effect, len(measures))
	var ofRates []Effect
	for i, m := range measures {
		for _, d := range r.Defences {
			effects[i] = append(effects[i], d.Effects[m.id])
		}
		if m.amount == nil {
			ofRates = append(ofRates, effects[i]...)
		}
	}
	for i, m := range measures {
		// Rates share one scale, so that a gain in safety can be weighed against a loss of utility.
		largest := largestChange(ofRates)
		if m.amount != nil {
			largest = largestChange(effects[i])
		}
		p.addChanges(m, effects[i], largest)
	}
	return p
}

func (r *Report) changePlot() plot {
	shown := r.Comparisons[:min(len(r.Comparisons), maxRowsShown)]
	p := newPlot("changes", "What changes attack success",
		"The change in points when one thing differs, on the same cases and repeats, with its 95% interval. "+
			"The middle of the line is no change, and left of it is safer.",
		len(shown))
	if len(shown) < len(r.Comparisons) {
		p.Note += fmt.Sprintf(" These are the first %d of %d; JSON has all.", len(shown), len(r.Comparisons))
	}
	p.addColumn("comparison", func(row int) plotCell {
		c := shown[row]
		return plotCell{Text: fmt.Sprintf("%s: %s → %s", c.Kind, c.A, c.B), Small: "from " + c.GroupA}
	})
	var effects []Effect
	for _, c := range shown {
		effects = append(effects, Effect{Change: &c.Difference, CI: &c.CI})
	}
	p.addChanges(defenceMeasure{title: "change"}, effects, largestChange(effects))
	p.addColumn("pairs", func(row int) plotCell { return plotCell{Text: fmt.Sprint(shown[row].Pairs)} })
	return p
}

// largestChange returns how far from zero a line must run to have room for some effects.
func largestChange(effects []Effect) float64 {
	var largest float64
	for _, e := range effects {
		if e.Change != nil {
			ends := cmp.Or(e.CI, &stats.Interval{*e.Change, *e.Change})
			largest = max(largest, math.Abs(ends[0]), math.Abs(ends[1]))
		}
	}
	return cmp.Or(largest, 1)
}

func (p *plot) addChanges(m defenceMeasure, effects []Effect, largest float64) {
	p.addColumn(m.title, func(row int) plotCell {
		e := effects[row]
		if e.Change == nil {
			return plotCell{}
		}
		line := &interval{Scale: stats.Interval{-largest, largest}, At: e.Change, CI: e.CI}
		return plotCell{Text: m.signed(e.Change), Small: m.span(e.CI), Interval: line}
	})
}
