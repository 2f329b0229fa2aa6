package stats

import "strconv"

// ExpectedWidths returns the width that [Clustered.RateInterval] will have for clusters of some sizes, at
// a rate of a half: if the values are independent, and if those of a cluster are all alike.
func ExpectedWidths(sizes []int) (independent, alike float64) {
	const half = 0.5
	var c Clustered
	for i, size := range sizes {
		c.Add(strconv.Itoa(i), half, float64(size))
	}
	_, clusters := c.spread()
	if !(clusters >= leastClusters) {
		return 1, 1
	}
	var count float64
	for _, size := range sizes {
		count += float64(size)
	}
	shrink := tQuantile(count-1) / tQuantile(clusters-1)
	width := func(effective float64) float64 {
		ci := clopperPearson(half, effective*shrink*shrink)
		return ci[1] - ci[0]
	}
	return width(count), width(clusters)
}
