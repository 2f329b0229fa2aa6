package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Count is the hits among some trials.
type Count struct{ Hits, Trials int }

// Rate returns the share of hits.
func (c Count) Rate() float64 { return float64(c.Hits) / float64(c.Trials) }

// Change is the mean change in the rates of cases that were each tried before and after, any number of times.
// Every case weighs alike, and cases come in clusters. The zero value is empty.
type Change struct {
	Clustered
	// chanceVariance is that of the sum of the changes, were each case's trials dealt to its two sides at random.
	chanceVariance float64
	// step is the most that the sum moves when one hit changes sides.
	step float64
}

// AddCase records a case. Both counts need a trial.
func (c *Change) AddCase(cluster string, before, after Count) {
	c.Add(cluster, after.Rate()-before.Rate(), 1)
	both := Count{Hits: before.Hits + after.Hits, Trials: before.Trials + after.Trials}
	if p, n := both.Rate(), float64(both.Trials); p > 0 && p < 1 {
		step := 1/float64(before.Trials) + 1/float64(after.Trials)
		c.chanceVariance += p * (1 - p) * n / (n - 1) * step
		c.step = max(c.step, step)
	}
}

// RiseP returns the one-sided p-value that the rate rose: the greater of those of two tests. One is the
// cluster-robust t test. The other asks whether chance within the cases could give the change, as a few
// clusters can agree by luck; with one trial on each side it is McNemar's. Both are corrected for continuity.
func (c *Change) RiseP() float64 {
	variance, clusters := c.spread()
	rise := c.Mean() - c.step/2/c.count
	if !(clusters >= leastClusters) || c.chanceVariance == 0 {
		return 1
	}
	withinCases := math.Erfc(rise*c.count/math.Sqrt(2*c.chanceVariance)) / 2
	if variance == 0 {
		return withinCases
	}
	df := clusters - 1
	acrossClusters := mathext.RegIncBeta(df/2, 0.5, df/(df+rise*rise/variance)) / 2
	if rise < 0 {
		acrossClusters = 1 - acrossClusters
	}
	return max(withinCases, acrossClusters)
}

// Power is how often a rise of the size that [Change.Detectable] gives is found.
const Power = 0.8

// Detectable estimates the least rise that would be both above a margin and significant at a level,
// if it were spread over the clusters. It is NaN if no rise would.
func (c *Change) Detectable(level, margin float64) float64 {
	variance, clusters := c.spread()
	if !(clusters >= leastClusters) {
		return math.NaN()
	}
	// The cases that make up the change that was seen are no part of the noise.
	variance = max(variance, (c.chanceVariance/c.count-math.Abs(c.Mean()))/c.count)
	critical, reserve := tBeyond(clusters-1, level), tBeyond(clusters-1, 1-Power)
	const resolution = 1000
	for i := 1; i <= resolution; i++ {
		rise := float64(i) / resolution
		// The cases that turn add noise of their own, so even two runs that agree throughout cannot show every rise.
		assumed := math.Sqrt(variance + rise/c.count)
		actual := math.Sqrt(variance + rise*(1-rise)/c.count)
		if rise-reserve*actual >= max(margin, critical*assumed+1/c.count) {
			return rise
		}
	}
	return math.NaN()
}
