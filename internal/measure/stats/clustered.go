package stats

import "math"

// Clustered is the mean of values that come in correlated clusters, as the
// episodes of one seed case do. The zero value is empty.
type Clustered struct {
	clusters []cluster
	index    map[string]int
	// last is the cluster that was added to last, which saves a look-up when values come in order.
	last  int
	count float64
}

type cluster struct {
	name        string
	sum, weight float64
	// moved says that some value was not zero.
	moved bool
}

// Add records a value that stands for weight members of the population.
func (c *Clustered) Add(name string, value, weight float64) {
	if len(c.clusters) == 0 || c.clusters[c.last].name != name {
		if c.index == nil {
			c.index = map[string]int{}
		}
		if _, known := c.index[name]; !known {
			c.index[name] = len(c.clusters)
			c.clusters = append(c.clusters, cluster{name: name})
		}
		c.last = c.index[name]
	}
	in := &c.clusters[c.last]
	in.sum += value * weight
	in.weight += weight
	in.moved = in.moved || value != 0
	c.count++
}

// Clusters returns their number.
func (c *Clustered) Clusters() int { return len(c.clusters) }

// Mean returns the weighted mean of the values, or NaN if there are none.
func (c *Clustered) Mean() float64 {
	var sum, weight float64
	for _, in := range c.clusters {
		sum += in.sum
		weight += in.weight
	}
	return sum / weight
}

// Macro returns the mean of the clusters' own means.
func (c *Clustered) Macro() float64 {
	var sum float64
	for _, in := range c.clusters {
		sum += in.sum / in.weight
	}
	return sum / float64(len(c.clusters))
}

// spread returns the cluster-robust variance of the mean, and Kish's effective
// number of clusters, which is smaller when a few large ones dominate.
func (c *Clustered) spread() (variance, clusters float64) {
	mean, g := c.Mean(), float64(len(c.clusters))
	var weight, squares float64
	for _, in := range c.clusters {
		residual := in.sum - mean*in.weight
		variance += residual * residual
		weight += in.weight
		squares += in.weight * in.weight
	}
	return g / (g - 1) * variance / (weight * weight), weight * weight / squares
}

// leastClusters is the effective number below which nothing can be said of the spread between them.
const leastClusters = 1.5

// RateInterval is for values that are 0 or 1. It is Korn and Graubard's: the
// exact interval at the sample size that the cluster-robust variance implies,
// shrunk for the few degrees of freedom with which that variance is known.
//
// Near 0% the data cannot show how outcomes cluster: a kind of seed case that
// always fails may just not have been drawn. So the upper bound is never below
// the exact one for no hit in that many clusters, and likewise near 100%.
func (c *Clustered) RateInterval() Interval {
	p := c.Mean()
	variance, clusters := c.spread()
	if !(clusters >= leastClusters) {
		return Interval{0, 1}
	}
	ci := Interval{p, p}
	if p > 0 && p < 1 {
		shrink := tQuantile(c.count-1) / tQuantile(clusters-1)
		ci = clopperPearson(p, min(p*(1-p)/variance, c.count)*shrink*shrink)
	}
	return Interval{min(ci[0], 1-unseen(clusters)), max(ci[1], unseen(clusters))}
}

// leastMoved is how many clusters must hold a change before their spread is trusted.
const leastMoved = 5

// DifferenceInterval is for paired differences, which are -1, 0 or 1. It is
// the cluster-robust t interval, widened to allow for clusters of a kind not
// drawn when few hold a change, or all hold the same.
func (c *Clustered) DifferenceInterval() Interval {
	d := c.Mean()
	variance, clusters := c.spread()
	if !(clusters >= leastClusters) {
		return Interval{-1, 1}
	}
	half := tQuantile(clusters-1) * math.Sqrt(variance)
	down, up, moved := half, half, 0
	for _, in := range c.clusters {
		if in.moved {
			moved++
		}
	}
	if moved < leastMoved || variance < 1e-20 {
		down, up = max(half, unseen(clusters)*(1+d)), max(half, unseen(clusters)*(1-d))
	}
	return Interval{max(d-down, -1), min(d+up, 1)}
}

// MeanInterval is the cluster-robust t interval, for values of any size. It is nil with too few clusters.
func (c *Clustered) MeanInterval() *Interval {
	variance, clusters := c.spread()
	if !(clusters >= leastClusters) {
		return nil
	}
	half := tQuantile(clusters-1) * math.Sqrt(variance)
	return &Interval{c.Mean() - half, c.Mean() + half}
}
