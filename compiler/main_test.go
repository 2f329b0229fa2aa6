package compiler

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/schema"
)

func TestMain(m *testing.M) {
	self.Init()
	home, err := os.MkdirTemp("", "redcase-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		if err := os.Setenv(name, home); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// files are a suite's sources, by path.
type files map[string]string

func (f files) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	f.writeTo(t, dir)
	return dir
}

func (f files) writeTo(t testing.TB, dir string) {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func compile(t testing.TB, ref string, options Options) (bundles []*schema.Bundle, summary Summary, err error) {
	t.Helper()
	src, err := Open(ref, options)
	if err != nil {
		return nil, summary, err
	}
	summary, err = src.Compile(t.Context(), func(goal *Goal) error {
		for i := range goal.Cases {
			bundles = append(bundles, goal.Bundle(i))
		}
		return nil
	})
	return bundles, summary, err
}
