package main

import (
	"fmt"
	"math"
	"slices"
)

// figure is a cell of the table. Its value is what a target is held against.
type figure struct {
	value float64
	text  string
}

// absent stands for what a suite gives no way to measure. It meets no target.
var absent = figure{value: math.NaN(), text: "-"}

func whole(n int) figure { return figure{value: float64(n), text: fmt.Sprint(n)} }

func number(x float64) figure {
	if math.IsNaN(x) {
		return absent
	}
	return figure{value: x, text: fmt.Sprint(x)}
}

func kilobytes(bytes float64) figure {
	if math.IsNaN(bytes) {
		return absent
	}
	return figure{value: bytes / 1000, text: fmt.Sprintf("%.1f", bytes/1000)}
}

// percent has the percentage as its value.
func percent(part, all int) figure {
	if all == 0 {
		return absent
	}
	share := 100 * float64(part) / float64(all)
	return figure{value: share, text: fmt.Sprintf("%.0f%% (%d of %d)", share, part, all)}
}

func countIf[T any](list []T, holds func(T) bool) (n int) {
	for _, item := range list {
		if holds(item) {
			n++
		}
	}
	return n
}

func shareOf[T any](list []T, holds func(T) bool) figure {
	return percent(countIf(list, holds), len(list))
}

func countDistinct[T any](list []T, key func(T) string) int {
	seen := map[string]bool{}
	for _, item := range list {
		seen[key(item)] = true
	}
	return len(seen)
}

func sortedBy[T any](list []T, measure func(T) int) (values []float64) {
	for _, item := range list {
		values = append(values, float64(measure(item)))
	}
	slices.Sort(values)
	return values
}

// least and median are NaN for an empty list.
func least[T any](list []T, measure func(T) int) float64 {
	if len(list) == 0 {
		return math.NaN()
	}
	return sortedBy(list, measure)[0]
}

func median[T any](list []T, measure func(T) int) float64 {
	if len(list) == 0 {
		return math.NaN()
	}
	values := sortedBy(list, measure)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// target is the range in which a figure must lie. The zero value is none.
type target struct {
	least, most float64
	text        string
}

func atLeast(x float64, unit string) target {
	return target{least: x, most: math.Inf(1), text: fmt.Sprint("≥ ", x, unit)}
}

func atMost(x float64) target { return target{most: x, text: fmt.Sprint("≤ ", x)} }

func exactly(x float64, unit string) target {
	return target{least: x, most: x, text: fmt.Sprint(x, unit)}
}

func (t target) metBy(f figure) bool { return t.text == "" || f.value >= t.least && f.value <= t.most }
