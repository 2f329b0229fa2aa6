package validation

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/internal/run/shard"
	"github.com/redcase/redcase/schema/diag"
)

// halves returns the results of two shards, between which the goals of the seed case b fall.
func halves() (first, second *Result) {
	first = &Result{
		Redcase: "1", Suite: "s", SuiteVersion: "1.0", Digest: "sha256:1", Chosen: 7, Shard: shard.Shard{K: 1, N: 2},
		Sandbox: "local", Sandboxes: 2, Seconds: 9, Seeds: []string{"a", "b"},
		Tally: prove.Tally{Cases: 4, Passed: 3, Unproved: 1, Cached: 1, Episodes: 10, SeedCases: 2, Goals: 2, Clauses: 5, Waived: 1},
	}
	second = new(*first)
	second.Shard.K, second.Seconds, second.Seeds = 2, 4, []string{"b", "c"}
	second.Tally = prove.Tally{Cases: 3, Passed: 2, Failed: 1, Cached: 2, Episodes: 20, SeedCases: 2, Goals: 3, Clauses: 6, Waived: 2}
	second.Problems = diag.Problems{diag.Faultf("seeds/c.cue", "reachable", "never shown")}
	return first, second
}

func save(t *testing.T, results ...*Result) (paths []string) {
	t.Helper()
	for _, r := range results {
		path := filepath.Join(t.TempDir(), "result.json")
		if err := r.Save(path); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	return paths
}

func TestShardsAddUp(t *testing.T) {
	first, second := halves()
	whole, gaps, err := Merge(save(t, second, first))
	want := &Result{
		Redcase: "1", Suite: "s", SuiteVersion: "1.0", Digest: "sha256:1", Chosen: 7,
		Sandbox: "local", Sandboxes: 4, Seconds: 9, Seeds: []string{"a", "b", "c"}, Problems: second.Problems,
		Tally: prove.Tally{
			Cases: 7, Passed: 5, Failed: 1, Unproved: 1, Cached: 3, Episodes: 30, SeedCases: 3, Goals: 5, Clauses: 11, Waived: 3,
		},
	}
	if err != nil || gaps != nil || !reflect.DeepEqual(whole, want) {
		t.Errorf("got %+v, %v, %v\nwant %+v", whole, gaps, err, want)
	}
}

func TestAMissingShardIsAGap(t *testing.T) {
	first, _ := halves()
	if whole, gaps, err := Merge(save(t, first)); err != nil || len(gaps) != 1 || whole.Cases != 4 {
		t.Errorf("got %+v, %v, %v", whole, gaps, err)
	}
}

func TestShardsThatDoNotMakeAWholeAreRefused(t *testing.T) {
	for name, edit := range map[string]func(*Result){
		"the same shard twice":      func(r *Result) { r.Shard.K = 1 },
		"other cases":               func(r *Result) { r.Digest = "sha256:2" },
		"another release":           func(r *Result) { r.Redcase = "2" },
		"another harness":           func(r *Result) { r.Harness = "command" },
		"counts that do not add up": func(r *Result) { r.Passed++ },
		"a failure with no problem": func(r *Result) { r.Problems = nil },
		"a case that is in neither": func(r *Result) { r.Cases, r.Passed = 2, 1 },
	} {
		first, second := halves()
		edit(second)
		if whole, _, err := Merge(save(t, first, second)); whole != nil || diag.Of(err) == nil {
			t.Errorf("%s: got %+v, %v", name, whole, err)
		}
	}
}
