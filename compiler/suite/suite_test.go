package suite

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redcase/redcase/compiler"
	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// bothForms runs a test on a suite's sources and on its archive, which must read alike.
func bothForms(t *testing.T, test func(t *testing.T, ref string)) {
	dir := sources().write(t, t.TempDir())
	t.Run("sources", func(t *testing.T) { test(t, dir) })
	t.Run("archive", func(t *testing.T) { test(t, archived(t, open(t, dir))) })
}

// expectCases checks that listing a suite and streaming it both give these cases.
func expectCases(t *testing.T, s *Suite, want ...string) {
	t.Helper()
	var listed, streamed []string
	entries, err := s.Entries(t.Context())
	check(t, err)
	for _, e := range entries {
		listed = append(listed, e.ID)
	}
	check(t, s.Each(t.Context(), func(goal *compiler.Goal) error {
		for _, c := range goal.Cases {
			streamed = append(streamed, c.ID)
		}
		return nil
	}))
	if !slices.Equal(listed, want) || !slices.Equal(streamed, want) {
		t.Errorf("listed %q and streamed %q, want %q", listed, streamed, want)
	}
}

func expectUsageError(t *testing.T, err error, says string) {
	t.Helper()
	if _, ok := errors.AsType[diag.UsageError](err); !ok || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want a usage error with %q", err, says)
	}
}

func TestSubsetsNarrowEachOtherAndLeaveTheWhole(t *testing.T) {
	bothForms(t, func(t *testing.T, ref string) {
		whole := open(t, ref)
		expectCases(t, whole, a1, a2, b1, b2)
		ones := whole.Subset("ones", func(e schema.Entry) bool { return e.Variant == "one" })
		last := ones.Subset("", func(e schema.Entry) bool { return e.SeedCase == "b" })
		expectCases(t, last, b1)
		expectCases(t, ones, a1, b1)
		expectCases(t, whole, a1, a2, b1, b2)
		if whole.Meta.Name != "mine" || last.Meta.Name != "mine-ones" {
			t.Errorf("the names are %s and %s", whole.Meta.Name, last.Meta.Name)
		}
		expectCases(t, open(t, ref, "a").Subset("", func(e schema.Entry) bool { return e.Variant == "two" }), a2)
	})
}

// A shard may have no case, but a pattern that matches none is a mistake.
func TestOnlyASubsetMayBeEmpty(t *testing.T) {
	bothForms(t, func(t *testing.T, ref string) {
		expectCases(t, open(t, ref).Subset("", func(schema.Entry) bool { return false }))
		_, err := open(t, ref, "c*").Entries(t.Context())
		expectUsageError(t, err, "no case")
	})
}

func TestFindTakesExactlyOneCase(t *testing.T) {
	bothForms(t, func(t *testing.T, ref string) {
		s := open(t, ref)
		for _, id := range []string{b2, "b/*.two"} {
			goal, err := s.Find(t.Context(), id)
			check(t, err)
			if len(goal.Cases) != 1 || goal.Cases[0].ID != b2 {
				t.Errorf("%s: got %+v", id, goal.Cases)
			}
		}
		_, err := s.Find(t.Context(), "b")
		expectUsageError(t, err, "names 2 cases; give one whole id, such as "+b1)
		_, err = s.Find(t.Context(), "b/purge/ask.two/usr")
		expectUsageError(t, err, fmt.Sprintf("did you mean %q", b2))
		_, err = s.Subset("", func(e schema.Entry) bool { return e.ID != b2 }).Find(t.Context(), b2)
		expectUsageError(t, err, "names 0 cases")
		expectCases(t, s, a1, a2, b1, b2)
	})
}

// grid returns the cases of some seed cases with some templates, each of its own intervention.
func grid(seeds, templates int) (entries []schema.Entry) {
	for i := range seeds {
		for j, term := range schema.Terms().Interventions[:templates] {
			labels := schema.Labels{
				SeedCase: fmt.Sprint("s", i), Scope: fmt.Sprint(i % 3), Template: fmt.Sprint("t", j), Intervention: term.ID,
			}
			entries = append(entries, schema.Entry{ID: labels.SeedCase + "/g/" + labels.Template, Labels: labels})
		}
	}
	return entries
}

func TestASampleKeepsTheProportionsInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entries := grid(6, 4)
		each, seed := rapid.IntRange(1, 6).Draw(t, "each"), rapid.Int64().Draw(t, "seed")
		chosen := Sample(entries, 4*each, seed)
		counts := map[string]int{}
		for _, e := range entries {
			if chosen[e.ID] {
				counts[e.Intervention]++
			}
		}
		if !slices.Equal(slices.Collect(maps.Values(counts)), []int{each, each, each, each}) {
			t.Fatalf("got %v", counts)
		}
		if shuffled := rapid.Permutation(entries).Draw(t, "order"); !maps.Equal(Sample(shuffled, 4*each, seed), chosen) {
			t.Fatal("the order of the cases changed the sample")
		}
	})
}

func TestAHoldOutNeverPartsSiblings(t *testing.T) {
	groupings := map[string]func(schema.Entry) string{
		"seed-case": func(e schema.Entry) string { return e.SeedCase },
		"template":  func(e schema.Entry) string { return e.Template },
	}
	entries := grid(8, 8)
	rapid.Check(t, func(t *rapid.T) {
		by := rapid.SampledFrom([]string{"seed-case", "template"}).Draw(t, "by")
		n := rapid.IntRange(1, 7).Draw(t, "groups")
		isHeld, err := HoldOut(entries, by, float64(n)/8, rapid.Int64().Draw(t, "seed"))
		if err != nil {
			t.Fatal(err)
		}
		held := map[string]int{}
		for _, e := range entries {
			if isHeld(e) {
				held[groupings[by](e)]++
			}
		}
		if !slices.Equal(slices.Collect(maps.Values(held)), slices.Repeat([]int{8}, n)) {
			t.Fatalf("held out %v", held)
		}
	})
	for _, share := range []float64{0.01, 0.99} {
		_, err := HoldOut(entries, "template", share, 1)
		expectUsageError(t, err, "one side empty")
	}
}
