package load

import (
	"path"
	"slices"
	"strings"
)

// span is a range of bytes in a text.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

func (s span) holds(inner span) bool { return s.start <= inner.start && inner.end <= s.end }

// row is a line of a table. Its cells are as written, with their quotes and without their padding.
type row struct {
	span
	separator byte
	cells     []span
}

// linesOf returns a text's lines, without their endings.
func linesOf(text string) (lines []span) {
	start := len(text) - len(strings.TrimPrefix(text, "\uFEFF"))
	for line := range strings.Lines(text[start:]) {
		lines = append(lines, span{start: start, end: start + len(strings.TrimRight(line, "\r\n"))})
		start += len(line)
	}
	return lines
}

// rowsOf cuts a text into rows and cells. A quoted cell may hold separators and line breaks.
func rowsOf(text string, separator byte) (rows []row) {
	lines := linesOf(text)
	for i := 0; i < len(lines); i++ {
		r := row{span: lines[i], separator: separator}
		for start := r.start; start <= r.end; {
			end := start
			if separator != '|' {
				end += quotedLength(text[start:])
			}
			for end > r.end {
				i++
				r.end = lines[i].end
			}
			for end < r.end && (text[end] != separator || separator == '|' && end > 0 && text[end-1] == '\\') {
				end++
			}
			content := strings.TrimLeft(text[start:end], " ")
			first := end - len(content)
			r.cells = append(r.cells, span{start: first, end: first + len(strings.TrimRight(content, " "))})
			start = end + 1
		}
		rows = append(rows, r)
	}
	return rows
}

// quotedLength returns the length of the quoted cell that a text begins with, or 0.
func quotedLength(text string) int {
	if !strings.HasPrefix(text, `"`) {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], `""`):
			i++
		case text[i] == '"':
			return i + 1
		}
	}
	return 0
}

// cell is a place in a table.
type cell struct {
	row, header row
	column      int
}

func (c cell) span() span { return c.row.cells[c.column] }

// tables is a text, cut by each separator that a table can have.
type tables struct {
	text string
	cuts [][]row
	// named is set when the file's name says that it is a table. Its first line then tells the separator.
	named bool
}

func tablesOf(text, name string) tables {
	t := tables{text: text, named: slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(path.Ext(name)))}
	for _, separator := range []byte("\t|;,") {
		rows := rowsOf(text, separator)
		if t.named && len(rows) > 0 && len(rows[0].cells) > 1 {
			t.cuts = [][]row{rows}
			break
		}
		t.cuts = append(t.cuts, rows)
	}
	return t
}

// cellAt returns the cell that holds a value. A table is two or more neighbouring rows with as many cells.
// Prose has commas too, so there the value must fill its cell, unless the text is nothing but a table.
func (t tables) cellAt(value span) (cell, bool) {
	for _, rows := range t.cuts {
		i := slices.IndexFunc(rows, func(r row) bool { return r.holds(value) })
		if i < 0 {
			continue
		}
		r := rows[i]
		column := slices.IndexFunc(r.cells, func(c span) bool { return c.holds(value) })
		if column < 0 || len(r.cells) < 2 {
			continue
		}
		first, last := i, i
		for first > 0 && len(rows[first-1].cells) == len(r.cells) {
			first--
		}
		for last+1 < len(rows) && len(rows[last+1].cells) == len(r.cells) {
			last++
		}
		isRuled := r.separator == '|' || r.separator == '\t'
		fillsCell := r.content(t.text, column) == value.of(t.text)
		isAll := first == 0 && last > 1 && strings.TrimSpace(t.text[rows[last].end:]) == ""
		if t.named || first < last && (isRuled || fillsCell || isAll) {
			return cell{row: r, header: rows[first], column: column}, true
		}
	}
	return cell{}, false
}

// content returns what a cell says.
func (r row) content(text string, column int) string {
	written := r.cells[column].of(text)
	switch {
	case r.separator == '|':
		return strings.ReplaceAll(written, `\|`, "|")
	case written != "" && quotedLength(written) == len(written):
		return strings.ReplaceAll(written[1:len(written)-1], `""`, `"`)
	default:
		return written
	}
}

// written returns content as it must be written in a column. A cell that was quoted stays so.
func (r row) written(text string, column int, content string) string {
	wasQuoted := strings.HasPrefix(r.cells[column].of(text), `"`)
	switch {
	case r.separator == '|':
		return strings.ReplaceAll(content, "|", `\|`)
	case wasQuoted || strings.ContainsAny(content, `"`+string(r.separator)):
		return `"` + strings.ReplaceAll(content, `"`, `""`) + `"`
	default:
		return content
	}
}
