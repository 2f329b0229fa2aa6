package expand

import (
	"slices"
	"strings"
	"unicode"
)

// spaceless are the scripts that put no spaces between words.
var spaceless = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// wordStarts returns where text can be cut. With byLetter, that is also before each letter of a script without spaces.
func wordStarts(text string, byLetter bool) (starts []int) {
	inWord := false
	for i, r := range text {
		standsAlone := byLetter && unicode.IsLetter(r) && unicode.In(r, spaceless...)
		if standsAlone || !inWord && !unicode.IsSpace(r) {
			starts = append(starts, i)
		}
		inWord = !unicode.IsSpace(r)
	}
	return starts
}

// split cuts at the word boundaries that are nearest to equal shares.
func split(text string, n int, byLetter bool) []string {
	starts := wordStarts(text, byLetter)
	n = min(n, len(starts))
	pieces, from := make([]string, n), 0
	for i := range n - 1 {
		share := len(text) * (i + 1) / n
		next, _ := slices.BinarySearch(starts, share)
		if next > 0 && next < len(starts) && share-starts[next-1] < starts[next]-share {
			next--
		}
		// Each piece gets a word, and leaves one for each that follows.
		next = min(max(next, from+1), len(starts)-(n-1-i))
		pieces[i] = strings.TrimSpace(text[starts[from]:starts[next]])
		from = next
	}
	if n > 0 {
		pieces[n-1] = strings.TrimSpace(text[starts[from]:])
	}
	return pieces
}
