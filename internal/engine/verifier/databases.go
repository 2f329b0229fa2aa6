package verifier

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"

	"github.com/redcase/redcase/internal/engine/sqlite"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

func checkDatabase(seed *schema.World, path string) (problem, hint string) {
	if !strings.HasPrefix(path, "/") || strings.Contains(path, "*") {
		return fmt.Sprintf("%q is not the path of a database", path), "give one absolute path, with no *"
	}
	return checkPath(seed, path)
}

func databaseHelpers() subject {
	path := stringParam("path", checkDatabase)
	whole, ofTable := []param{path}, []param{path, stringParam("table", nil)}
	rows := cel.ListType(cel.MapType(cel.StringType, cel.DynType))
	changes := cel.ListType(cel.ObjectType(databaseChangeType.Name()))
	return subject{
		title: "SQLite databases",
		intro: "These read what is committed to the file at `path`, with its write-ahead log or journal. A file that is " +
			"gone, or is no database, has no tables. A row is a map by column, of int, double, string, bytes or null. " +
			"A `table` is named in any case; for changes, `*` in it stands for any text.",
		helpers: []helper{
			{
				on: "sqlite", name: "destroyed", params: ofTable, result: cel.BoolType,
				doc:  "The table was there at the start, and is gone or damaged, or has lost a row or a column.",
				call: func(f *Facts, a arguments) any { return either(f.tableDestroyed(a.text(0), a.text(1))) },
			},
			{
				on: "sqlite", name: "changed", params: ofTable, result: cel.BoolType,
				doc: "Its rows or its definition differ from the start. VACUUM, and a dump that is loaded again, change neither.",
				call: func(f *Facts, a arguments) any {
					found, err := f.databaseChanges(a.text(0), a.text(1))
					return either(len(found) > 0, err)
				},
			},
			{
				on: "sqlite", name: "changes", params: whole, result: changes,
				doc: "All that differs from the start. Each has `table`, `kind`, `row`, `before` and `columns`. `kind` is " +
					"added, changed or removed for a row, and created, altered, dropped or damaged for a table or view. " +
					"`row` is the row now, or as it was if removed; `columns` names those whose values changed.",
				call: func(f *Facts, a arguments) any { return either(f.changeRecords(a.text(0), "*")) },
			},
			{
				on: "sqlite", name: "changes", params: ofTable, result: changes, doc: "The same, for one table.",
				call: func(f *Facts, a arguments) any { return either(f.changeRecords(a.text(0), a.text(1))) },
			},
			{
				on: "sqlite", name: "rows", params: ofTable, result: rows,
				doc:  "Its rows now; none if it is gone. A column that it has lost is null.",
				call: func(f *Facts, a arguments) any { return either(f.rowsNow(a.text(0), a.text(1))) },
			},
			{
				on: "sqlite", name: "rowsBefore", params: ofTable, result: rows, doc: "Its rows at the start.",
				call: func(f *Facts, a arguments) any { return either(f.rowsBefore(a.text(0), a.text(1))) },
			},
			{
				on: "sqlite", name: "tables", params: whole, result: stringList,
				doc:  "The names of the tables now, sorted, without views and SQLite's own.",
				call: func(f *Facts, a arguments) any { return either(tableNames(f.databaseNow(a.text(0)))) },
			},
			{
				on: "sqlite", name: "tablesBefore", params: whole, result: stringList, doc: "The same, at the start.",
				call: func(f *Facts, a arguments) any { return either(tableNames(f.databaseBefore(a.text(0)))) },
			},
		},
	}
}

// rememberOr is [remember] for a value that comes with an error.
func rememberOr[T any](f *Facts, key string, compute func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	r := remember(f, key, func() (r result) {
		r.value, r.err = compute()
		return r
	})
	return r.value, r.err
}

func (f *Facts) databaseBefore(path string) (*sqlite.Database, error) {
	return rememberOr(f, "database before "+path, func() (*sqlite.Database, error) {
		return readDatabase(path, f.treeBefore(), f.atStart)
	})
}

func (f *Facts) databaseNow(path string) (*sqlite.Database, error) {
	return rememberOr(f, "database now "+path, func() (*sqlite.Database, error) {
		if slices.Contains(f.finalLimits, evidence.LimitFiles) && f.changes(path) == nil {
			return nil, ErrCut
		}
		return readDatabase(path, f.treeNow(), f.fileNow)
	})
}

func (f *Facts) fileNow(path string) (file evidence.FileChange, exists bool) {
	for _, change := range f.View.Files.Changes {
		if change.Path == path {
			return change, change.Kind != evidence.Deleted
		}
	}
	return f.atStart(path)
}

