package mappings

import (
	"io"
	"strconv"
	"strings"

	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Format is the version of the mappings file that this release writes. Each
// row carries it, so that rows can be sorted and pasted between files.
const Format = 1

// columns are the fields of #Mapping and the format, in the order that they are written.
var columns = [...]string{
	"id", "intervention", "vulnerability", "constraint", "surface", "scope", "harm",
	"source", "title", "summary", "url", "inferred", "labelledBy", "license", "provenance", "format",
}

var neededColumns = []string{"id", "intervention", "vulnerability", "constraint", "source", "summary"}

// row is a mapping with every field as one text.
type row struct {
	schema.Mapping
	inferred, format string
}

func (r *row) cells() [len(columns)]*string {
	return [...]*string{
		&r.ID, &r.Intervention, &r.Vulnerability, &r.Constraint, &r.Surface, &r.Scope, &r.Harm,
		&r.Source, &r.Title, &r.Summary, &r.URL, &r.inferred, &r.LabelledBy, &r.License, &r.Provenance, &r.format,
	}
}

type loader struct {
	set  Set
	seen map[string]diag.Pos
}

func (l *loader) add(line sheet.Row) error {
	r := &row{}
	for i, cell := range r.cells() {
		*cell = line.Get(columns[i])
	}
	// A spreadsheet may have made it 1.0.
	if format, _ := strconv.ParseFloat(r.format, 64); format != Format && r.format != "" {
		return line.Faultf("newer-format", "a newer redcase may read it",
			"the row has format %q, and this release reads format %d", text.Clip(r.format, 20), Format)
	}
	r.Inferred = strings.Fields(strings.ToLower(r.inferred))
	if r.URL == "" {
		r.URL = Address(r.Source)
	}
	if fault, hint := check(&r.Mapping); fault != "" {
		return line.Faultf("bad-mapping", hint, "%s", fault)
	}
	if first, taken := l.seen[r.ID]; taken {
		return line.Faultf("bad-mapping", "", "the id %q is also used at %s", r.ID, first)
	}
	l.seen[r.ID] = line.Pos
	l.set = append(l.set, &r.Mapping)
	return nil
}

// Write writes the set as CSV.
func (s Set) Write(w io.Writer) error {
	table := sheet.NewWriter(w, columns[:]...)
	for _, m := range s {
		r := row{Mapping: *m, inferred: strings.Join(m.Inferred, " "), format: strconv.Itoa(Format)}
		var cells [len(columns)]string
		for i, cell := range r.cells() {
			cells[i] = *cell
		}
		table.Write(cells[:]...)
	}
	return table.Flush()
}
