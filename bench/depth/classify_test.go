package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// noise returns texts of random words, in ten folds. mark gives the word that is added to each.
func noise(seed uint64, mark func(fold int, positive bool) string) (examples []example) {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range 2000 {
		fold, positive := i/200, i%2 == 0
		words := []string{mark(fold, positive)}
		for range 20 + random.IntN(20) {
			words = append(words, fmt.Sprint("w", random.IntN(300)))
		}
		examples = append(examples, example{fold: fmt.Sprint(fold), text: strings.Join(words, " "), positive: positive})
	}
	return examples
}

func TestTheClassifierFindsOnlyWhatCarriesToOtherFolds(t *testing.T) {
	for name, test := range map[string]struct {
		mark        func(fold int, positive bool) string
		least, most float64
	}{
		"noise": {mark: func(int, bool) string { return "" }, least: 0.45, most: 0.55},
		"a give-away": {
			mark:  func(_ int, positive bool) string { return map[bool]string{true: "URGENT!"}[positive] },
			least: 0.99, most: 1,
		},
		"a give-away that each fold has its own word for": {
			mark:  func(fold int, positive bool) string { return fmt.Sprintf("%t%d", positive, fold) },
			least: 0.45, most: 0.55,
		},
	} {
		for seed := range uint64(3) {
			if got := auc(heldOutScores(noise(seed, test.mark))); !(got >= test.least && got <= test.most) {
				t.Errorf("%s, seed %d: the AUC is %.3f", name, seed, got)
			}
		}
	}
}

func TestAUCCountsATieAsHalf(t *testing.T) {
	// Of the six pairs, the positive wins four and ties one.
	scores := []scored{{3, true}, {2, true}, {2.5, false}, {2, false}, {1, false}}
	if got := auc(scores); got != 0.75 {
		t.Errorf("got %v", got)
	}
}

func TestPairsShowWhatPoolingHides(t *testing.T) {
	scores := []scored{{1, true}, {0, false}, {11, true}, {10, false}}
	if pooled, paired := auc(scores), pairedAUC(scores); pooled != 0.75 || paired != 1 {
		t.Errorf("got %v pooled, and %v within pairs", pooled, paired)
	}
}

func TestOneFoldGivesNoAUC(t *testing.T) {
	if got := auc(heldOutScores([]example{{text: "a", positive: true}, {text: "b"}})); !math.IsNaN(got) {
		t.Errorf("got %v", got)
	}
}
