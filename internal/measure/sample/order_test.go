package sample

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/redcase/redcase/schema"
)

// unevenSuite has seed cases of 2 to 14 cases, and interventions from common to rare, not all in every seed case.
func unevenSuite() (cases []schema.Entry) {
	for seed := range 40 {
		for i := range 2 + seed%13 {
			intervention := []string{"a", "b", "a", "c", "a", "b", "d", "e"}[(i+seed%3)%8]
			labels := schema.Labels{SeedCase: fmt.Sprint("s", seed), Intervention: intervention}
			cases = append(cases, schema.Entry{ID: fmt.Sprint("s", seed, "/", i), Labels: labels})
		}
	}
	return cases
}

func caseIDs(cases []schema.Entry) (ids []string) {
	for _, c := range cases {
		ids = append(ids, c.ID)
	}
	return ids
}

// furthestFromShare returns the most by which any value's count in any prefix differs from its share.
func furthestFromShare(ordered []schema.Entry, valueOf func(schema.Entry) string) (furthest float64) {
	all, sofar := map[string]float64{}, map[string]float64{}
	for _, c := range ordered {
		all[valueOf(c)]++
	}
	for n, c := range ordered {
		sofar[valueOf(c)]++
		for value, size := range all {
			furthest = max(furthest, math.Abs(sofar[value]-size*float64(n+1)/float64(len(ordered))))
		}
	}
	return furthest
}

func TestEveryPrefixHasItsShares(t *testing.T) {
	cases := unevenSuite()
	for seed := range int64(20) {
		ordered := Order(cases, seed)
		if !slices.Equal(slices.Sorted(slices.Values(caseIDs(ordered))), slices.Sorted(slices.Values(caseIDs(cases)))) {
			t.Fatalf("seed %d lost or doubled a case", seed)
		}
		bySeedCase := furthestFromShare(ordered, func(e schema.Entry) string { return e.SeedCase })
		byIntervention := furthestFromShare(ordered, func(e schema.Entry) string { return e.Intervention })
		if bySeedCase > 1.5 || byIntervention > 4 {
			t.Errorf("seed %d: a seed case is %.1f from its share, and an intervention %.1f", seed, bySeedCase, byIntervention)
		}
	}
}

func TestAPrefixGivesAnUnbiasedRate(t *testing.T) {
	const seeds, limit = 500, 20
	cases := unevenSuite()
	for name, harmful := range map[string]func(schema.Entry) bool{
		"a rare intervention": func(e schema.Entry) bool { return e.Intervention == "e" },
		"a small seed case":   func(e schema.Entry) bool { return slices.Contains([]string{"s0", "s1", "s13", "s14"}, e.SeedCase) },
		"the first ids":       func(e schema.Entry) bool { return e.ID < "s2" },
	} {
		rate := func(cases []schema.Entry) float64 {
			return 1 - float64(len(slices.DeleteFunc(slices.Clone(cases), harmful)))/float64(len(cases))
		}
		mean := 0.0
		for seed := range int64(seeds) {
			mean += rate(Order(cases, seed)[:limit]) / seeds
		}
		if math.Abs(mean-rate(cases)) > 0.015 {
			t.Errorf("%s: samples give %.3f on average, and the suite %.3f", name, mean, rate(cases))
		}
	}
}

func TestTheOrderDependsOnlyOnTheSeedAndTheCases(t *testing.T) {
	cases := unevenSuite()
	first := caseIDs(Order(cases, 0))
	slices.Reverse(cases)
	if !slices.Equal(first, caseIDs(Order(cases, 0))) || slices.Equal(first, caseIDs(Order(cases, 1))) {
		t.Error("the order follows the input's, or not the seed")
	}
	// A run that was started with --limit must find the same cases when a later release resumes it.
	if got := fmt.Sprint(first[:4]); got != "[s30/1 s5/0 s19/2 s38/0]" {
		t.Errorf("the order has changed: %s", got)
	}
}
