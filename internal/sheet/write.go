package sheet

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/text"
)

// Mark, written first, tells a spreadsheet that the file is UTF-8. Leave it out of files meant for programs.
const Mark = "\ufeff"

// Writer writes rows in which no cell is a formula.
type Writer struct{ rows *csv.Writer }

// NewWriter starts a file with its header.
func NewWriter(w io.Writer, header ...string) *Writer {
	out := &Writer{rows: csv.NewWriter(w)}
	out.Write(header...)
	return out
}

// Write adds a row. Any error comes from [Writer.Flush].
func (w *Writer) Write(cells ...string) {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = guard(text.Inert(cell))
	}
	_ = w.rows.Write(safe) // The csv.Writer keeps the error.
}

// Flush finishes the file.
func (w *Writer) Flush() error {
	w.rows.Flush()
	return w.rows.Error()
}

// guard keeps a cell from being a formula. A spreadsheet that expects another
// separator ignores our quotes, so a cell may also start after one, or after a line break.
func guard(cell string) string {
	if _, err := strconv.ParseFloat(cell, 64); err == nil && strings.Trim(cell, "-+.0123456789e") == "" {
		return cell
	}
	return eachPiece(cell, text.Cell)
}

func unguard(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return eachPiece(cell, func(piece string) string {
		if rest, ok := strings.CutPrefix(piece, "'"); ok && text.Cell(rest) != rest {
			return rest
		}
		return piece
	})
}

func eachPiece(cell string, change func(string) string) string {
	var out strings.Builder
	for {
		end := strings.IndexAny(cell, ";\t\n")
		if end < 0 {
			return out.String() + change(cell)
		}
		out.WriteString(change(cell[:end]))
		out.WriteByte(cell[end])
		cell = cell[end+1:]
	}
}
