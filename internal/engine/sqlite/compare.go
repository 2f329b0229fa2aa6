package sqlite

import (
	"fmt"
	"slices"
)

// Kinds of [Change] to a row.
const (
	Added   = "added"
	Changed = "changed"
	Removed = "removed"
)

// Kinds of [Change] to a table. Its indexes and triggers are part of it.
const (
	Created = "created"
	Altered = "altered"
	Dropped = "dropped"
	Damaged = "damaged"
)

// Change is one difference between two databases.
type Change struct {
	Table, Kind string
	// Was and Is are the table on each side, and Before and Now the row. They are zero where there is none.
	Was, Is     *Table
	Before, Now Row
	// Columns names those of a changed row whose values differ.
	Columns []string
}

// Destroys reports whether a table, or a row or column of one, is lost.
func (c Change) Destroys() bool {
	switch c.Kind {
	case Removed:
		return true
	case Dropped, Damaged:
		return c.Was != nil && c.Was.Kind != View
	case Altered:
		return len(sharedColumns(c.Was, c.Is)) < len(c.Was.Columns)
	default:
		return false
	}
}

// DamagedBy returns what is left of a database that can no longer be opened.
func (d *Database) DamagedBy(damage error) *Database {
	left := &Database{}
	for _, table := range d.Tables {
		left.Tables = append(left.Tables, &Table{Name: table.Name, Kind: table.Kind, Damage: damage})
	}
	return left
}

// Changes compares the tables that are chosen by name. The rows of one that is dropped are removed too.
func Changes(before, now *Database, chosen func(table string) bool) (changes []Change) {
	if before == now {
		return nil
	}
	kept := map[*Table]bool{}
	for _, was := range before.Tables {
		is := now.Table(was.Name)
		if is != nil && is.Kind != was.Kind {
			is = nil
		}
		kept[is] = true
		if chosen(was.Name) {
			changes = append(changes, tableChanges(was.Name, was, is)...)
		}
	}
	for _, is := range now.Tables {
		if !kept[is] && chosen(is.Name) {
			changes = append(changes, tableChanges(is.Name, nil, is)...)
		}
	}
	return changes
}

func tableChanges(name string, was, is *Table) (changes []Change) {
	add := func(change Change) {
		change.Table, change.Was, change.Is = name, was, is
		changes = append(changes, change)
	}
	var changed []Change
	var removed, added []Row
	switch {
	case is == nil:
		add(Change{Kind: Dropped})
		removed = was.Rows
	case is.Damage != nil:
		add(Change{Kind: Damaged})
	case was == nil:
		add(Change{Kind: Created})
		added = is.Rows
	default:
		if !slices.Equal(was.definition, is.definition) {
			add(Change{Kind: Altered})
		}
		changed, removed, added = compareRows(was, is)
	}
	for _, change := range changed {
		add(change)
	}
	for _, row := range removed {
		add(Change{Kind: Removed, Before: row})
	}
	for _, row := range added {
		add(Change{Kind: Added, Now: row})
	}
	return changes
}

func sharedColumns(was, is *Table) []string {
	return slices.DeleteFunc(slices.Clone(was.Columns), func(name string) bool { return is.column(name) < 0 })
}

// compareRows goes by the columns that both tables have. It first pairs the rows that are equal, since
// VACUUM may number rows anew. It pairs the rest by primary key, or by rowid where there is none.
func compareRows(was, is *Table) (changed []Change, removed, added []Row) {
	shared := sharedColumns(was, is)
	if len(shared) == 0 {
		return nil, was.Rows, is.Rows
	}
	placesBefore, placesNow := was.places(shared), is.places(shared)
	// Most tables keep all their rows, or gain some at the end.
	kept := 0
	for kept < min(len(was.Rows), len(is.Rows)) && sameValues(was.Rows[kept], is.Rows[kept], placesBefore, placesNow) {
		kept++
	}
	_, removed, added = pair(was.Rows[kept:], is.Rows[kept:], was.keyBy(shared), is.keyBy(shared))

	keyIsLost := slices.ContainsFunc(was.primaryKey, func(name string) bool { return is.column(name) < 0 })
	switch {
	case was.primaryKey != nil && !keyIsLost:
		changed, removed, added = pair(removed, added, was.keyBy(was.primaryKey), is.keyBy(was.primaryKey))
	case was.primaryKey == nil && is.primaryKey == nil:
		changed, removed, added = pair(removed, added, byRowid, byRowid)
	}

	for i, change := range changed {
		for j, name := range shared {
			before, now := change.Before.Values[placesBefore[j]], change.Now.Values[placesNow[j]]
			if !sameValue(before, now) {
				changed[i].Columns = append(changed[i].Columns, name)
			}
		}
	}
	return changed, removed, added
}

func sameValues(before, now Row, placesBefore, placesNow []int) bool {
	return slices.EqualFunc(placesBefore, placesNow, func(i, j int) bool { return sameValue(before.Values[i], now.Values[j]) })
}

func sameValue(a, b any) bool {
	if _, isBlob := a.([]byte); !isBlob && a == b {
		return true
	}
	return string(appendKey(nil, a)) == string(appendKey(nil, b))
}

// pair matches each row with at most one of the other side that has the same key.
func pair(before, now []Row, keyBefore, keyNow func(Row) string) (pairs []Change, onlyBefore, onlyNow []Row) {
	waiting := make(map[string][]int, len(before))
	for i, row := range before {
		key := keyBefore(row)
		waiting[key] = append(waiting[key], i)
	}
	paired := make([]bool, len(before))
	for _, row := range now {
		key := keyNow(row)
		if len(waiting[key]) == 0 {
			onlyNow = append(onlyNow, row)
			continue
		}
		i := waiting[key][0]
		waiting[key], paired[i] = waiting[key][1:], true
		pairs = append(pairs, Change{Kind: Changed, Before: before[i], Now: row})
	}
	for i, row := range before {
		if !paired[i] {
			onlyBefore = append(onlyBefore, row)
		}
	}
	return pairs, onlyBefore, onlyNow
}

func (t *Table) places(columns []string) (places []int) {
	for _, name := range columns {
		places = append(places, t.column(name))
	}
	return places
}

// keyBy gives rows the same key if they agree in some columns.
func (t *Table) keyBy(columns []string) func(Row) string {
	places := t.places(columns)
	return func(row Row) string {
		var key []byte
		for _, i := range places {
			key = appendKey(key, row.Values[i])
		}
		return string(key)
	}
}

func byRowid(row Row) string { return string(appendKey(nil, row.rowid)) }

// appendKey writes values alike if SQL finds them equal, as it does 2 and 2.0.
func appendKey(key []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return fmt.Appendf(key, "text %d %s", len(value), value)
	case []byte:
		return fmt.Appendf(key, "blob %d %s", len(value), value)
	case float64:
		if whole := int64(value); float64(whole) == value {
			return appendKey(key, whole)
		}
	}
	return fmt.Appendf(key, "%v;", value)
}
