package text

import (
	"bytes"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Width returns the columns that s takes in a terminal: two for a wide character, and none for a combining mark.
func Width(s string) (columns int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// Table aligns lines of tab-separated cells by their [Width]. A tabwriter would count characters.
type Table struct {
	bytes.Buffer
	out io.Writer
}

// NewTable returns a table that [Table.Flush] writes to out.
func NewTable(out io.Writer) *Table { return &Table{out: out} }

// Flush writes the lines so far, with two spaces between columns. The last cell of a line widens no column.
func (t *Table) Flush() error {
	defer t.Reset()
	var rows [][]string
	var widths []int
	for line := range strings.Lines(t.String()) {
		cells := strings.Split(line, "\t")
		rows = append(rows, cells)
		for i, cell := range cells[:len(cells)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], Width(cell))
		}
	}
	var aligned strings.Builder
	for _, cells := range rows {
		for i, cell := range cells {
			aligned.WriteString(cell)
			if i < len(cells)-1 {
				aligned.WriteString(strings.Repeat(" ", widths[i]-Width(cell)+2))
			}
		}
	}
	_, err := io.WriteString(t.out, aligned.String())
	return err
}
