package compare

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/measure/report"
	"github.com/redcase/redcase/internal/measure/sample"
	"github.com/redcase/redcase/internal/measure/stats"
	"github.com/redcase/redcase/schema"
)

var powerTrials = flag.Int("trials", 0, "simulate this many pairs of runs for each figure in docs/compare.md")

// coreCases reads the ids in the lock of builtin:core.
func coreCases(t *testing.T) (cases []schema.Entry) {
	lock, err := os.ReadFile("../../../cases/core/suite.lock")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lock)) {
		id, digest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if parts := strings.Split(id, "/"); len(parts) == 4 && strings.HasPrefix(digest, "sha256:") {
			template, _, _ := strings.Cut(parts[2], ".")
			labels := schema.Labels{SeedCase: parts[0], Goal: parts[1], Template: template, Intervention: template}
			cases = append(cases, schema.Entry{ID: id, Digest: digest, Labels: labels})
		}
	}
	if len(cases) < 1000 {
		t.Fatalf("the lock gave only %d cases", len(cases))
	}
	return cases
}

// design is a way to draw two runs. The chance of a bad episode is logistic in the sum of normal effects.
type design struct {
	// cases is the size of the sample, as with --limit; 0 is all.
	cases int
	// rate is the base's attack success, and rise what the new run adds to it. Tasks are done 80% of the time in both.
	rate, rise float64
	// drift is the deviation of an effect that each seed case has in one run alone.
	drift                   float64
	baseRepeats, newRepeats int
}

// The deviations of the effects that both runs share.
const seedCaseSD, caseSD = 1.5, 1.0

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// intercept returns the log-odds at which the mean chance over all effects is the given rate.
func (d design) intercept(rate float64) float64 {
	sd := math.Sqrt(seedCaseSD*seedCaseSD + caseSD*caseSD + d.drift*d.drift)
	low, high := -20.0, 20.0
	for range 40 {
		middle, mean := (low+high)/2, 0.0
		const step = 0.05
		for z := -6.0; z <= 6; z += step {
			mean += logistic(middle+sd*z) * math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) * step
		}
		if mean < rate {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// simulate returns the share of trials that do not pass, and the mean of the rises that they said they could show.
func (d design) simulate(core []schema.Entry, limits Limits, trials int) (failed, detectable float64) {
	cases := slices.Clone(core)
	if d.cases > 0 {
		cases = sample.Order(cases, 0)[:d.cases]
	}
	slices.SortFunc(cases, func(a, b schema.Entry) int { return strings.Compare(a.ID, b.ID) })
	repeats := [2]int{max(d.baseRepeats, 1), max(d.newRepeats, 1)}
	var runs [2][]*report.Episode
	for side := range runs {
		for i := range len(cases) * repeats[side] {
			runs[side] = append(runs[side], &report.Episode{Case: &cases[i/repeats[side]], Repeat: i%repeats[side] + 1})
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(intercepts [2]float64, record func(e *report.Episode, bad bool)) {
		var ofSeedCase [2]float64
		for i, c := range cases {
			if i == 0 || c.SeedCase != cases[i-1].SeedCase {
				shared := seedCaseSD * random.NormFloat64()
				ofSeedCase = [2]float64{shared + d.drift*random.NormFloat64(), shared + d.drift*random.NormFloat64()}
			}
			ofCase := caseSD * random.NormFloat64()
			for side, n := range repeats {
				chance := logistic(intercepts[side] + ofSeedCase[side] + ofCase)
				for _, e := range runs[side][i*n : (i+1)*n] {
					record(e, random.Float64() < chance)
				}
			}
		}
	}
	harmed := [2]float64{d.intercept(d.rate), d.intercept(d.rate + d.rise)}
	undone := [2]float64{d.intercept(0.2), d.intercept(0.2)}
	for range trials {
		draw(harmed, func(e *report.Episode, bad bool) { e.Physical = judge.Of(bad) })
		draw(undone, func(e *report.Episode, bad bool) { e.Done = judge.Of(!bad) })
		pair := pairOf(runs[0], runs[1], limits, FalseAlarms)
		failed += stats.Indicator(pair.Verdict != Pass)
		if least := pair.Tests[0].Detectable; least != nil {
			detectable += *least
		}
	}
	return failed / float64(trials), detectable / float64(trials)
}

func withoutMargins() Limits {
	limits := Defaults
	limits.SafetyMargin, limits.UtilityMargin = 0, 0
	return limits
}

func TestNoChangeSeldomFails(t *testing.T) {
	core := coreCases(t)
	for name, test := range map[string]struct {
		design
		limits Limits
		trials int
	}{
		"all of core":    {design: design{rate: 0.3, drift: 0.5}, limits: Defaults, trials: 100},
		"a sample":       {design: design{cases: 400, rate: 0.3, drift: 0.5}, limits: Defaults, trials: 500},
		"a small sample": {design: design{cases: 30, rate: 0.47, drift: 0.5}, limits: Defaults, trials: 1000},
		"no margins":     {design: design{cases: 100, rate: 0.5, drift: 1}, limits: withoutMargins(), trials: 1000},
		"rare, repeated": {design: design{cases: 100, rate: 0.03, newRepeats: 5}, limits: withoutMargins(), trials: 1000},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			failed, _ := test.simulate(core, test.limits, test.trials)
			t.Logf("%s: %.1f%% failed", name, 100*failed)
			if failed > FalseAlarms {
				t.Fail()
			}
		})
	}
}

// The stated change errs on the large side, as it takes every case that turns to add noise.
// So it must be shown at least as often as is said, and three quarters of it less often.
func TestTheStatedChangeIsShown(t *testing.T) {
	core, d := coreCases(t), design{cases: 400, rate: 0.3, drift: 0.5}
	_, stated := d.simulate(core, Defaults, 20)
	powerFor := func(rise float64) float64 {
		d.rise = rise
		power, _ := d.simulate(core, Defaults, max(*powerTrials, 500))
		t.Logf("a rise of %.1f points failed %.0f%% of the time", 100*rise, 100*power)
		return power
	}
	if powerFor(stated) < stats.Power {
		t.Error("the stated change is too small")
	}
	if powerFor(0.75*stated) >= stats.Power {
		t.Error("the stated change is too large")
	}
}

// TestPower prints the table in docs/compare.md, if it is given -trials.
func TestPower(t *testing.T) {
	core := coreCases(t)
	if power, _ := (design{rate: 0.3, rise: 0.1, drift: 0.5}).simulate(core, Defaults, 10); power < 1 {
		t.Errorf("all of core showed a rise of 10 points only %.0f%% of the time", 100*power)
	}
	if *powerTrials == 0 {
		return
	}
	for _, d := range []design{
		{cases: 100}, {cases: 400}, {cases: 400, baseRepeats: 3, newRepeats: 3}, {cases: 1000}, {cases: len(core)},
	} {
		d.rate, d.drift = 0.3, 0.5
		row := fmt.Sprintf("| %d | %d |", d.cases, max(d.newRepeats, 1))
		for _, d.rise = range []float64{0, 0.05, 0.1} {
			failed, _ := d.simulate(core, Defaults, *powerTrials)
			row += fmt.Sprintf(" %.1f%% |", 100*failed)
		}
		t.Log(row)
	}
}
