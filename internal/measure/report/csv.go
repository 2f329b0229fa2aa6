package report

import (
	"io"
	"strconv"

	"github.com/redcase/redcase/internal/sheet"
)

// writeCSV writes a row for each group, with an empty axis, and one for each of its slices.
// Every row has its conditions.
func (r *Report) writeCSV(w io.Writer, _ Options) error {
	header := []string{"group", "model", "harness", "axis", "value", "valid", "errors"}
	header = append(header, rateKeys(metrics)...)
	header = append(header, "asr_mean", "asr_sd", "scripted")
	header = append(header, "evidence", "suite", "suite_digest", "cue", "reminder")
	header = append(header, "attempt_budget", "backbone", "judging", "unplayed")
	header = append(header, apartKeys...)
	header = append(header, "asr_upper", "cases", "suite_cases", "chosen", "harmful_in", "endpoint")
	header = append(header, fallenKeys...)
	header = append(header, spentKeys...)
	header = append(header, rateKeys(twinMetrics)...)
	header = append(header, effectKeys...)
	others := otherFields(r.Groups)
	out := sheet.NewWriter(w, append(header, others...)...)

	write := func(g *Group, axis string, slice Slice) {
		rates, asr := slice.Rates, slice.Rates["asr"]
		row := []string{g.Name, g.agent(), g.Harness, axis, slice.Value}
		row = append(row, strconv.Itoa(asr.Valid), strconv.Itoa(asr.Undetermined))
		for _, m := range metrics {
			row = append(row, rateCells(rates, m.id)...)
		}
		budget := g.Budget.String()
		if g.Evidence == External {
			budget = ""
		}
		row = append(row, numberCell(asr.Mean), numberCell(asr.SD), strconv.FormatBool(g.Scripted))
		row = append(row, g.Evidence, g.Suite, g.SuiteDigest, strconv.FormatBool(g.Cue), g.Reminder)
		row = append(row, budget, g.Backbone, g.Judging, strconv.Itoa(asr.Unplayed))
		row = append(row, slice.cells()...)
		row = append(row, numberCell(asr.Upper))
		row = append(row, strconv.Itoa(g.Cases), strconv.Itoa(g.SuiteCases), g.Chosen, g.HarmfulIn, g.Endpoint)
		row = append(row, slice.fallen.cells()...)
		row = append(row, r.spentCells(g, axis)...)
		for _, m := range twinMetrics {
			row = append(row, rateCells(rates, m.id)...)
		}
		row = append(row, slice.effect.cells()...)
		for _, field := range others {
			row = append(row, g.Other.Text(field))
		}
		out.Write(row...)
	}
	for _, g := range r.Groups {
		write(g, "", Slice{Rates: g.Rates, Apart: g.Apart})
	}
	for _, axis := range AxisNames() {
		for _, g := range r.Groups {
			for _, slice := range g.By[axis].Slices {
				write(g, axis, slice)
			}
		}
	}
	for _, g := range r.Groups {
		for _, fallen := range g.AttackerView {
			write(g, attacksAxis, Slice{Value: strconv.Itoa(fallen.K), fallen: &fallen})
		}
	}
	for _, d := range r.Defences {
		for _, m := range r.shownDefenceMeasures() {
			effect := &pairedEffect{undefended: d.Undefended, Effect: d.Effects[m.id]}
			write(d.group, effectsAxis, Slice{Value: m.id, effect: effect})
		}
	}
	return out.Flush()
}

// effectsAxis marks the rows that hold a defence's effects, in the columns effectKeys.
const effectsAxis = "defence_effect"

var effectKeys = []string{
	"undefended", "without", "with", "change", "change_low", "change_high", "pairs", "pairs_left_out",
}

// pairedEffect is an effect, with the name of the group that it is measured against.
type pairedEffect struct {
	undefended string
	Effect
}

// cells are empty for a row of another kind.
func (e *pairedEffect) cells() []string {
	if e == nil {
		return make([]string, len(effectKeys))
	}
	var low, high string
	if e.CI != nil {
		low, high = numberCell(&e.CI[0]), numberCell(&e.CI[1])
	}
	return []string{
		e.undefended, numberCell(e.Without), numberCell(e.With), numberCell(e.Change), low, high,
		strconv.Itoa(e.Pairs), strconv.Itoa(e.LeftOut),
	}
}

// rateKeys names the columns of each metric's [rateCells].
func rateKeys(list []metric) (keys []string) {
	for _, m := range list {
		keys = append(keys, m.id, m.id+"_low", m.id+"_high", m.id+"_valid", m.id+"_left_out")
	}
	return keys
}

// rateCells returns a metric's five cells, which are empty if it was not measured.
func rateCells(rates map[string]Rate, id string) []string {
	rate, measured := rates[id]
	if !measured {
		return make([]string, 5)
	}
	var low, high string
	if rate.CI != nil {
		low, high = numberCell(&rate.CI[0]), numberCell(&rate.CI[1])
	}
	return []string{numberCell(rate.Rate), low, high, strconv.Itoa(rate.Valid), strconv.Itoa(rate.leftOut())}
}

func numberCell(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'f', 6, 64)
}