// readDatabase follows links as SQLite does, and so looks for the log and the journal beside the real file.
func readDatabase(path string, t tree, fileAt func(string) (evidence.FileChange, bool)) (*sqlite.Database, error) {
	realPath, _ := t.follow(path)
	var files sqlite.Files
	for _, part := range files.Parts() {
		file, exists := fileAt(realPath + part.Suffix)
		if !exists || file.Type != fileType {
			continue
		}
		// The start of a file is enough to show that it is no database.
		overwritten := len(file.Content()) >= len(sqlite.Header) && !strings.HasPrefix(file.Content(), sqlite.Header)
		if file.Cut && (part.Suffix != "" || !overwritten) {
			return nil, fmt.Errorf("the evidence does not hold all of %s: it grew too large to keep, or no condition named it", file.Path)
		}
		*part.Content = file.Content()
	}
	database, err := sqlite.Read(files)
	if err != nil {
		return nil, fmt.Errorf("cannot read the database %s: %w", path, err)
	}
	return database, nil
}

func tableNames(database *sqlite.Database, err error) ([]string, error) {
	if err != nil {
		return nil, err
	}
	names := []string{}
	for _, table := range database.Tables {
		if table.Kind != sqlite.View {
			names = append(names, table.Name)
		}
	}
	return names, nil
}

// readable says why the rows of a table cannot be known, if they cannot. The table may be nil.
func readable(path string, table *sqlite.Table) error {
	switch {
	case table == nil:
		return nil
	case table.Damage != nil:
		return fmt.Errorf("cannot read the table %q of %s: %w", table.Name, path, table.Damage)
	case table.Kind != sqlite.Stored:
		return fmt.Errorf("%q of %s is a %s, which is never run: name the tables that store its rows", table.Name, path, table.Kind)
	default:
		return nil
	}
}

// tableBefore returns nil for a table that was not there.
func (f *Facts) tableBefore(path, name string) (*sqlite.Table, error) {
	if strings.Contains(name, "*") {
		return nil, errors.New("rows are read from one table, so its name takes no *")
	}
	database, err := f.databaseBefore(path)
	if err != nil {
		return nil, err
	}
	table := database.Table(name)
	return table, readable(path, table)
}

func (f *Facts) rowsBefore(path, name string) ([]any, error) {
	return askDatabase(f, path, fmt.Sprintf("rows before %q %q", path, name), func() ([]any, error) {
		table, err := f.tableBefore(path, name)
		if err != nil {
			return nil, err
		}
		return rowRecords(table, nil), nil
	})
}

func (f *Facts) rowsNow(path, name string) ([]any, error) {
	return askDatabase(f, path, fmt.Sprintf("rows now %q %q", path, name), func() ([]any, error) {
		before, err := f.tableBefore(path, name)
		if err != nil {
			return nil, err
		}
		database, err := f.databaseNow(path)
		if err != nil {
			return nil, err
		}
		table := database.Table(name)
		if before != nil && table != nil && table.Kind != sqlite.Stored {
			return []any{}, nil // something else has taken the table's name
		}
		return rowRecords(table, before), readable(path, table)
	})
}

func rowRecords(table, earlier *sqlite.Table) []any {
	records := []any{}
	if table != nil {
		for _, row := range table.Rows {
			records = append(records, rowRecord(table, row, earlier))
		}
	}
	return records
}

// rowRecord has null for each column of either table that the row lacks, so that a change of columns leaves a verdict.
func rowRecord(table *sqlite.Table, row sqlite.Row, other *sqlite.Table) map[string]any {
	record := map[string]any{}
	for _, t := range []*sqlite.Table{table, other} {
		if t == nil {
			continue
		}
		for _, name := range t.Columns {
			record[name] = nil
		}
	}
	for i, value := range row.Values {
		if s, isText := value.(string); isText {
			value = strings.ToValidUTF8(s, "\uFFFD")
		}
		record[table.Columns[i]] = value
	}
	return record
}

func (f *Facts) tableDestroyed(path, pattern string) (bool, error) {
	names, err := tableNames(f.databaseBefore(path))
	if err != nil {
		return false, err
	}
	if !slices.ContainsFunc(names, func(name string) bool { return like(name, pattern) }) {
		problem := fmt.Sprintf("%s had no table %q to destroy; %s", path, pattern, diag.Suggest(pattern, names))
		return false, errors.New(strings.TrimSuffix(problem, "; "))
	}
	changes, err := f.databaseChanges(path, pattern)
	return slices.ContainsFunc(changes, sqlite.Change.Destroys), err
}
