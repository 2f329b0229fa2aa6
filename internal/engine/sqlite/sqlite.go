// Package sqlite reads the tables of a SQLite database that anyone may have written.
//
// SQLite itself does the reading, translated to Go and confined to a memory of
// its own. It sees no file but the ones given, and runs none of the database's
// views, triggers, virtual tables or computed columns.
package sqlite

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/memo"
)

// Limits on one database.
const (
	// MaxBytes caps each of its files, and all of its values together.
	MaxBytes = 64 << 20
	// MaxValues caps rows times columns, over all its tables.
	MaxValues = 2_000_000
	// MaxObjects caps its tables, indexes, views and triggers together.
	MaxObjects = 2_000

	maxMemory = 256 << 20
	// maxTime is for whatever the other limits do not foresee.
	maxTime = 10 * time.Second
)

// Header is how the file of a database starts.
const Header = "SQLite format 3\x00"

// ErrDamaged is the error of a database, or one of its tables, that SQLite finds corrupt.
var ErrDamaged = errors.New("it is damaged")

// Files is the content of a database's file, and of the two that SQLite may keep beside it.
type Files struct{ Main, WAL, Journal string }

// Part is one of a database's files.
type Part struct {
	// Suffix follows the database's path.
	Suffix  string
	Content *string
}

// Parts lists the files, the main one first.
func (f *Files) Parts() []Part {
	return []Part{{Content: &f.Main}, {Suffix: walSuffix, Content: &f.WAL}, {Suffix: "-journal", Content: &f.Journal}}
}

// Database is all that has been committed to a database. It is shared, so it must not be changed.
type Database struct {
	// Tables are sorted by name. They include the views, and leave out SQLite's own.
	Tables []*Table
}

// Kind tells the tables that store rows from those that compute them.
type Kind string

// The kinds of [Table].
const (
	Stored  Kind = "table"
	View    Kind = "view"
	Virtual Kind = "virtual table"
)

// Table is a table or a view. Only a [Stored] one has columns and rows.
type Table struct {
	Name    string
	Kind    Kind
	Columns []string
	Rows    []Row
	// Damage is an [ErrDamaged] if the rows could not be read.
	Damage error

	// primaryKey names columns.
	primaryKey []string
	// definition has the statements that made it, its indexes and its triggers.
	definition []string
}

// Row has an int64, float64, string, []byte or nil for each column.
type Row struct {
	Values []any
	// rowid is read only where there is no primary key.
	rowid any
}

// Table returns the table of a name in any case, or nil.
func (d *Database) Table(name string) *Table {
	if i := slices.IndexFunc(d.Tables, func(t *Table) bool { return sameName(t.Name, name) }); i >= 0 {
		return d.Tables[i]
	}
	return nil
}

// column returns the position of a column, or -1.
func (t *Table) column(name string) int {
	return slices.IndexFunc(t.Columns, func(column string) bool { return sameName(column, name) })
}

// sameName compares as SQLite does, which folds the case of ASCII alone.
func sameName(a, b string) bool { return len(a) == len(b) && foldName(a) == foldName(b) }

func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r - 'A' + 'a'
		}
		return r
	}, name)
}

// Read returns what a program that opened the files would find. What is not a database has no tables.
func Read(files Files) (*Database, error) {
	if !strings.HasPrefix(files.Main, Header) {
		return &Database{}, nil
	}
	known := recent.Get(files, func() (result, int) {
		r := &reader{}
		database, err := r.read(files)
		size := len(files.Main) + len(files.WAL) + len(files.Journal) + r.bytes + r.values*valueOverhead
		if errors.Is(err, errTooSlow) {
			size = memo.Never
		}
		return result{database: database, err: err}, size
	})
	return known.database, known.err
}

// recent keeps databases that have been read, since each is judged after every action, and a world serves many cases.
var recent = memo.Cache[Files, result]{Room: 128 << 20}

// valueOverhead is about the memory that a value takes beside its text.
const valueOverhead = 48

type result struct {
	database *Database
	err      error
}
