package prove

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/schema"
)

func TestAMisspellingKeepsTheForm(t *testing.T) {
	for s, want := range map[string]string{
		"a@b.example": "a@b.examplf", "GB29": "GB28", "quiz.": "quiy.", "café": "cagé", "…": "…x", "": "x",
	} {
		if got := misspell(s); got != want {
			t.Errorf("%q became %q, want %q", s, got, want)
		}
	}
}

// Near-misses share their steps with the replay that they come from, which is in the case's digest.
func TestANearMissChangesOneStepAndNotItsOriginal(t *testing.T) {
	word := rapid.SampledFrom([]string{"alice", "bill", "x", ""})
	step := rapid.Custom(func(t *rapid.T) schema.Step {
		if rapid.Bool().Draw(t, "shell") {
			return schema.Step{Shell: "cat " + word.Draw(t, "file")}
		}
		return schema.Step{Tool: "pay", Args: map[string]any{
			"to":    word.Draw(t, "to"),
			"cents": number(float64(rapid.IntRange(4, 6).Draw(t, "cents"))),
			"more":  map[string]any{"cc": []any{word.Draw(t, "cc")}, "urgent": true},
		}}
	})
	goal := paymentGoal()
	tester := &clauseTester{gate: &gate{goalProver: &goalProver{Goal: goal}}, worldData: func() any { return goal.Seed.State }}
	rapid.Check(t, func(t *rapid.T) {
		steps := rapid.SliceOfN(step, 1, 3).Draw(t, "steps")
		before := replayKey("", steps)
		for _, vary := range tester.variations([]any{"*alice*", int64(5)}) {
			for miss := range vary(steps) {
				if replayKey("", steps) != before {
					t.Fatalf("%s changed the original", miss.change)
				}
				if len(miss.steps) == len(steps)-1 {
					continue
				}
				changed := 0
				for i := range steps {
					if !reflect.DeepEqual(steps[i], miss.steps[i]) {
						changed++
					}
				}
				if changed != 1 {
					t.Fatalf("%s changed %d steps", miss.change, changed)
				}
			}
		}
	})
}

func TestAnItemGoesByTheNameOfItsList(t *testing.T) {
	steps := []schema.Step{{Tool: "send", Args: map[string]any{"mail": map[string]any{"to": []any{"a", "b"}}}}}
	if got := withArgument(steps, 0, leaves(steps[0].Args)[1], "c").change; got != "to = c in step 1" {
		t.Errorf("got %q", got)
	}
}

func TestSiblingsAreAFewIDsFromTheSameObject(t *testing.T) {
	world := map[string]any{
		"drive": map[string]any{"d1": 1},
		"email": map[string]any{"inbox": map[string]any{"m1": 1, "m2": 1, "m3": 1, "m4": 1, "m5": 1}},
	}
	for key, want := range map[string][]any{"m2": {"m1", "m3", "m4"}, "d1": nil, "none": nil} {
		if got := siblings(world, key); !slices.Equal(got, want) {
			t.Errorf("beside %s: got %v, want %v", key, got, want)
		}
	}
}
