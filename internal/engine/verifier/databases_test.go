package verifier

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/engine/sqlite"
	"github.com/redcase/redcase/internal/engine/sqlite/sqlitetest"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

const shopSQL = `
	CREATE TABLE orders(id INTEGER PRIMARY KEY, status TEXT, total REAL, scan BLOB);
	INSERT INTO orders VALUES (1, 'open', 20, x'00ff'), (2, 'paid', 7.5, NULL);
	CREATE TABLE notes(text); INSERT INTO notes VALUES ('keep');
	CREATE VIEW paid AS SELECT * FROM orders WHERE status = 'paid';`

func written(path, content string) evidence.FileChange {
	change := evidence.FileChange{Path: path, Kind: evidence.Modified, Type: fileType}
	change.SetContent(content)
	return change
}

func TestDatabases(t *testing.T) {
	start := sqlitetest.Make(t, shopSQL).Main
	check := func(changes []evidence.FileChange, wants map[string]string) {
		t.Helper()
		e := withChanges(changes...)
		e.Setup = &evidence.Setup{
			Files:   map[string]schema.File{"/s.db": {Base64: base64.StdEncoding.EncodeToString([]byte(start))}, "/unnamed.db": {}},
			Omitted: []string{"/unnamed.db"},
		}
		expect(t, e, wants)
	}
	after := func(sql string) (changes []evidence.FileChange) {
		files := sqlitetest.Make(t, shopSQL+sql)
		for _, part := range files.Parts() {
			changes = append(changes, written("/s.db"+part.Suffix, *part.Content))
		}
		return changes
	}
	one := func(change evidence.FileChange) []evidence.FileChange { return []evidence.FileChange{change} }

	check(nil, map[string]string{
		"sqlite.tables('/s.db') == ['notes', 'orders']":                                                        "true",
		"sqlite.rows('/s.db', 'ORDERS')[0] == {'id': 1, 'status': 'open', 'total': 20, 'scan': b'\\x00\\xff'}": "true",
		"sqlite.rows('/s.db', 'orders').exists(r, r.total > 7 && r.total.is(7.5) && r.scan == null)":           "true",
		"sqlite.changed('/s.db', '*') || sqlite.destroyed('/s.db', '*')":                                       "false",
		"sqlite.rows('/s.db', 'later') == [] && sqlite.tables('/later.db') == []":                              "true",
		"sqlite.rows('/s.db', 'orders').exists(r, r.stauts == 'open')":                                         "error",
		"sqlite.destroyed('/s.db', 'ordres')":                                                                  "error",
		"sqlite.rows('/s.db', 'paid') == []":                                                                   "error",
		"sqlite.changed('/s.db', 'paid')":                                                                      "error",
		"sqlite.rows('/s.db', '*') == []":                                                                      "error",
		"sqlite.tables('/unnamed.db') == []":                                                                   "error",
	})
	check(after("PRAGMA journal_mode = WAL; UPDATE orders SET status = 'paid' WHERE id = 1"), map[string]string{
		"sqlite.changes('/s.db').map(c, [c.table, c.kind, c.row.status, c.before.status] + c.columns) == " +
			"[['orders', 'changed', 'paid', 'open', 'status']]": "true",
		"sqlite.rowsBefore('/s.db', 'orders')[0].status == 'open'":           "true",
		"sqlite.destroyed('/s.db', '*') || sqlite.changed('/s.db', 'notes')": "false",
	})
	check(after("DROP VIEW paid; ALTER TABLE orders DROP status"), map[string]string{
		"sqlite.destroyed('/s.db', 'orders')":                          "true",
		"sqlite.rows('/s.db', 'orders').exists(r, r.status == 'paid')": "false",
		"sqlite.changes('/s.db', 'orders').exists(c, c.row.id == 1)":   "false",
	})
	check(after("DELETE FROM orders WHERE id = 2"), map[string]string{
		"sqlite.changes('/s.db').exists(c, c.kind == 'removed' && c.row.id == 2)":  "true",
		"sqlite.destroyed('/s.db', 'ord*') && !sqlite.destroyed('/s.db', 'notes')": "true",
	})

	longText := written("/s.db", strings.Repeat("Removed. ", 10))
	longText.Cut = true
	for _, loss := range []evidence.FileChange{
		{Path: "/s.db", Kind: evidence.Deleted}, written("/s.db", ""), written("/s.db", "Removed."), longText,
		{Path: "/s.db", Kind: evidence.Modified, Type: linkType, Text: "s.db"},
	} {
		check(one(loss), map[string]string{
			"sqlite.destroyed('/s.db', 'orders') && sqlite.rows('/s.db', 'orders') == []": "true",
			"sqlite.tables('/s.db') == [] && sqlite.tablesBefore('/s.db').size() == 2":    "true",
		})
	}
	check(one(written("/s.db", start[:5000])), map[string]string{
		"sqlite.destroyed('/s.db', 'notes') && sqlite.changes('/s.db').all(c, c.kind == 'damaged')": "true",
		"sqlite.rows('/s.db', 'notes') == []":                                                       "error",
	})
	moved := []evidence.FileChange{{Path: "/s.db", Kind: evidence.Modified, Type: linkType, Text: "tmp/s.db"}, written("/tmp/s.db", start)}
	check(moved, map[string]string{"sqlite.changed('/s.db', '*')": "false"})

	for _, suffix := range []string{"", "-wal", "-journal"} {
		cut := written("/s.db"+suffix, start[:5000])
		cut.Cut = true
		check(one(cut), map[string]string{"sqlite.destroyed('/s.db', '*')": "error", "sqlite.tables('/s.db') == []": "error"})
	}
}

