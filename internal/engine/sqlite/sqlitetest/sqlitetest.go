// Package sqlitetest makes databases for tests, with no program but Go.
package sqlitetest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ncruces/go-sqlite3"

	"github.com/redcase/redcase/internal/engine/sqlite"
)

// Make runs SQL on a new database, and returns its files as they stand while it is still open.
func Make(t testing.TB, sql string) sqlite.Files {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.db")
	conn, err := sqlite3.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if err := conn.Exec("PRAGMA synchronous = OFF; " + sql); err != nil {
		t.Fatal(err)
	}
	return Load(t, path)
}

// Load returns the files of the database at a path.
func Load(t testing.TB, path string) (files sqlite.Files) {
	t.Helper()
	for _, part := range files.Parts() {
		content, err := os.ReadFile(path + part.Suffix)
		if err != nil && !os.IsNotExist(err) {
			t.Fatal(err)
		}
		*part.Content = string(content)
	}
	return files
}
