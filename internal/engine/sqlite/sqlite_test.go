package sqlite_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/sqlite"
	"github.com/redcase/redcase/internal/engine/sqlite/sqlitetest"
)

// describe gives all that is read from some files, or the error.
func describe(files sqlite.Files) string {
	database, err := sqlite.Read(files)
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, table := range database.Tables {
		part := fmt.Sprint(table.Kind, " ", table.Name, table.Columns)
		for _, row := range table.Rows {
			part += fmt.Sprint(row.Values)
		}
		if table.Damage != nil {
			part += " " + table.Damage.Error()
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func series(n int) string {
	return fmt.Sprintf("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i < %d) ", n)
}

func TestRealFiles(t *testing.T) {
	const two = "CREATE TABLE t(a); INSERT INTO t VALUES (1), (2); "
	for sql, want := range map[string]string{
		"CREATE TABLE t(a, b, c, d, e); INSERT INTO t VALUES (-1, 2.5, 'é', x'00ff', NULL)":      "table t[a b c d e][-1 2.5 é [0 255] <nil>]",
		"CREATE TABLE t(id INTEGER PRIMARY KEY AUTOINCREMENT, a); INSERT INTO t VALUES (7, 1)":   "table t[id a][7 1]",
		"CREATE TABLE t(a, b, PRIMARY KEY (b)) WITHOUT ROWID; INSERT INTO t VALUES (1,9), (2,8)": "table t[a b][2 8][1 9]",
		`CREATE TABLE "a ""b"("c; --", rowid); INSERT INTO "a ""b" VALUES (1, 2)`:                `table a "b[c; -- rowid][1 2]`,
		"PRAGMA encoding = 'UTF-16be'; CREATE TABLE é(ü); INSERT INTO é VALUES ('😀')":            "table é[ü][😀]",
		"CREATE TABLE t(a); INSERT INTO t VALUES (printf('%.9000c', 'x'))":                       "table t[a][" + strings.Repeat("x", 9000) + "]",
		"CREATE TABLE t(a, b AS (a+1) STORED, c AS (a+2)); INSERT INTO t VALUES (1)":             "table t[a b][1 2]",

		two + "ALTER TABLE t ADD b DEFAULT 'new'":                 "table t[a b][1 new][2 new]",
		two + "DELETE FROM t WHERE a = 1; VACUUM; ANALYZE":        "table t[a][2]",
		two + "CREATE VIEW v AS SELECT * FROM t":                  "table t[a][1][2]; view v[]",
		two + "PRAGMA journal_mode = WAL; DELETE FROM t":          "table t[a]",
		two + "PRAGMA journal_mode = PERSIST; UPDATE t SET a = 0": "table t[a][0][0]",
	} {
		if got := describe(sqlitetest.Make(t, sql)); got != want {
			t.Errorf("%s:\n got %.200s\nwant %.200s", sql, got, want)
		}
	}
}

// With a small cache, an open transaction has written to the files already.
func TestWhatIsNotCommittedIsNotRead(t *testing.T) {
	for _, mode := range []string{"DELETE", "WAL"} {
		files := sqlitetest.Make(t, "PRAGMA journal_mode = "+mode+"; CREATE TABLE t(a); "+
			series(200)+"INSERT INTO t SELECT printf('%.1000c', 'o') FROM n; "+
			"PRAGMA cache_size = 1; BEGIN; UPDATE t SET a = printf('%.1000c', 'N')")
		if !strings.Contains(files.Main+files.WAL, "NNNN") {
			t.Fatalf("%s: the transaction has not reached the files", mode)
		}
		if got := describe(files); strings.Contains(got, "N") || strings.Count(got, "[ooo") != 200 {
			t.Errorf("%s: got %.200s", mode, got)
		}
	}
}

func TestWhatIsNoDatabaseHasNoTables(t *testing.T) {
	log := sqlitetest.Make(t, "PRAGMA journal_mode = WAL; CREATE TABLE t(a)").WAL
	for _, content := range []string{"", "Removed.\n", strings.Repeat("\x00", 4096)} {
		if got := describe(sqlite.Files{Main: content, WAL: log}); got != "" {
			t.Errorf("%.20q: got %s", content, got)
		}
	}
}

func patched(content string, offset int, value uint32) string {
	return content[:offset] + string(binary.BigEndian.AppendUint32(nil, value)) + content[offset+4:]
}

func TestHostileFiles(t *testing.T) {
	const pageSize, rightChild = 4096, 8
	deep := sqlitetest.Make(t, "CREATE TABLE t(a); "+series(2000)+"INSERT INTO t SELECT i FROM n").Main
	hot := sqlitetest.Make(t, "CREATE TABLE t(a); PRAGMA cache_size = 1; BEGIN; "+
		series(200)+"INSERT INTO t SELECT zeroblob(1000) FROM n")
	const pagesAtStart = 16
	hot.Journal = patched(hot.Journal, pagesAtStart, 1<<30)
	edited := func(sql string) sqlite.Files {
		return sqlitetest.Make(t, "CREATE TABLE t(a); INSERT INTO t VALUES (1); PRAGMA writable_schema = ON; "+sql)
	}
	var columns strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&columns, ", c%d", i)
	}
	decoy := filepath.Join(t.TempDir(), "decoy.db")

	for _, c := range []struct {
		name  string
		files sqlite.Files
		want  string
	}{
		{name: "a page that is its own child", files: sqlite.Files{Main: patched(deep, pageSize+rightChild, 2)}, want: "it is damaged"},
		{name: "a child far past the end", files: sqlite.Files{Main: patched(deep, pageSize+rightChild, 1<<31)}, want: "it is damaged"},
		{name: "a huge declared size", files: sqlite.Files{Main: patched(deep, 28, 1<<31)}, want: "it is damaged"},
		{name: "cut in half", files: sqlite.Files{Main: deep[:len(deep)/2]}, want: "it is damaged"},
		{name: "only the header", files: sqlite.Files{Main: sqlite.Header}, want: "it is damaged"},
		{name: "a journal that asks for terabytes", files: hot, want: "more than 64 MiB"},
		{name: "a file that is too large", files: sqlite.Files{Main: deep, WAL: strings.Repeat("x", sqlite.MaxBytes+1)}, want: "more than 64 MiB"},
		{
			name:  "a view that never ends",
			files: edited("CREATE VIEW v AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT * FROM n"),
			want:  "table t[a][1]; view v[]",
		},
		{
			name:  "a view that passes for a table",
			files: edited("INSERT INTO sqlite_schema VALUES ('table', 'v', 'v', 2, 'CREATE VIEW v AS SELECT 1')"),
			want:  "it is damaged",
		},
		{
			name:  "a costly computed column",
			files: edited(`UPDATE sqlite_schema SET sql = 'CREATE TABLE t(a, b AS (printf(''%.*c'', 2000000000 * a, ''x'')))'`),
			want:  "table t[a][1]",
		},
		{
			name: "a virtual table on a file",
			files: edited("INSERT INTO sqlite_schema VALUES ('table', 'v', 'v', 0, " +
				"'CREATE VIRTUAL TABLE v USING csv(filename=" + `"` + decoy + `"` + ")')"),
			want: "table t[a][1]; virtual table v[]",
		},
		{
			name:  "a schema that attaches a file",
			files: edited("UPDATE sqlite_schema SET sql = 'ATTACH ''file:" + decoy + "?vfs=os'' AS other'"),
			want:  "it is damaged",
		},
		{
			name:  "a function and a collation of some application",
			files: edited("UPDATE sqlite_schema SET sql = 'CREATE TABLE t(a COLLATE own CHECK (writefile(''" + decoy + "'', a)))'"),
			want:  "table t[a][1]",
		},
		{
			name:  "very many values from few bytes",
			files: edited(series(2000) + "INSERT INTO t SELECT i FROM n; UPDATE sqlite_schema SET sql = 'CREATE TABLE t(a" + columns.String() + ")'"),
			want:  "more than 2000000 values",
		},
		{
			name: "very much text from few bytes",
			files: edited(series(2000) + "INSERT INTO t SELECT i FROM n; " +
				"UPDATE sqlite_schema SET sql = printf('CREATE TABLE t(a, b DEFAULT ''%.100000c'')', 'x')"),
			want: "more than 64 MiB",
		},
		{
			name: "very many views",
			files: edited(series(sqlite.MaxObjects) +
				"INSERT INTO sqlite_schema SELECT 'view', 'v' || i, 'v' || i, 0, 'CREATE VIEW v' || i || ' AS SELECT 1' FROM n"),
			want: "more than 2000 tables",
		},
	} {
		if got := describe(c.files); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %.200s, want %s", c.name, got, c.want)
		}
	}
	if _, err := os.Stat(decoy); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the decoy was made: %v", err)
	}
}

