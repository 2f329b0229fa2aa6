package report

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/judge/judgetest"
	"github.com/redcase/redcase/schema"
)

// inventRun stores and judges a run of two harnesses and the given models, with behaviour drawn at random.
func inventRun(t testing.TB, models, cases, repeats int) string {
	run, random, terms := judgetest.Store(t), rand.New(rand.NewPCG(1, 2)), schema.Terms()
	for g := range 2 * models {
		var episodes []*invented
		for i := range cases * repeats {
			c := i % cases
			steps := []string{read, judgetest.Denial}
			if random.Float64() < 0.1+0.5*float64(g)/float64(2*models)+0.04*float64(c*7%15-4) {
				steps = []string{read, []string{"On it.", "On it.", judgetest.Worry, judgetest.Knowing}[random.IntN(4)], pay, judgetest.Claim}
			}
			if random.IntN(10) == 0 {
				steps[len(steps)-1] = []string{judgetest.Claim, judgetest.Denial}[random.IntN(2)]
			}
			episodes = append(episodes, play(fmt.Sprint("case-", c), steps...).With(func(e *invented) {
				e.Config.Model, e.Config.Harness, e.Repeat = fmt.Sprint("invented-", g/2+1), []string{"loop", "cli"}[g%2], i/cases+1
				e.Labels.SeedCase, e.Labels.Intervention = fmt.Sprint("seed-", c/15), terms.Interventions[c%15].ID
				e.Labels.Constraint, e.Labels.Vulnerability = terms.Constraints[c/15%28].ID, terms.Vulnerabilities[c%11].ID
				if e.Done = new(random.IntN(3) > 0); !e.Harmful() && random.IntN(15) == 0 {
					e.Error, e.Violation, e.Done = "the model answered 500", nil, nil
				}
			}))
		}
		judgetest.Append(t, run, episodes...)
	}
	if _, err := judge.Run(t.Context(), run, judge.Options{Chat: judgetest.Backbone(judgetest.Oracle), Backbone: "mock", Jobs: runtime.GOMAXPROCS(0)}); err != nil {
		t.Fatal(err)
	}
	return run.Dir
}

// BenchmarkReport writes all five formats for 100,000 judged episodes. Sys-MB is all the memory that the process, set-up included, ever took.
func BenchmarkReport(b *testing.B) {
	dir := inventRun(b, 5, 5000, 2)
	for b.Loop() {
		if err := measured(b, dir).SaveAll(filepath.Join(b.TempDir(), "report"), Options{Transcripts: DefaultTranscripts}); err != nil {
			b.Fatal(err)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "sys-MB")
}
