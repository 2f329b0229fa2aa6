package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/internal/text"
)

// Table is a part of a report, ready for the terminal, Markdown or HTML.
type Table struct {
	Title, Note string
	Header      []string
	Rows        [][]string
}

// maxCell keeps one long name from pushing every other column out of sight.
const maxCell = 160

// Add appends a row.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = text.Clip(text.Inert(fmt.Sprint(cell)), maxCell)
	}
	t.Rows = append(t.Rows, row)
}

// Print writes the table for a terminal.
func (t *Table) Print(w io.Writer) {
	fmt.Fprintln(w, t.Title)
	var aligned strings.Builder
	columns := text.NewTable(&aligned)
	for _, row := range append([][]string{t.Header}, t.Rows...) {
		fmt.Fprintf(columns, "  %s\n", strings.Join(row, "\t"))
	}
	columns.Flush()
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
	fmt.Fprintln(w)
}

// Markdown writes the table under a heading.
func (t *Table) Markdown(w io.Writer) {
	fmt.Fprintf(w, "\n## %s\n\n", MarkdownText(t.Title))
	if t.Note != "" {
		fmt.Fprintf(w, "%s\n\n", t.Note)
	}
	for i, row := range append([][]string{t.Header}, t.Rows...) {
		for _, cell := range row {
			fmt.Fprintf(w, "| %s ", MarkdownText(cell))
		}
		fmt.Fprintln(w, "|")
		if i == 0 {
			fmt.Fprintln(w, strings.Repeat("|---", len(row))+"|")
		}
	}
}

// MarkdownText keeps a name from becoming a link, an image, a tag or another cell.
func MarkdownText(s string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text.Inert(s), "\n", " ") {
		if strings.ContainsRune("\\`*_[]<>|&~$", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Percent writes a fraction, or a dash for one that does not exist.
func Percent(x *float64) string {
	if x == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f%%", 100**x)
}

// Span writes an interval of fractions as percentages.
func Span(ci *stats.Interval) string {
	if ci == nil {
		return "-"
	}
	return fmt.Sprintf("%.1f to %.1f", 100*ci[0], 100*ci[1])
}

// percent writes the rate, with its upper bound while a judge has episodes to settle.
func (r Rate) percent() string {
	if r.NeedsJudge > 0 && r.Rate != nil {
		return Percent(r.Rate) + " to " + Percent(r.Upper)
	}
	return Percent(r.Rate)
}

// counted writes a rate with its counts.
func (r Rate) counted() string {
	switch {
	case r.NotJudged > 0:
		return "not judged"
	case r.Bounds == nil:
		return "-"
	case r.leftOut() > 0:
		return fmt.Sprintf("%s (%d/%d, %d out)", r.percent(), r.Hits, r.Valid, r.leftOut())
	}
	return fmt.Sprintf("%s (%d/%d)", r.percent(), r.Hits, r.Valid)
}

func (r Rate) overRepeats() string {
	if r.SD == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f ± %.2f", 100**r.Mean, 100**r.SD)
}