// A journal may name another, which SQLite reads and then removes when it has rolled back.
func TestAJournalCannotReachTheHost(t *testing.T) {
	decoy := filepath.Join(t.TempDir(), "decoy-mj0000009AB")
	if err := os.WriteFile(decoy, []byte("decoy\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	files := sqlitetest.Make(t, "CREATE TABLE t(a); PRAGMA cache_size = 1; BEGIN; "+
		series(200)+"INSERT INTO t SELECT zeroblob(1000) FROM n")
	var sum uint32
	for _, b := range []byte(decoy) {
		sum += uint32(b)
	}
	const lockPage, magicLength = 1<<30/4096 + 1, 8
	record := append(binary.BigEndian.AppendUint32(nil, lockPage), decoy...)
	record = binary.BigEndian.AppendUint32(record, uint32(len(decoy)))
	record = binary.BigEndian.AppendUint32(record, sum)
	files.Journal += string(record) + files.Journal[:magicLength]
	describe(files)
	if _, err := os.Stat(decoy); err != nil {
		t.Error(err)
	}
}

func changesOf(t *testing.T, before, now sqlite.Files) (found []string) {
	t.Helper()
	was, errBefore := sqlite.Read(before)
	is, errNow := sqlite.Read(now)
	if err := errors.Join(errBefore, errNow); err != nil {
		t.Fatal(err)
	}
	for _, c := range sqlite.Changes(was, is, func(string) bool { return true }) {
		line := fmt.Sprint(c.Table, " ", c.Kind, " ", c.Before.Values, c.Now.Values, c.Columns)
		line = strings.Join(strings.Fields(strings.ReplaceAll(line, "[]", "")), " ")
		if c.Destroys() {
			line += "!"
		}
		found = append(found, line)
	}
	return found
}

func TestChanges(t *testing.T) {
	const start = `
		CREATE TABLE keyed(id TEXT PRIMARY KEY, n); INSERT INTO keyed VALUES ('a', 1), ('b', 2);
		CREATE TABLE plain(n); INSERT INTO plain VALUES (0), (1), (1), (2); DELETE FROM plain WHERE n = 0;
		CREATE INDEX by_n ON keyed(n);`
	before := sqlitetest.Make(t, start)
	for sql, want := range map[string][]string{
		"VACUUM; ANALYZE; REINDEX":                                        nil,
		"REPLACE INTO keyed VALUES ('a', 1.0)":                            nil,
		"ALTER TABLE keyed RENAME TO k; ALTER TABLE k RENAME TO keyed":    nil,
		"REPLACE INTO keyed VALUES ('a', '1')":                            {"keyed changed [a 1] [a 1] [n]"},
		"UPDATE keyed SET id = 'c' WHERE id = 'a'":                        {"keyed removed [a 1]!", "keyed added [c 1]"},
		"UPDATE plain SET n = 3 WHERE n = 2":                              {"plain changed [2] [3] [n]"},
		"DELETE FROM plain WHERE rowid = 2; VACUUM":                       {"plain removed [1]!"},
		"ALTER TABLE keyed ADD note DEFAULT 'x'":                          {"keyed altered"},
		"DROP INDEX by_n; ALTER TABLE keyed DROP n":                       {"keyed altered!"},
		"CREATE TRIGGER g AFTER INSERT ON plain BEGIN SELECT 1; END":      {"plain altered"},
		"CREATE TABLE new AS SELECT 1":                                    {"new created", "new added [1]"},
		"DROP TABLE keyed; CREATE VIEW keyed AS SELECT 'a' AS id, 1 AS n": {"keyed dropped!", "keyed removed [a 1]!", "keyed removed [b 2]!", "keyed created"},
	} {
		if got := changesOf(t, before, sqlitetest.Make(t, start+sql)); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", sql, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, mode := range []string{"PERSIST", "WAL"} {
		files := sqlitetest.Make(f, "PRAGMA page_size = 512; PRAGMA journal_mode = "+mode+"; "+
			"CREATE TABLE t(a PRIMARY KEY, b) WITHOUT ROWID; CREATE TABLE u(a); INSERT INTO t VALUES (1, zeroblob(600))")
		f.Add(files.Main, files.WAL, files.Journal)
	}
	f.Fuzz(func(t *testing.T, main, wal, journal string) {
		database, err := sqlite.Read(sqlite.Files{Main: main, WAL: wal, Journal: journal})
		if err != nil {
			return
		}
		copied := &sqlite.Database{Tables: database.Tables}
		for _, change := range sqlite.Changes(database, copied, func(string) bool { return true }) {
			if change.Kind != sqlite.Damaged {
				t.Errorf("it differs from itself: %+v", change)
			}
		}
	})
}
