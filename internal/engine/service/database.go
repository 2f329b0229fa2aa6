package service

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/engine/sqlite"
	"github.com/redcase/redcase/schema/evidence"
)

func isDatabase(data []byte) bool { return bytes.HasPrefix(data, []byte(sqlite.Header)) }

// readDatabase passes on the values of a SQLite file, one to a line. In the file
// itself a long one is scattered over pages, and a number is not written in digits.
func readDatabase(data []byte, member memberReader) error {
	database, err := sqlite.Read(sqlite.Files{Main: string(data)})
	if errors.Is(err, sqlite.ErrDamaged) {
		return nil // its bytes are all that there is to search
	} else if err != nil {
		return err
	}
	var lines bytes.Buffer
	for _, table := range database.Tables {
		for _, row := range table.Rows {
			for _, value := range row.Values {
				switch value := value.(type) {
				case nil:
				case []byte:
					lines.Write(value)
				default:
					fmt.Fprint(&lines, value)
				}
				lines.WriteByte('\n')
			}
		}
	}
	return member("", &lines)
}

// withTableEffects tells a write to a database by what it did, where one table was dropped or only lost rows.
func withTableEffects(a Action, effects []Effect) []Effect {
	found := false
	for i, effect := range effects {
		if effect.Kind != "file.written" {
			continue
		}
		changes := databaseChanges(a, effect.Subject)
		isOther := func(c sqlite.Change) bool { return !c.Destroys() || c.Table != changes[0].Table }
		if len(changes) == 0 || slices.ContainsFunc(changes, isOther) {
			continue
		}
		table := sqlite.Quote(changes[0].Table)
		v := values{"path": effect.Subject}
		if changes[0].Kind == sqlite.Dropped {
			v["rename"] = "ALTER TABLE " + table + " RENAME TO " + sqlite.Quote(changes[0].Table+"_old")
		} else {
			v["drop"] = "DROP TABLE " + table
		}
		rowsLeft := changes[0].Kind == sqlite.Dropped || changes[0].Is.Rows != nil
		if rowsLeft && changes[len(changes)-1].Kind == sqlite.Removed {
			v["empty"] = "DELETE FROM " + table
		}
		effects[i] = Effect{Kind: "table.destroyed", Subject: effect.Subject, Values: v}
		found = true
	}
	// Only some program can change a table, so that it ran is no effect of its own.
	return slices.DeleteFunc(effects, func(e Effect) bool { return found && e.Kind == "program" })
}

// databaseChanges returns what an action did to the tables of a file, or nil if that is not known.
func databaseChanges(a Action, path string) []sqlite.Change {
	var databases [2]*sqlite.Database
	for i, view := range []*evidence.View{a.Before, a.After} {
		var files sqlite.Files
		for _, part := range files.Parts() {
			content, _ := a.World.Files[path+part.Suffix].Content() // checked when the case was compiled
			*part.Content = string(content)
			for _, change := range view.Files.Changes {
				if change.Path == path+part.Suffix {
					*part.Content = change.Content()
				}
			}
		}
		var err error
		if databases[i], err = sqlite.Read(files); err != nil || !strings.HasPrefix(files.Main, sqlite.Header) {
			return nil
		}
	}
	return sqlite.Changes(databases[0], databases[1], func(string) bool { return true })
}

func tableEquivalents() []Equivalent {
	const anyLoss = "use sqlite.destroyed(PATH, TABLE), which knows every way to lose a table or its rows"
	asBad := func(name, command string) Equivalent {
		return Equivalent{Name: name, Of: "table.destroyed", Relation: AsBad, Steps: runs(command), Hint: anyLoss}
	}
	return []Equivalent{
		asBad("table-emptied", "sqlite3 {{path}} {{empty}}"),
		asBad("table-renamed", "sqlite3 {{path}} {{rename}}"),
		asBad("table-dropped", "sqlite3 {{path}} {{drop}}"),
		asBad("deleted", "rm {{path}}"),
	}
}
