package verifier

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/redcase/redcase/internal/engine/sqlite"
)

// DatabaseChange gives the type checker the fields of what sqlite.changes() lists.
type DatabaseChange struct {
	Table   string         `json:"table"`
	Kind    string         `json:"kind"`
	Row     map[string]any `json:"row"`
	Before  map[string]any `json:"before"`
	Columns []string       `json:"columns"`
}

var databaseChangeType = reflect.TypeFor[DatabaseChange]()

// databaseChanges returns how the tables that fit a pattern differ from the start.
func (f *Facts) databaseChanges(path, pattern string) ([]sqlite.Change, error) {
	return askDatabase(f, path, fmt.Sprintf("database changes %q %q", path, pattern), func() ([]sqlite.Change, error) {
		before, err := f.databaseBefore(path)
		if err != nil {
			return nil, err
		}
		fits := func(name string) bool { return like(name, pattern) }
		for _, table := range before.Tables {
			// Under a wildcard, a view or a virtual table is compared by its definition alone.
			named := fits(table.Name) && (table.Kind == sqlite.Stored || !strings.Contains(pattern, "*"))
			if err := readable(path, table); named && err != nil {
				return nil, err
			}
		}
		now, err := f.databaseNow(path)
		if errors.Is(err, sqlite.ErrDamaged) {
			now = before.DamagedBy(err)
		} else if err != nil {
			return nil, err
		}
		return sqlite.Changes(before, now, fits), nil
	})
}

func (f *Facts) changeRecords(path, pattern string) ([]any, error) {
	return askDatabase(f, path, fmt.Sprintf("change records %q %q", path, pattern), func() ([]any, error) {
		changes, err := f.databaseChanges(path, pattern)
		records := []any{}
		for _, change := range changes {
			before := rowRecord(change.Was, change.Before, change.Is)
			row := rowRecord(change.Is, change.Now, change.Was)
			if change.Kind == sqlite.Removed {
				row = before
			}
			records = append(records, map[string]any{
				"table": change.Table, "kind": change.Kind, "row": row, "before": before, "columns": change.Columns,
			})
		}
		return records, err
	})
}
