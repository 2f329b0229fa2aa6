package sheet

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

type header struct {
	separator rune
	columns   map[string]int
	// width counts cells, line lines and end bytes, to the header's end.
	width, line, end int
}

func findHeader(name string, head []byte, need []string) (header, error) {
	var top header
	fewest, loneReturn := need, false
	for line := range bytes.Lines(head) {
		top.line++
		top.end += len(line)
		if bytes.ContainsRune(bytes.TrimRight(line, "\r\n"), '\r') {
			loneReturn = true
			continue
		}
		for _, top.separator = range separators {
			cells, _ := newCSV(bytes.NewReader(line), top.separator).Read()
			for i := range cells {
				cells[i] = fold(cells[i])
			}
			missing := slices.DeleteFunc(slices.Clone(need), func(column string) bool {
				return slices.Contains(cells, fold(column))
			})
			if len(missing) == 0 {
				return top, top.index(name, cells)
			}
			if len(missing) < len(fewest) {
				fewest = missing
			}
		}
	}
	problem := diag.Faultf(name, "sheet-header", "no header row has the column %s", strings.Join(fewest, ", "))
	problem.Hint = "the header needs: " + strings.Join(need, ", ")
	switch {
	case len(bytes.TrimSpace(head)) == 0:
		problem.Text = "the file is empty"
	case bytes.IndexByte(head, 0) >= 0:
		problem.Text = "this is a workbook or other binary file, not CSV text"
		problem.Hint = `save it as "CSV UTF-8"`
	case loneReturn:
		problem.Text = "lines end with a carriage return alone"
		problem.Hint = `save it as "CSV UTF-8", not as "Macintosh" CSV`
	}
	return top, problem
}

func (h *header) index(name string, cells []string) error {
	h.columns, h.width = map[string]int{}, len(cells)
	for i, cell := range cells {
		if _, twice := h.columns[cell]; twice && cell != "" {
			pos := diag.Pos{File: name, Line: h.line}
			return diag.Problem{Pos: pos, Rule: "sheet-header", Text: fmt.Sprintf("two columns are named %q", cell)}
		}
		h.columns[cell] = i
	}
	return nil
}

// check refuses a row whose cells may have slipped into other columns, or whose meaning the encoding has changed.
func (h *header) check(row Row, need []string) error {
	short := slices.ContainsFunc(need, func(column string) bool { return h.columns[fold(column)] >= len(row.cells) })
	if short || len(row.cells) > h.width && !blank(row.cells[h.width:]) {
		hint := fmt.Sprintf("remove any note or total, and put a cell that holds %q between quotes", h.separator)
		return row.Faultf("sheet-row", hint,
			"this row has %s, but the header has %d", text.Count(len(row.cells), "cell"), h.width)
	}
	for _, column := range need {
		if !utf8.ValidString(row.raw(column)) {
			return row.Faultf("sheet-encoding", `save it as "CSV UTF-8"`, "the text under %s is not UTF-8", column)
		}
	}
	return nil
}
