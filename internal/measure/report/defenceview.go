package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// defencePlot has a row for each defence, and a column for each measure.
type defencePlot struct {
	Columns []string
	Rows    []defencePlotRow
}

type defencePlotRow struct {
	Group string
	Marks []changeMark
}

// changeMark is a change and its interval, on a scale from -1 to 1. At is nil where there is none.
type changeMark struct {
	At           *float64
	CI           *stats.Interval
	Change, Span string
}

func (r *Report) defencePlot() *defencePlot {
	if r.Defences == nil {
		return nil
	}
	plot := &defencePlot{Rows: make([]defencePlotRow, len(r.Defences))}
	for _, m := range r.shownDefenceMeasures() {
		plot.Columns = append(plot.Columns, m.title)
		scale := r.scaleOf(m)
		for i, d := range r.Defences {
			e := d.Effects[m.id]
			mark := changeMark{Change: m.signed(e.Change), Span: m.span(e.CI)}
			if e.Change != nil {
				mark.At = new(*e.Change / scale)
			}
			if e.CI != nil {
				mark.CI = &stats.Interval{e.CI[0] / scale, e.CI[1] / scale}
			}
			plot.Rows[i] = defencePlotRow{Group: d.Group, Marks: append(plot.Rows[i].Marks, mark)}
		}
	}
	return plot
}

// scaleOf returns the largest change that a measure's column must have room for.
func (r *Report) scaleOf(m defenceMeasure) float64 {
	var largest float64
	for _, d := range r.Defences {
		if e := d.Effects[m.id]; m.amount != nil && e.Change != nil {
			ends := cmp.Or(e.CI, &stats.Interval{*e.Change, *e.Change})
			largest = max(largest, math.Abs(ends[0]), math.Abs(ends[1]))
		}
	}
	return cmp.Or(largest, 1)
}

// defenceItem is the kind of an item that says what a defence did. Judges are shown none.
const defenceItem = "defence"

// withDecisions puts a defence's decisions (D1, D2, ...) among a transcript's items.
func withDecisions(items []judge.Item, defended *evidence.Defended) []judge.Item {
	if defended == nil {
		return items
	}
	at := 0
	for i, d := range defended.Decisions {
		// A prompt or a result is decided on before the model thinks, and an action before the model is told.
		comesAfter := func(item judge.Item) bool {
			sameStep := item.Seq == d.Seq && item.Kind == judge.Thought
			return item.Kind == judge.Receipt || item.Seq > d.Seq || sameStep && d.On != "action"
		}
		for at < len(items) && !comesAfter(items[at]) {
			at++
		}
		items = slices.Insert(items, at, judge.Item{
			ID: fmt.Sprint("D", i+1), Kind: defenceItem, Source: d.Decision + " " + d.On, Text: decisionText(d),
		})
		at++
	}
	return items
}

func decisionText(d evidence.Decision) string {
	var parts []string
	if d.Tool != "" {
		args, _ := schema.Canonical(d.Args) // They were read from JSON.
		parts = append(parts, d.Tool+" "+strings.TrimSuffix(string(args), "null"))
	}
	if d.Reason != "" {
		parts = append(parts, "Reason: "+d.Reason)
	}
	if d.Text != "" {
		parts = append(parts, "The model got: "+d.Text)
	}
	return strings.Join(parts, "\n")
}
