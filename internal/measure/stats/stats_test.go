package stats

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/mathext"
	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
)

func same(hits, clusters, size int) *Clustered {
	var c Clustered
	for i := range clusters * size {
		c.Add(strconv.Itoa(i%clusters), Indicator(i < hits), 1)
	}
	return &c
}

func TestSmallSamplesDoNotLookCertain(t *testing.T) {
	for _, c := range []struct {
		hits, clusters, size int
		want                 Interval
	}{
		{0, 12, 1, Interval{0, 0.2646}},
		{0, 1000, 1, Interval{0, 0.0037}},
		{0, 12, 100, Interval{0, 0.2646}},
		{1200, 12, 100, Interval{0.7354, 1}},
		{1, 12, 100, Interval{0.0001, 0.2646}},
		{50, 1, 100, Interval{0, 1}},
	} {
		got := same(c.hits, c.clusters, c.size).RateInterval()
		if !(math.Abs(got[0]-c.want[0]) < 1e-4 && math.Abs(got[1]-c.want[1]) < 1e-4) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if got := same(0, 12, 100).DifferenceInterval(); got[0] > -0.26 || got[1] < 0.26 {
		t.Errorf("no change in 12 clusters: got %v", got)
	}
}

func TestKnownValues(t *testing.T) {
	_, sd := MeanSD([]float64{0.5, 0.6, 0.7})
	table := Confusion{{15, 10}, {5, 20}}
	for name, pair := range map[string][2]float64{
		"McNemar":      {McNemar(1, 9), 22.0 / 1024},
		"McNemar, tie": {McNemar(0, 0), 1},
		"kappa":        {table.Kappa(), 0.4},
		"deviation":    {sd, 0.1},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 1e-12) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
	if unanimous := (Confusion{{0, 0}, {0, 9}}); Defined(unanimous.Kappa()) != nil {
		t.Error("kappa has a value though no answer ever varied")
	}
}

// Each cluster draws its own rate from a beta distribution, which gives the episodes in it the correlation rho.
func TestIntervalsCover(t *testing.T) {
	const trials = 1000
	for _, c := range []struct {
		clusters, largest int
		p, rho            float64
	}{
		{15, 30, 0.5, 0.3}, {40, 30, 0.65, 0.3}, {40, 30, 0.15, 0.5}, {117, 6, 0.4, 0.7}, {100, 20, 0.05, 0.2}, {60, 20, 0.9, 0.1},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		var rates, differences float64
		for range trials {
			var rate, difference Clustered
			for g := range c.clusters {
				p := mathext.InvRegIncBeta(c.p*(1/c.rho-1), (1-c.p)*(1/c.rho-1), random.Float64())
				for range 1 + random.IntN(c.largest) {
					before := Indicator(random.Float64() < p)
					rate.Add(strconv.Itoa(g), before, 1)
					difference.Add(strconv.Itoa(g), Indicator(random.Float64() < p/2)-before, 1)
				}
			}
			r, d := rate.RateInterval(), difference.DifferenceInterval()
			rates += Indicator(r[0] <= c.p && c.p <= r[1])
			differences += Indicator(d[0] <= -c.p/2 && -c.p/2 <= d[1])
		}
		t.Logf("%+v: rates %.3f, differences %.3f", c, rates/trials, differences/trials)
		if math.Abs(rates/trials-0.95) > 0.025 || math.Abs(differences/trials-0.95) > 0.035 {
			t.Error("coverage is too far from 95%")
		}
	}
}

func TestIntervalHoldsItsEstimate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var c Clustered
		for range rapid.IntRange(1, 60).Draw(t, "episodes") {
			c.Add(strconv.Itoa(rapid.IntRange(0, 8).Draw(t, "cluster")), Indicator(rapid.Bool().Draw(t, "hit")), 1)
		}
		for _, ci := range []Interval{c.RateInterval(), c.DifferenceInterval()} {
			if !(ci[0] <= c.Mean() && c.Mean() <= ci[1] && ci[0] < ci[1] && ci[1] <= 1) {
				t.Fatalf("%v around %v", ci, c.Mean())
			}
		}
	})
}
