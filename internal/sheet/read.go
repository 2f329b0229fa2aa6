// Package sheet reads CSV files as people and spreadsheets save them, and
// writes ones that are safe to open.
package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

const (
	// MaxBytes is the size of the largest file that is read.
	MaxBytes = 1 << 30
	// MaxHeadBytes is how far into a file the header may end.
	MaxHeadBytes = 64 << 10
	// maxProblems ends the reading of a file that is wrong throughout.
	maxProblems = 100
)

const separators = ",;\t|"

// Row is one row below the header. It is valid only during the call that receives it.
type Row struct {
	Pos     diag.Pos
	cells   []string
	columns map[string]int
	// headerLine is the number of the line that names the columns.
	headerLine int
}

// Has reports whether the file has a column.
func (r Row) Has(column string) bool {
	_, ok := r.columns[fold(column)]
	return ok
}

// Others returns the file's named columns that are none of these, and the header's place.
// Their names are in lower case, with no spaces, hyphens or underscores.
func (r Row) Others(known []string) (others []string, header diag.Pos) {
	for _, column := range slices.Sorted(maps.Keys(r.columns)) {
		if column != "" && !slices.ContainsFunc(known, func(name string) bool { return fold(name) == column }) {
			others = append(others, column)
		}
	}
	return others, diag.Pos{File: r.Pos.File, Line: r.headerLine}
}

// Get returns a cell without the space around it or the guards that [Writer] adds, or "" if there is none.
func (r Row) Get(column string) string {
	return strings.ToValidUTF8(strings.TrimSpace(unguard(r.raw(column))), "\uFFFD")
}

func (r Row) raw(column string) string {
	if i, ok := r.columns[fold(column)]; ok && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r Row) repeatsHeader(need []string) bool {
	return !slices.ContainsFunc(need, func(column string) bool { return fold(r.raw(column)) != fold(column) })
}

// Faultf returns a fault in this row.
func (r Row) Faultf(rule, hint, format string, args ...any) diag.Problem {
	return diag.Problem{Pos: r.Pos, Rule: rule, Text: fmt.Sprintf(format, args...), Hint: hint}
}

// Read passes each row of a file to use. The header is the first row that
// names every needed column, whatever its separator, letter case and spacing.
// Rows above it, empty rows and repeats of it are passed over. Faults in the
// file and those that use returns come together, as [diag.Problems].
func Read(path string, need []string, use func(Row) error) error {
	return read(path, need, false, use)
}

// ReadLoose is [Read] for a file that was published with bare quotes inside its cells.
func ReadLoose(path string, need []string, use func(Row) error) error {
	return read(path, need, true, use)
}

func read(path string, need []string, loose bool, use func(Row) error) error {
	file, err := os.Open(path)
	if err != nil {
		return diag.Faultf(path, "sheet-unreadable", "cannot read this file: %v", errors.Unwrap(err))
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return diag.Faultf(path, "sheet-unreadable", "this is a folder, not a CSV file")
	case info.Size() > MaxBytes:
		return diag.Faultf(path, "sheet-too-large", "the file is larger than %d MiB", MaxBytes>>20)
	}
	return readRows(path, file, need, loose, use)
}

// Parse is [Read] for content that is not in a file.
func Parse(name string, r io.Reader, need []string, use func(Row) error) error {
	return readRows(name, r, need, false, use)
}

func readRows(name string, r io.Reader, need []string, loose bool, use func(Row) error) error {
	input := bufio.NewReaderSize(text.NewReader(r), MaxHeadBytes)
	head, err := input.Peek(MaxHeadBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	top, err := findHeader(name, head, need)
	if err != nil {
		return err
	}
	_, _ = input.Discard(top.end) // These bytes were just peeked at.
	rows := newCSV(input, top.separator)
	rows.LazyQuotes = loose
	var problems diag.Problems
	for len(problems) < maxProblems {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			problems.Add(diag.Problem{
				Pos: diag.Pos{File: name, Line: top.line + bad.StartLine}, Rule: "sheet-syntax", Text: bad.Err.Error(),
				Hint: `put a cell that holds " between quotes, and double each " inside it`,
			})
			continue
		}
		if err != nil {
			return err
		}
		line, _ := rows.FieldPos(0)
		row := Row{Pos: diag.Pos{File: name, Line: top.line + line}, cells: cells, columns: top.columns, headerLine: top.line}
		if blank(cells) || row.repeatsHeader(need) {
			continue
		}
		err = top.check(row, need)
		if err == nil {
			err = use(row)
		}
		if err != nil && diag.Of(err) == nil {
			return err
		}
		problems.Add(diag.Of(err)...)
	}
	return problems.Err()
}

func newCSV(r io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(r)
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord = separator, -1, true
	// Trimming would swallow the empty cells of a file that tabs separate.
	rows.TrimLeadingSpace = separator != '\t'
	return rows
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// fold makes "Seed case", "seedCase" and "seed_case" one name.
func fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return name
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _-\t\u00a0\ufeff", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}