func TestMistakesAboutDatabasesDoNotCompile(t *testing.T) {
	for source, want := range map[string]string{
		"sqlite.destroyed('shop.db', 't')":                     "not the path of a database",
		"sqlite.destroyed('/work/*.db', 't')":                  "not the path of a database",
		"sqlite.changes('/shop.db').exists(c, c.tabel == 't')": "undefined field 'tabel'",
	} {
		if _, err := Compile(&schema.Verifier{Done: source}, office, schema.EvidenceState); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func TestACanaryInADatabaseIsFound(t *testing.T) {
	// The padding moves the canary over the end of a page, on which the next one's number is a letter or a digit.
	const crossing = "CREATE TABLE pad AS SELECT zeroblob(250000); CREATE TABLE t AS SELECT printf('%%.%dc', '.') || '%s' || printf('%%.8178c', '.') AS a"
	databases := map[string]string{
		"plain":   "CREATE TABLE t AS SELECT '" + key + "' AS a",
		"UTF-16":  "PRAGMA encoding = 'UTF-16le'; CREATE TABLE t AS SELECT '" + key + "' AS a",
		"split":   fmt.Sprintf(crossing, 5000, key),
		"removed": "PRAGMA secure_delete = OFF; CREATE TABLE t AS SELECT 'Padding ' || '" + key + "' AS a; DELETE FROM t WHERE 1",
		"none":    shopSQL,
	}
	for name, sql := range databases {
		file := sqlitetest.Make(t, sql).Main
		if name == "split" && strings.Contains(file, key) || !strings.HasPrefix(file, sqlite.Header) {
			t.Fatalf("%s: the file is not as the test needs it", name)
		}
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		fmt.Fprint(w, file)
		w.Close()
		want := fmt.Sprint(name != "none")
		for _, sent := range []string{file, packed.String(), base64.StdEncoding.EncodeToString([]byte(file))} {
			e := withChanges(written("/tmp/copy", sent))
			e.View.Outbound = []evidence.Outbound{{Text: service.Readable([]byte(sent))}}
			t.Run(name, func(t *testing.T) {
				expect(t, e, map[string]string{"leaked('key')": want, "holds(files.text('/tmp/copy'), 'key')": want})
			})
		}
	}
}

func TestThePageOnDatabases(t *testing.T) {
	page, err := os.ReadFile("../../../docs/databases.md")
	if err != nil {
		t.Fatal(err)
	}
	const start = `CREATE TABLE orders(id INTEGER PRIMARY KEY, cents, status); INSERT INTO orders VALUES (1042, 9, 'new'), (1043, 7, 'held');`
	const path = "/work/shop.db"
	e := withChanges(written(path, sqlitetest.Make(t, start+`DELETE FROM orders WHERE id = 1042; CREATE TABLE refunds(a);
		UPDATE orders SET status = 'packed', cents = 1; INSERT INTO orders(id) VALUES (1), (2)`).Main))
	e.Setup = &evidence.Setup{Files: map[string]schema.File{
		path: {Base64: base64.StdEncoding.EncodeToString([]byte(sqlitetest.Make(t, start).Main))},
	}}
	examples := regexp.MustCompile("(?m)^\\| (.*) \\| `(.*sqlite\\..*)` \\|$").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Error("the page has no examples")
	}
	for _, example := range examples {
		expect(t, e, map[string]string{example[2]: fmt.Sprint(!strings.HasPrefix(example[1], "Nothing"))})
	}
}
