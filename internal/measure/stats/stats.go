// Package stats holds the estimators and tests behind reports. Every interval is at 95%.
package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

const tail = 0.025

// Interval is a lower and an upper bound.
type Interval [2]float64

// tQuantile returns the critical value of Student's t.
func tQuantile(df float64) float64 { return tBeyond(df, tail) }

// tBeyond returns the value that Student's t exceeds with a chance below one half.
func tBeyond(df, chance float64) float64 {
	x := mathext.InvRegIncBeta(df/2, 0.5, 2*chance)
	return math.Sqrt(df * (1 - x) / x)
}

// clopperPearson returns the exact interval of a share p of n trials, where 0 < p < 1.
func clopperPearson(p, n float64) Interval {
	k := p * n
	return Interval{mathext.InvRegIncBeta(k, n-k+1, tail), mathext.InvRegIncBeta(k+1, n-k, 1-tail)}
}

// unseen is Clopper and Pearson's upper bound on the share of something that n trials did not show.
func unseen(n float64) float64 { return 1 - math.Pow(tail, 1/n) }

// McNemar returns the two-sided exact p-value for b pairs that changed one way and c the other.
func McNemar(b, c int) float64 {
	if b == c {
		return 1
	}
	return min(1, 2*mathext.RegIncBeta(float64(max(b, c)), float64(min(b, c)+1), 0.5))
}

// MeanSD returns the mean and the sample standard deviation. They are NaN without one and two values.
func MeanSD(values []float64) (mean, sd float64) {
	n := float64(len(values))
	for _, v := range values {
		mean += v
	}
	mean /= n
	if n < 2 {
		return mean, math.NaN()
	}
	for _, v := range values {
		sd += (v - mean) * (v - mean)
	}
	return mean, math.Sqrt(sd / (n - 1))
}

// Defined returns nil for NaN, so that JSON shows a figure that does not exist as null.
func Defined(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return &x
}

// Confusion holds the weight of items by two yes-or-no answers: [first][second], with 1 for yes.
type Confusion [2][2]float64

// Add counts an item.
func (c *Confusion) Add(first, second bool, weight float64) {
	c[int(Indicator(first))][int(Indicator(second))] += weight
}

// Total returns the weight of all items.
func (c *Confusion) Total() float64 { return c[0][0] + c[0][1] + c[1][0] + c[1][1] }

// Agreement returns the share of items with equal answers.
func (c *Confusion) Agreement() float64 { return (c[0][0] + c[1][1]) / c.Total() }

// Kappa returns Cohen's kappa. It is NaN when both sides always give one and the same answer.
func (c *Confusion) Kappa() float64 {
	return 2 * (c[1][1]*c[0][0] - c[1][0]*c[0][1]) /
		((c[1][1]+c[1][0])*(c[1][0]+c[0][0]) + (c[1][1]+c[0][1])*(c[0][1]+c[0][0]))
}

// Indicator returns 1 for true and 0 for false.
func Indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
