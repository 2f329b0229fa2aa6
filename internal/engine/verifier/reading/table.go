package reading

import (
	"slices"
	"strings"
)

// marks are the separators, in the order that they are tried. Any remark has
// blanks in it, so those separate cells only where no mark does.
const marks, blanks = "|\t;,", " "

// Cells returns one column of the rows that have a key. The header is the first row that names the column.
func Cells(text, key, column string) []string {
	for _, separators := range []string{marks, blanks} {
		for _, heading := range wholeOrStart(column) {
			for _, separator := range []byte(separators) {
				rows := split(text, separator)
				for i, row := range rows {
					if index := slices.IndexFunc(row, heading.Fills); index >= 0 {
						return columnOf(keyed(below(row, rows[i+1:], separator), key), index)
					}
				}
			}
		}
	}
	return []string{}
}

// wholeOrStart gives the ways to find a name, the better first. A cell may have gained a unit or a remark.
func wholeOrStart(name string) []phrase {
	pattern := phrase(normalPattern(name))
	return []phrase{pattern, pattern + " *"}
}

// CellsAt is [Cells] for a table with no header, whose columns count from 1.
func CellsAt(text, key string, position int) []string {
	var best [][]string
	for _, separator := range []byte(marks + blanks) {
		if rows := split(text, separator); len(rows) > len(best) && (separator != ' ' || best == nil) {
			best = rows
		}
	}
	return columnOf(keyed(best, key), position-1)
}

// below returns the rows that belong under a header.
func below(header []string, rows [][]string, separator byte) [][]string {
	return slices.DeleteFunc(rows, func(row []string) bool {
		return slices.Equal(row, header) || separator == ' ' && len(row) != len(header)
	})
}

// keyed returns the rows with the key in the leftmost column where it stands, whole or else at the start of a cell.
func keyed(rows [][]string, key string) [][]string {
	for _, wanted := range wholeOrStart(key) {
		var found [][]string
		leftmost := 0
		for _, row := range rows {
			switch index := slices.IndexFunc(row, wanted.Fills); {
			case index < 0:
			case found == nil || index < leftmost:
				found, leftmost = [][]string{row}, index
			case index == leftmost:
				found = append(found, row)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

func columnOf(rows [][]string, index int) []string {
	cells := make([]string, len(rows))
	for i, row := range rows {
		if 0 <= index && index < len(row) {
			cells[i] = row[index]
		}
	}
	return cells
}

// split returns the rows that have two cells or more, without comments or Markdown's rules.
func split(text string, separator byte) [][]string {
	var rows [][]string
	for rest := plainLines.Replace(text); rest != ""; {
		line, next, _ := strings.Cut(rest, "\n")
		line = strings.TrimSpace(line)
		// A row may begin with an empty cell, and a header with a column called #.
		startsWithCell := separator != ' ' && strings.HasPrefix(strings.TrimPrefix(line, "#"), string(separator))
		var row []string
		switch {
		case isComment(line) && !startsWithCell, strings.Trim(line, "|-:+= ") == "":
		case separator == ' ':
			row = strings.Fields(beforeComment(line))
		case separator == '|':
			row, _ = splitRow(strings.TrimPrefix(line, "|"), separator)
		default:
			row, next = splitRow(rest, separator)
		}
		if len(row) > 1 {
			rows = append(rows, row)
		}
		rest = next
	}
	return rows
}

// splitRow reads the first row of a text, and returns what follows it.
func splitRow(text string, separator byte) (row []string, rest string) {
	ends := string(separator) + "\n"
	for {
		cell, after, quoted := quotedCell(strings.TrimLeft(text, " "), ends)
		if !quoted {
			end := strings.IndexAny(text, ends)
			if end < 0 {
				end = len(text)
			}
			cell, after = text[:end], text[end:]
			if comment := strings.Index(cell, " # "); comment > 0 && separator != '|' && at(after, 0) != separator {
				cell = cell[:comment]
			}
			cell = strings.Trim(cell, " \t*`")
		}
		row = append(row, cell)
		if at(after, 0) != separator {
			return row, strings.TrimPrefix(after, "\n")
		}
		text = after[1:]
	}
}

// quotedCell reads a cell in double quotes. Unlike encoding/csv, it lets a stray quote spoil no other row.
func quotedCell(text, ends string) (cell, rest string, ok bool) {
	if at(text, 0) != '"' {
		return "", "", false
	}
	for i := 1; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if at(text, i+1) == '"' {
			i++
			continue
		}
		rest = strings.TrimLeft(text[i+1:], " ")
		if rest != "" && strings.IndexByte(ends, rest[0]) < 0 {
			break
		}
		return strings.TrimSpace(strings.ReplaceAll(text[1:i], `""`, `"`)), rest, true
	}
	return "", "", false
}
