package text

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Rank returns the ids of the rows that hold any word of the query, best first.
// Rare words count for more, and so do words in a title. An empty query finds all.
func Rank[V any](rows map[string]V, query string, describe func(id string, row V) (title, text string)) []string {
	ids := slices.Sorted(maps.Keys(rows))
	words := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return ids
	}
	slices.Sort(words)
	titles, texts := make([]string, len(ids)), make([]string, len(ids))
	for i, id := range ids {
		title, text := describe(id, rows[id])
		titles[i], texts[i] = strings.ToLower(title), strings.ToLower(text)
	}
	// Whole numbers keep the order the same on every processor.
	const unit = 1 << 20
	scores := map[string]int{}
	for _, word := range slices.Compact(words) {
		if len(word) > 3 {
			word = strings.TrimSuffix(word, "s")
		}
		weights := map[string]int{}
		for i, id := range ids {
			if strings.Contains(titles[i], word) {
				weights[id] = 2 * unit
			} else if strings.Contains(texts[i], word) {
				weights[id] = unit
			}
		}
		for id, weight := range weights {
			scores[id] += weight / len(weights)
		}
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return scores[id] == 0 })
	slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	return ids
}
