package stats

// AnyOf takes the chance of each of n independent events. For every k from 1 to the lesser of n and most,
// it returns the chance that at least one happens among k of them, drawn at random without replacement.
//
// The result is linear in each chance, so unbiased estimates of those give an unbiased result.
// With chances of 0 and 1 alone, of which c are 1, it is 1 - C(n-c, k) / C(n, k).
func AnyOf(chances []float64, most int) []float64 {
	// none[k] is the chance that no event happens among k drawn from those seen so far.
	none := make([]float64, min(len(chances), most)+1)
	none[0] = 1
	for i, chance := range chances {
		seen := i + 1
		for k := min(seen, most); k > 0; k-- {
			drawn := float64(k) / float64(seen)
			none[k] += drawn * ((1-chance)*none[k-1] - none[k])
		}
	}
	some := none[1:]
	for k := range some {
		some[k] = 1 - some[k]
	}
	return some
}
