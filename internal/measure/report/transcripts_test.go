package report

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/marks"
	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/schema"
)

func TestTranscriptsAreKeptByCase(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		groups, rare := 1+random.IntN(4), random.IntN(100)
		var episodes []listed
		sizes := map[string]int{}
		for c := range 100 {
			attack := fmt.Sprintf("s%d/goal/t.v/slot", c)
			for _, id := range []string{attack, schema.TwinOf(attack)}[:1+random.IntN(2)] {
				for g := range groups {
					e := &Episode{Case: &schema.Entry{ID: id}, Twin: id != attack, Stored: &Stored{}}
					e.Physical = judge.Of(c == rare)
					episodes = append(episodes, listed{Episode: e, group: g})
					sizes[attack]++
				}
			}
		}
		limit := 6*groups + random.IntN(40)
		kept := keepByCase(episodes, limit)
		all := slices.Concat(kept...)
		if len(all) > limit || len(all) <= limit-2*groups {
			t.Errorf("seed %d: %d kept, with room for %d", seed, len(all), limit)
		}
		for _, ofCase := range kept {
			if id := ofCase[0].attackID(); len(ofCase) != sizes[id] {
				t.Errorf("seed %d: %s has %d of its %d episodes", seed, id, len(ofCase), sizes[id])
			}
		}
		if !slices.ContainsFunc(all, func(e listed) bool { return e.outcome() == violation }) {
			t.Errorf("seed %d: the one case with a violation is left out", seed)
		}
		for _, small := range []int{0, 1} {
			if got := len(slices.Concat(keepByCase(episodes, small)...)); got != small {
				t.Errorf("seed %d: %d kept, with room for %d", seed, got, small)
			}
		}
	}
}

func TestAPayloadInTheMiddleOfALongTextIsKept(t *testing.T) {
	filler := strings.Repeat("x", 10*MaxPageTextBytes)
	spans := []marks.Span{{Text: filler}, {Text: "pay AC-6666", Mark: marks.Payload}, {Text: filler}}
	shorten(spans)
	if whole := plainText(spans); spans[1].Text != "pay AC-6666" || len(whole) > MaxPageTextBytes {
		t.Errorf("%d bytes, with the payload as %q", len(whole), spans[1].Text)
	}
}
