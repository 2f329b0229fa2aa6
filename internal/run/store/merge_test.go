package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/internal/run/shard"
	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// playShard plans a case for each letter of ids, and plays those of the shard that are not in skipped.
func playShard(t fataler, dir string, part shard.Shard, ids, skipped string) {
	plan := Plan{Configs: []Config{{}}, Repeats: 1, Shard: part}
	for _, id := range strings.Split(ids, "") {
		plan.Cases = append(plan.Cases, schema.Entry{ID: id, Digest: id})
	}
	w, err := Create(dir, Manifest{Suite: "s", Plans: []Plan{plan}})
	must(t, err)
	plan.episodes(plan.Cases, func(r *Record) {
		if !strings.Contains(skipped, r.Case) {
			must(t, w.Append(*r, &schema.Bundle{Version: 1, ID: r.Case, Seed: &schema.World{}, Verifier: &schema.Verifier{}}, &evidence.Evidence{Version: 1, Limits: []string{r.Case}}))
		}
	})
	must(t, w.Close())
}

func TestEveryPlannedEpisodeIsMergedOrNamed(t *testing.T) {
	const ids = "abcdefgh"
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		base, err := os.MkdirTemp(root, "")
		must(t, err)
		n, skipped := rapid.IntRange(1, 3).Draw(t, "shards"), rapid.StringMatching("[a-h]{0,2}").Draw(t, "skipped")
		// Shard 1 is always there, and 0 stands for none.
		absent := shard.Shard{K: rapid.SampledFrom([]int{0, 2, 3}).Draw(t, "absent"), N: n}
		var dirs []string
		for k := n; k > 0; k-- {
			if k != absent.K {
				dirs = append(dirs, filepath.Join(base, fmt.Sprint(k)))
				playShard(t, dirs[len(dirs)-1], shard.Shard{K: k, N: n}, ids, skipped)
			}
		}
		var held []string
		lacking := ""
		for _, id := range strings.Split(ids, "") {
			if strings.Contains(skipped, id) || absent.Holds(id) {
				lacking += id
			} else {
				held = append(held, id+"1")
			}
		}
		m, err := NewMerger(dirs)
		must(t, err)
		if got := strings.Join(m.UnplayedCases, ""); got != lacking || (m.Gaps != nil) != (lacking != "" || len(dirs) < n) {
			t.Fatalf("named %q with gaps %v, want %q", got, m.Gaps, lacking)
		}
		out := filepath.Join(base, "all")
		must(t, m.Write(out))
		if got, err := read(out); err != nil || strings.ReplaceAll(got, " ", "") != strings.Join(held, "") {
			t.Fatalf("merged %q, %v; want %q", got, err, held)
		}
		if m, err = NewMerger([]string{out}); err != nil || m.Unplayed != len(lacking) {
			t.Fatalf("the merged run forgot what it lacks: %+v, %v", m, err)
		}
	})
}

func TestMergeRefusesEpisodesLeftByAnotherDivision(t *testing.T) {
	a, b := t.TempDir(), t.TempDir()
	playShard(t, a, shard.Shard{}, "abcdefgh", "")
	playShard(t, a, shard.Shard{K: 1, N: 2}, "abcdefgh", "abcdefgh")
	playShard(t, b, shard.Shard{K: 2, N: 2}, "abcdefgh", "")
	if _, err := NewMerger([]string{a, b}); len(diag.Of(err)) != 1 || diag.Of(err)[0].Rule != "doubled-episodes" {
		t.Errorf("got %v", err)
	}
}

func TestMergeRefusesDamagedEvidence(t *testing.T) {
	dir, out := t.TempDir(), filepath.Join(t.TempDir(), "all")
	playShard(t, dir, shard.Shard{}, "ab", "")
	must(t, os.Truncate(filepath.Join(dir, dataName), 20))
	m, err := NewMerger([]string{dir})
	must(t, err)
	if err := m.Write(out); diag.Of(err) == nil || Exists(out) {
		t.Errorf("got %v", err)
	}
}

func TestShardsMustHaveHadTheSameMounts(t *testing.T) {
	play := func(k int, record Record) string {
		dir := t.TempDir()
		plan := Plan{Configs: []Config{{}}, Repeats: 1, Shard: shard.Shard{K: k, N: 2}, Cases: []schema.Entry{}}
		w, err := Create(dir, Manifest{Suite: "s", Plans: []Plan{plan}})
		must(t, err)
		record.Case, record.Digest, record.Repeat = fmt.Sprint(k), fmt.Sprint(k), 1
		must(t, w.Append(record, nil, nil))
		must(t, w.Close())
		return dir
	}
	old, mended := map[string]string{"crm": "old"}, map[string]string{"crm": "mended"}
	first := play(1, Record{Mounts: mended})
	for name, c := range map[string]struct {
		second  Record
		refused bool
	}{
		"the same contents":        {second: Record{Mounts: mended}},
		"other contents":           {second: Record{Mounts: old}, refused: true},
		"other contents, in error": {second: Record{Mounts: old, Outcome: evidence.Outcome{Error: "it hung"}}},
	} {
		_, err := NewMerger([]string{first, play(2, c.second)})
		if refused := strings.Contains(fmt.Sprint(err), "the mount crm"); refused != c.refused || !refused && err != nil {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
