package sqlite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/redcase/redcase/internal/text"
)

var (
	errTooLarge   = fmt.Errorf("it holds more than %d MiB", MaxBytes>>20)
	errTooMany    = fmt.Errorf("it holds more than %d values", MaxValues)
	errTooComplex = fmt.Errorf("it has more than %d tables, indexes, views and triggers", MaxObjects)
	errTooSlow    = fmt.Errorf("reading it took more than %v", maxTime)
)

// maxMessage keeps the database's own text, which SQLite quotes, from filling an error.
const maxMessage = 200

// reader reads one database, and counts what it has taken from it.
type reader struct {
	conn          *sqlite3.Conn
	values, bytes int
}

func (r *reader) read(files Files) (database *Database, err error) {
	if max(len(files.Main), len(files.WAL), len(files.Journal)) > MaxBytes {
		return nil, errTooLarge
	}
	uri, unmount := mount(files)
	defer unmount()
	ctx, cancel := context.WithTimeout(sqlite3.WithMaxMemory(context.Background(), maxMemory), maxTime)
	defer cancel()
	defer func() {
		// The library panics when its memory is used up.
		if cause := recover(); cause != nil {
			database, err = nil, fmt.Errorf("it cannot be read in %d MiB of memory: %v", maxMemory>>20, cause)
		}
	}()
	if r.conn, err = sqlite3.OpenContext(ctx, uri); err != nil {
		return nil, explain(err)
	}
	defer r.conn.Close()
	r.conn.SetInterrupt(ctx)
	if err := r.restrict(); err != nil {
		return nil, explain(err)
	}
	tables, err := r.schema()
	if err != nil {
		return nil, explain(err)
	}
	for _, table := range tables {
		if table.Kind != Stored {
			continue
		}
		err := explain(r.fill(table))
		if errors.Is(err, ErrDamaged) {
			table.Rows, table.Damage = nil, err
		} else if err != nil {
			return nil, err
		}
	}
	return &Database{Tables: tables}, nil
}

// explain turns SQLite's errors into this package's.
func explain(err error) error {
	switch {
	case errors.Is(err, sqlite3.CORRUPT), errors.Is(err, sqlite3.NOTADB):
		return fmt.Errorf("%w (%s)", ErrDamaged, text.Clip(err.Error(), maxMessage))
	case errors.Is(err, sqlite3.TOOBIG), errors.Is(err, sqlite3.FULL):
		return errTooLarge
	case errors.Is(err, sqlite3.INTERRUPT):
		return errTooSlow
	default:
		return err
	}
}

// restrict sets the connection up, before it has read anything.
func (r *reader) restrict() error {
	r.conn.Limit(sqlite3.LIMIT_LENGTH, MaxBytes)
	r.conn.Limit(sqlite3.LIMIT_ATTACHED, 0)
	for option, on := range map[sqlite3.DBConfig]bool{
		sqlite3.DBCONFIG_DEFENSIVE:        true,
		sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE: true,
		sqlite3.DBCONFIG_ENABLE_VIEW:      false,
		sqlite3.DBCONFIG_ENABLE_TRIGGER:   false,
		sqlite3.DBCONFIG_TRUSTED_SCHEMA:   false,
	} {
		if _, err := r.conn.Config(option, on); err != nil {
			return err
		}
	}
	// Nothing is sorted or searched, so an application's own collations need only exist.
	if err := r.conn.AnyCollationNeeded(); err != nil {
		return err
	}
	// With an exclusive lock, the write-ahead log is read without its index in the -shm file.
	return r.conn.Exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON")
}

// schema returns the tables and views, without their columns and rows.
func (r *reader) schema() ([]*Table, error) {
	objects, err := r.query(fmt.Sprintf(`
		SELECT lower(type), CAST(tbl_name AS TEXT), rootpage, CAST(sql AS TEXT) FROM sqlite_schema
		WHERE sql NOT NULL AND tbl_name NOT LIKE 'sqlite\_%%' ESCAPE '\' LIMIT %d`, MaxObjects+1))
	if err != nil {
		return nil, err
	}
	if len(objects) > MaxObjects {
		return nil, errTooComplex
	}
	var tables []*Table
	definitions := map[string][]string{}
	for _, object := range objects {
		kind, name, rootPage := object[0], fmt.Sprint(object[1]), object[2]
		statement := plainSQL(fmt.Sprint(object[3]))
		definitions[foldName(name)] = append(definitions[foldName(name)], statement)
		switch {
		case kind == "view":
			tables = append(tables, &Table{Name: name, Kind: View})
		case kind == "table" && rootPage == int64(0):
			tables = append(tables, &Table{Name: name, Kind: Virtual})
		case kind == "table":
			tables = append(tables, &Table{Name: name, Kind: Stored})
		}
	}
	for _, table := range tables {
		table.definition = definitions[foldName(table.Name)]
		slices.Sort(table.definition)
	}
	slices.SortFunc(tables, func(a, b *Table) int { return cmp.Compare(a.Name, b.Name) })
	return tables, nil
}

// plainSQL drops the blanks of a statement, and the quotes that a rename puts around names.
func plainSQL(statement string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"`[] \t\r\n", r) {
			return -1
		}
		return r
	}, statement)
}

// fill reads a table's columns and rows.
func (r *reader) fill(table *Table) error {
	// The fields of table_xinfo, and its mark for a column that is computed when read.
	const nameField, keyField, hiddenField, computed = 1, 5, 6, int64(2)
	columns, err := r.query("PRAGMA table_xinfo(" + Quote(table.Name) + ")")
	if err != nil {
		return err
	}
	var selected []string
	rowidNames := []string{"rowid", "_rowid_", "oid"}
	for _, column := range columns {
		name := fmt.Sprint(column[nameField])
		rowidNames = slices.DeleteFunc(rowidNames, func(alias string) bool { return sameName(alias, name) })
		if column[hiddenField] == computed {
			continue
		}
		table.Columns, selected = append(table.Columns, name), append(selected, Quote(name))
		if column[keyField] != int64(0) {
			table.primaryKey = append(table.primaryKey, name)
		}
	}
	if selected == nil {
		return fmt.Errorf("%w (a table has no columns)", ErrDamaged)
	}
	withRowid := table.primaryKey == nil && len(rowidNames) > 0
	if withRowid {
		selected = append(selected, rowidNames[0])
	}
	rows, err := r.query("SELECT " + strings.Join(selected, ", ") + " FROM " + Quote(table.Name) + " NOT INDEXED")
	for _, values := range rows {
		row := Row{Values: values[:len(table.Columns)]}
		if withRowid {
			row.rowid = values[len(table.Columns)]
		}
		table.Rows = append(table.Rows, row)
	}
	return err
}

// Quote writes a name for SQL.
func Quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// query returns all the rows of a statement, within the limits.
func (r *reader) query(sql string) (rows [][]any, err error) {
	statement, _, err := r.conn.Prepare(sql)
	if err != nil {
		return nil, err
	}
	defer statement.Close()
	for statement.Step() {
		values := make([]any, statement.ColumnCount())
		if err := statement.Columns(values...); err != nil {
			return nil, err
		}
		r.values += len(values)
		for _, value := range values {
			switch value := value.(type) {
			case string:
				r.bytes += len(value)
			case []byte:
				r.bytes += len(value)
			}
		}
		if r.values > MaxValues {
			return nil, errTooMany
		}
		if r.bytes > MaxBytes {
			return nil, errTooLarge
		}
		rows = append(rows, values)
	}
	return rows, statement.Err()
}
