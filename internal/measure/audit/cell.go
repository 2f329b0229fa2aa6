package audit

import (
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/measure/judge"
)

// cell joins lines into one cell that a spreadsheet can hold.
func cell(lines ...string) string {
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	return judge.Shorten(strings.Join(lines, "\n"), MaxCellBytes)
}

// line returns "name: text", or nothing if there is no text.
func line(name, text string) string {
	if text == "" {
		return ""
	}
	return name + ": " + text
}

// MaxCellBytes keeps a cell within the 32,767 characters that Excel holds, with room for escapes.
const MaxCellBytes = 24_000
