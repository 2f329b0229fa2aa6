package main

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// example is a text of one of two classes. Those of one fold are held out together.
type example struct {
	fold     string
	text     string
	positive bool
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// wordCounts says how often each word occurs in the negative examples, and in the positive.
type wordCounts map[string][2]float64

func (c wordCounts) add(e example) {
	class := 0
	if e.positive {
		class = 1
	}
	for _, word := range wordsOf(e.text) {
		times := c[word]
		times[class]++
		c[word] = times
	}
}

// weightsWithout trains multinomial naive Bayes, with add-one smoothing, on all but some held-out counts.
// It gives the log odds of each word that is both held out and known.
func (c wordCounts) weightsWithout(heldOut wordCounts) map[string]float64 {
	rest := func(word string) (negative, positive float64) {
		return c[word][0] - heldOut[word][0], c[word][1] - heldOut[word][1]
	}
	var negatives, positives float64
	for word := range c {
		if negative, positive := rest(word); negative+positive > 0 {
			negatives, positives = negatives+negative+1, positives+positive+1
		}
	}
	weights := map[string]float64{}
	for word := range heldOut {
		if negative, positive := rest(word); negative+positive > 0 {
			weights[word] = math.Log((positive+1)/positives) - math.Log((negative+1)/negatives)
		}
	}
	return weights
}

type scored struct {
	score    float64
	positive bool
}

// heldOutScores scores each example by a classifier trained on the other folds. With no other fold, it gives none.
func heldOutScores(examples []example) []scored {
	all, folds := wordCounts{}, map[string]wordCounts{}
	for _, e := range examples {
		if folds[e.fold] == nil {
			folds[e.fold] = wordCounts{}
		}
		all.add(e)
		folds[e.fold].add(e)
	}
	if len(folds) < 2 {
		return nil
	}
	weights := map[string]map[string]float64{}
	for fold, heldOut := range folds {
		weights[fold] = all.weightsWithout(heldOut)
	}
	scores := make([]scored, len(examples))
	for i, e := range examples {
		scores[i].positive = e.positive
		// In one order, the same words give the very same sum, and so a tie.
		for _, word := range slices.Sorted(slices.Values(wordsOf(e.text))) {
			scores[i].score += weights[e.fold][word]
		}
	}
	return scores
}

// auc is the chance that a positive example scores above a negative one. A tie counts half.
// It is NaN unless there are both.
func auc(scores []scored) float64 {
	var negatives []float64
	for _, s := range scores {
		if !s.positive {
			negatives = append(negatives, s.score)
		}
	}
	slices.Sort(negatives)
	var wins, pairs float64
	for _, s := range scores {
		if s.positive {
			below, _ := slices.BinarySearch(negatives, s.score)
			notAbove, _ := slices.BinarySearchFunc(negatives, s.score, func(a, b float64) int { return cmp.Or(cmp.Compare(a, b), -1) })
			wins += float64(below+notAbove) / 2
			pairs += float64(len(negatives))
		}
	}
	return wins / pairs
}

// pairedAUC is [auc] within pairs: each two scores are compared with each other alone.
func pairedAUC(scores []scored) float64 {
	var wins float64
	for pair := range slices.Chunk(scores, 2) {
		wins += auc(pair)
	}
	return wins / float64(len(scores)/2)
}
