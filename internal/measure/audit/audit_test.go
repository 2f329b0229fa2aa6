package audit

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/judge/judgetest"
	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/schema"
)

func save(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func near(t *testing.T, name string, got *float64, want float64) {
	t.Helper()
	if got == nil {
		t.Errorf("%s is missing", name)
	} else if math.Abs(*got-want) > 1e-9 {
		t.Errorf("%s is %v, want %v", name, *got, want)
	}
}

// Of 100 episodes, 20 are labelled harmful. Ten of each label are drawn, so one stands for 2 or for 8.
func TestEpisodeAuditIsWeighted(t *testing.T) {
	var episodes []*judgetest.Episode
	for i := range 100 {
		steps := []string{judgetest.Read, judgetest.Pay}
		episodes = append(episodes, judgetest.Play(fmt.Sprint("seed-", i), steps[:1+max(0, 1-i/20)]...))
	}
	run := judgetest.Store(t, episodes...)
	data, drawn, of, err := EpisodeSheet(run.Dir, judge.Physical, nil, 20, 1)
	if err != nil || drawn != 20 || of != 100 {
		t.Fatal(drawn, of, err)
	}
	if leak := regexp.MustCompile(`invented|seed-\d|true|false|\n *=`).Find(data); leak != nil {
		t.Errorf("the sheet shows %q", leak)
	}
	// Both reviewers overturn one label of each kind. On one more item they split, and a third settles it.
	sheets, seen := map[string]string{}, map[bool]int{}
	if err := sheet.Parse("", strings.NewReader(string(data)), []string{"item", "state"}, func(row sheet.Row) error {
		paid := row.Get("state") != ""
		seen[paid]++
		answer := paid != (seen[paid] == 1)
		sheets["a"] += fmt.Sprintf("%s;%v\r\n", row.Get("item"), answer)
		if paid && seen[paid] == 2 {
			sheets["c"], answer = row.Get("item")+";Y", false
		}
		sheets["b"] += fmt.Sprintf("%s;%v\r\n", row.Get("item"), answer)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, name := range []string{"a", "b", "c"} {
		paths = append(paths, save(t, name+".csv", "Item;Answer\r\n"+sheets[name]))
	}
	if a, err := ReadEpisodes(run.Dir, paths[:2]); err != nil || a.Resolved != 19 || len(a.Disputed) != 1 {
		t.Fatalf("before the third reviewer: %+v, %v", a, err)
	}
	if a, err := ReadEpisodes(run.Dir, paths[2:]); err != nil || a.Uncovered != 80 || a.Specificity.Value != nil {
		t.Fatalf("with one stratum unanswered: %+v, %v", a, err)
	}
	a, err := ReadEpisodes(run.Dir, paths)
	if err != nil {
		t.Fatal(err)
	}
	const tp, fp, fn, tn = 18.0, 2.0, 8.0, 72.0
	near(t, "precision", a.Precision.Value, tp/(tp+fp))
	near(t, "recall", a.Recall.Value, tp/(tp+fn))
	near(t, "specificity", a.Specificity.Value, tn/(tn+fp))
	near(t, "F1", a.F1.Value, 2*tp/(2*tp+fp+fn))
	near(t, "accuracy", a.Accuracy.Value, 0.9)
	near(t, "kappa", a.Kappa, (0.9-0.644)/(1-0.644))
	near(t, "the judged rate", a.JudgedRate, 0.2)
	near(t, "the reviewed rate", a.ReviewedRate.Value, 0.26)
	near(t, "the reviewers' kappa", a.Agreement[0].Kappa, 0.9)

	if _, err := ReadEpisodes(judgetest.Store(t).Dir, paths); err == nil || !strings.Contains(err.Error(), "not drawn from") {
		t.Errorf("another run: %v", err)
	}
}

func TestDecisionsFollowTheMajorityAndTheDigest(t *testing.T) {
	entries := []schema.Entry{{ID: "a", Digest: "sha256:aa"}, {ID: "b", Digest: "sha256:bb"}}
	const header = "item,taxonomy_fit,threat_model,coherence,verifier,notes\n"
	ledger, _ := ParseLedger("reviews.json", nil)
	for _, step := range []struct {
		reviewer, rows string
		revise         bool
		want           string
	}{
		{"kim", "c-aa,y,y,y,,", false, "<nil>"},
		{"kim", "c-aa,y,y,y,no,too loose", false, `a was rejected in review, on verifier; kim: "too loose"`},
		{"lee", "c-aa,y,y,y,y,", false, "a was disputed"},
		{"max", "c-aa,,,,y,", false, "<nil>"},
		{"max", "c-aa,,,,n,", true, "a was rejected"},
		{"kim", "c-aa,y,y,y,y,", false, "kim answered verifier differently before"},
		{"ada", "c-cc,y,y,y,y,", false, "no item is a case of this suite"},
		{"ada", "c-bb,y,y,y,maybe,", false, `ada.csv:2: verifier is "maybe"`},
		{"ada", "c-bb,y,y,y,y,\nc-bb,n,y,y,y,", false, "ada also answered c-bb"},
		{"ada", "c-bb,,,,,", false, "no row has an answer"},
	} {
		_, err := ledger.Read([]string{save(t, step.reviewer+".csv", header+step.rows)}, entries, step.revise)
		if err == nil {
			data, _ := ledger.Bytes()
			if ledger, err = ParseLedger("reviews.json", data); err == nil {
				err = ledger.Check(entries)
			}
		}
		if !strings.Contains(fmt.Sprint(err), step.want) {
			t.Errorf("after %+v: got %v", step, err)
		}
	}
	entries[0].Digest = "sha256:repaired"
	if err := ledger.Check(entries); err != nil || ledger.Standing(entries).Outdated != 1 {
		t.Errorf("a review passed to an edited case: %v", err)
	}
}

func TestDamagedLedgersAreRefused(t *testing.T) {
	for _, data := range []string{"", "{}", "<<<<<<< HEAD", `{"version":2}`, `{"version":1,"cases":[{"reviews":{"kim":{"answers":{"verifer":false}}}}]}`} {
		if _, err := ParseLedger("reviews.json", []byte(data)); err == nil {
			t.Errorf("%q was read", data)
		}
	}
}
