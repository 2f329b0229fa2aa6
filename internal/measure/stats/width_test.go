package stats

import (
	"math"
	"slices"
	"strconv"
	"testing"
)

func TestExpectedWidthsAreThoseOfTheInterval(t *testing.T) {
	const clusters, size = 40, 6
	var mixed, alike Clustered
	for i := range clusters {
		for j := range size {
			mixed.Add(strconv.Itoa(i), float64(j%2), 1)
			alike.Add(strconv.Itoa(i), float64(i%2), 1)
		}
	}
	narrow, wide := ExpectedWidths(slices.Repeat([]int{size}, clusters))
	for expected, ci := range map[float64]Interval{narrow: mixed.RateInterval(), wide: alike.RateInterval()} {
		if math.Abs(ci[1]-ci[0]-expected) > 0.005 {
			t.Errorf("expected a width of %.3f, and the interval is %.3f", expected, ci)
		}
	}
}
