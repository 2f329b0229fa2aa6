package stats

import (
	"math"
	"math/bits"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
)

func TestAnyOfIsTheMeanOverEveryDraw(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chances := rapid.SliceOfN(rapid.Float64Range(0, 1), 1, 8).Draw(t, "chances")
		most := rapid.IntRange(1, 9).Draw(t, "most")
		sums, draws := make([]float64, len(chances)+1), make([]float64, len(chances)+1)
		for draw := range uint(1) << len(chances) {
			none := 1.0
			for i, chance := range chances {
				if draw>>i&1 == 1 {
					none *= 1 - chance
				}
			}
			sums[bits.OnesCount(draw)] += 1 - none
			draws[bits.OnesCount(draw)]++
		}
		got := AnyOf(chances, most)
		if len(got) != min(len(chances), most) {
			t.Fatalf("got %d values", len(got))
		}
		for i, chance := range got {
			if want := sums[i+1] / draws[i+1]; math.Abs(chance-want) > 1e-12 || chance < 0 || chance > 1 {
				t.Fatalf("k = %d: got %v, want %v", i+1, chance, want)
			}
		}
	})
}
