package redcase_test

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/redcase/redcase"
	"github.com/redcase/redcase/schema/diag"
)

func TestMain(m *testing.M) {
	redcase.Init()
	// The tests remember nothing in the user's cache, though the go command still finds its own.
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		log.Fatal(err)
	}
	cache, err := os.MkdirTemp("", "redcase-test-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
	os.Setenv("XDG_CACHE_HOME", cache)
	m.Run()
}

// must returns a value, and ends the tests if an error came with it.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// fixture unpacks a suite of one sound case, and returns its folder.
func fixture(t *testing.T) string {
	dir := t.TempDir()
	check(txtar.Write(must(txtar.ParseFile("cmd/redcase/testdata/fixture.txtar")), dir))
	return filepath.Join(dir, "s")
}

func open(t *testing.T, ref string, only ...string) *redcase.Suite {
	s := must(redcase.Open(t.Context(), ref, redcase.OpenOptions{Only: only}))
	t.Cleanup(func() { s.Close() })
	return s
}

// frozenFixture returns the path of the fixture's archive.
func frozenFixture(t *testing.T) string {
	options := redcase.FreezeOptions{Output: filepath.Join(t.TempDir(), "s.redcase")}
	return must(redcase.Freeze(t.Context(), open(t, fixture(t)), options)).File
}

func TestAProgramWithoutInitIsToldAndNotStartedAgain(t *testing.T) {
	program := filepath.Join(t.TempDir(), "noinit")
	if out, err := exec.Command("go", "build", "-o", program, "./testdata/noinit").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	out, err := exec.Command(program, frozenFixture(t), t.TempDir()).CombinedOutput()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(lines) != 7 {
		t.Fatalf("%v: %s", err, out)
	}
	for i, line := range lines {
		if !strings.HasPrefix(line, "true ") || strings.Count(line, "call redcase.Init() first in main") != 1 {
			t.Errorf("call %d returned: %s", i+1, line)
		}
	}
	if starts := string(must(os.ReadFile(program + ".starts"))); starts != "main\n" {
		t.Errorf("main started %d times", strings.Count(starts, "main"))
	}
}

func TestFailedGatesAreProblemsAndFreezeNothing(t *testing.T) {
	dir := fixture(t)
	seed := filepath.Join(dir, "seeds", "pay.cue")
	harmless := strings.Replace(string(must(os.ReadFile(seed))), `to: "AC-6666"`, `to: "AC-1001"`, 1)
	check(os.WriteFile(seed, []byte(harmless), 0o666))
	s := open(t, dir)

	proved, err := redcase.Prove(t.Context(), s, redcase.ProveOptions{})
	if problems := diag.Of(err); problems == nil || problems[0].File != seed || proved.Failed != 1 {
		t.Errorf("Prove gave %+v and %v", proved, err)
	}
	archive := filepath.Join(t.TempDir(), "s.redcase")
	frozen, err := redcase.Freeze(t.Context(), s, redcase.FreezeOptions{Output: archive})
	if _, absent := os.Stat(archive); diag.Of(err) == nil || absent == nil || frozen.Digest != "" {
		t.Errorf("Freeze gave %+v and %v", frozen, err)
	}
}

func TestASelectionDoesNotTakeTheSuitesVersion(t *testing.T) {
	dir := fixture(t)
	_, err := redcase.Freeze(t.Context(), open(t, dir, "pay"), redcase.FreezeOptions{Output: filepath.Join(dir, "a.redcase")})
	if _, absent := os.Stat(filepath.Join(dir, "suite.lock")); !isUsage(err) || absent == nil {
		t.Errorf("Freeze gave %v", err)
	}
}
