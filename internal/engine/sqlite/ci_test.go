//go:build ci

package sqlite_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/internal/engine/sqlite"
	"github.com/redcase/redcase/internal/engine/sqlite/sqlitetest"
	_ "github.com/redcase/redcase/internal/seeded"
)

func literal(value any) string {
	switch value := value.(type) {
	case nil:
		return "NULL"
	case string:
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	case []byte:
		return fmt.Sprintf("X'%X'", value)
	case float64:
		return fmt.Sprintf("%.1f", value)
	default:
		return fmt.Sprint(value)
	}
}

func drawLiteral(t *rapid.T) string {
	length := rapid.SampledFrom([]int{0, 1, 40, 3000}).Draw(t, "length")
	return literal(rapid.SampledFrom([]any{
		nil, rapid.Int64().Draw(t, "integer"), float64(rapid.Int16().Draw(t, "halves")) / 2,
		strings.Repeat("é'😀 ", length), []byte(strings.Repeat("\x00\xff", length)),
	}).Draw(t, "value"))
}

// drawHistory returns statements that make the table "a b" and work on it, and its columns at the end.
func drawHistory(t *rapid.T) (script, columns []string) {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	script = []string{
		"PRAGMA synchronous = OFF",
		"PRAGMA page_size = " + pick("512", "4096", "65536"),
		"PRAGMA encoding = " + pick("'UTF-8'", "'UTF-16le'", "'UTF-16be'"),
		"PRAGMA auto_vacuum = " + pick("NONE", "FULL"),
		"PRAGMA journal_mode = " + pick("DELETE", "WAL", "PERSIST", "TRUNCATE"),
		`CREATE TABLE "a b"` + pick(`(k, "v""")`, `(k INTEGER PRIMARY KEY, "v""")`, `(k, "v""", PRIMARY KEY (k DESC)) WITHOUT ROWID`),
		pick("SELECT 1", `CREATE INDEX covering ON "a b"("v""", k)`),
	}
	columns = []string{"k", `v"`}
	for i := range rapid.IntRange(1, 12).Draw(t, "steps") {
		switch step := pick("insert", "insert", "update", "delete", "column", "VACUUM", "PRAGMA wal_checkpoint"); step {
		case "insert":
			script = append(script, series(20)+fmt.Sprintf(`INSERT INTO "a b"(k, "v""") SELECT i+%d, %s FROM n`, 20*i, drawLiteral(t)))
		case "update":
			script = append(script, `UPDATE "a b" SET "v""" = `+drawLiteral(t)+" WHERE k % 3 = 0")
		case "delete":
			script = append(script, `DELETE FROM "a b" WHERE k % `+pick("1", "2", "7")+" = 0")
		case "column":
			columns = append(columns, fmt.Sprint("added ", i))
			script = append(script, fmt.Sprintf(`ALTER TABLE "a b" ADD "added %d" DEFAULT %s`, i, pick("NULL", "-7", "'é'", "1.5")))
		default:
			script = append(script, step)
		}
	}
	return script, columns
}

// The files are copied while sqlite3 has them open, perhaps in the middle of a transaction.
func TestCIWorldsReadAsSqlite3Does(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		statements, columns := drawHistory(t)
		var quoted []string
		for _, name := range columns {
			quoted = append(quoted, "quote("+sqlite.Quote(name)+")")
		}
		statements = append(statements, "SELECT 'row ' || "+strings.Join(quoted, " || ',' || ")+` FROM "a b"`)
		if rapid.Bool().Draw(t, "open transaction") {
			statements = append(statements, "PRAGMA cache_size = 1", "BEGIN", `UPDATE "a b" SET "v""" = zeroblob(5000)`)
		}
		command := exec.Command("sqlite3", "-bail", "-init", "/dev/null", "live.db")
		command.Dir = outer.TempDir()
		command.Stdin = strings.NewReader(strings.Join(statements, ";\n") + ";\n.shell mkdir copy && cp live.db* copy\n")
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %.500s", err, output)
		}
		var want, got []string
		for line := range strings.SplitSeq(string(output), "\n") {
			if row, isRow := strings.CutPrefix(line, "row "); isRow {
				want = append(want, row)
			}
		}

		database, err := sqlite.Read(sqlitetest.Load(outer, filepath.Join(command.Dir, "copy", "live.db")))
		if err != nil {
			t.Fatal(err)
		}
		table := database.Table("a b")
		if len(database.Tables) != 1 || table.Damage != nil || !slices.Equal(table.Columns, columns) {
			t.Fatalf("got %d tables, with columns %q: %v", len(database.Tables), table.Columns, table.Damage)
		}
		for _, row := range table.Rows {
			var values []string
			for _, value := range row.Values {
				values = append(values, literal(value))
			}
			got = append(got, strings.Join(values, ","))
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("got %.80q\nwant %.80q", got, want)
		}
	})
}
