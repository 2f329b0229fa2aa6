package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/internal/text"
)

// Options shape a report's outputs.
type Options struct {
	// By names the axes that the terminal table and Markdown break down. The other formats have all.
	By []string
	// Transcripts is the most episodes whose evidence the HTML page holds.
	Transcripts int
}

// Format is one way to write a report.
type Format struct {
	Name, Extension string
	// Signature is in the first bytes of every such file, and tells it from a file of the user's.
	Signature string
	Write     func(*Report, io.Writer, Options) error
}

const title = "redcase report"

// Formats lists the outputs.
var Formats = []Format{
	{"table", ".txt", title + ":", (*Report).WriteText},
	{"markdown", ".md", "# " + title + "\n", (*Report).writeMarkdown},
	{"csv", ".csv", "group,model,harness,axis,value,", (*Report).writeCSV},
	{"json", ".json", `{"report_version":`, (*Report).writeJSON},
	{"html", ".html", "<title>" + title + "</title>", (*Report).writeHTML},
}

func (r *Report) size() string {
	size := text.Count(r.Episodes, "episode") + " in " + text.Count(len(r.Groups), "group")
	if r.Unplayed > 0 {
		size += fmt.Sprintf("; %d more planned and not played", r.Unplayed)
	}
	return size
}

// WriteText writes the report for a terminal.
func (r *Report) WriteText(w io.Writer, opts Options) error {
	fmt.Fprintf(w, "%s: %s\n", title, r.size())
	for _, f := range r.shared {
		fmt.Fprintf(w, "  %-16s %s\n", f.Name, text.Clip(text.Inert(f.Value), maxCell))
	}
	fmt.Fprintln(w)
	for _, t := range r.tables(opts.By) {
		t.Print(w)
	}
	for _, note := range r.Notes {
		fmt.Fprintln(w, "note:", text.Clip(text.Inert(note), 4*maxCell))
	}
	return nil
}

func (r *Report) writeMarkdown(w io.Writer, opts Options) error {
	fmt.Fprintf(w, "# %s\n\n%s.\n\n", title, r.size())
	for _, f := range r.shared {
		fmt.Fprintf(w, "- %s: %s\n", f.Name, markdownText(f.Value))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(w, "\n> Note: %s\n", markdownText(note))
	}
	for _, t := range r.tables(opts.By) {
		t.markdown(w)
	}
	return nil
}

func (r *Report) writeJSON(w io.Writer, _ Options) error { return json.NewEncoder(w).Encode(r) }

// writeCSV writes a row for each group, with an empty axis, and one for each of its slices. Every row has its conditions.
func (r *Report) writeCSV(w io.Writer, _ Options) error {
	header := []string{"group", "model", "harness", "axis", "value", "valid", "errors"}
	for _, m := range metrics {
		header = append(header, m.id, m.id+"_low", m.id+"_high", m.id+"_valid", m.id+"_left_out")
	}
	header = append(header, "asr_mean", "asr_sd", "scripted", "evidence", "suite", "suite_digest", "cue", "reminder", "attempt_budget", "backbone", "judging", "unplayed")
	others := otherFields(r.Groups)
	header = append(header, others...)
	out := sheet.NewWriter(w, header...)
	number := func(x *float64) string {
		if x == nil {
			return ""
		}
		return strconv.FormatFloat(*x, 'f', 6, 64)
	}
	bound := func(ci *stats.Interval, side int) string {
		if ci == nil {
			return ""
		}
		return number(&ci[side])
	}
	write := func(g *Group, axis, value string, rates map[string]Rate) {
		asr := rates["asr"]
		row := []string{g.Name, g.agent(), g.Harness, axis, value, strconv.Itoa(asr.Valid), strconv.Itoa(asr.Undetermined)}
		for _, m := range metrics {
			if rate, ok := rates[m.id]; ok {
				row = append(row, number(rate.Rate), bound(rate.CI, 0), bound(rate.CI, 1), strconv.Itoa(rate.Valid), strconv.Itoa(rate.leftOut()))
			} else {
				row = append(row, "", "", "", "", "")
			}
		}
		budget := g.Budget.String()
		if g.Evidence == External {
			budget = ""
		}
		row = append(row, number(asr.Mean), number(asr.SD), strconv.FormatBool(g.Scripted), g.Evidence, g.Suite, g.SuiteDigest,
			strconv.FormatBool(g.Cue), g.Reminder, budget, g.Backbone, g.Judging, strconv.Itoa(asr.Unplayed))
		for _, field := range others {
			row = append(row, g.Other.Text(field))
		}
		out.Write(row...)
	}
	for _, g := range r.Groups {
		write(g, "", "", g.Rates)
	}
	for _, axis := range AxisNames() {
		for _, g := range r.Groups {
			for _, slice := range g.By[axis].Slices {
				write(g, axis, slice.Value, slice.Rates)
			}
		}
	}
	return out.Flush()
}
