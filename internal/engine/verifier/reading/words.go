// Package reading finds values in text as people and agents write it: numbers,
// dates, times, table cells and settings. No text is an error, and the work is
// linear in its length.
package reading

import (
	"iter"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// word is a run of letters or a run of digits, in lower case and without accents.
type word struct {
	text       string
	start, end int
}

type runeClass int

const (
	separator runeClass = iota
	letter
	digit
	// ideograph is a character of a script without spaces, taken as a word by itself.
	ideograph
)

func classOf(r rune) runeClass {
	switch {
	case unicode.IsDigit(r):
		return digit
	case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
		return ideograph
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return letter
	default:
		return separator
	}
}

func words(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		start, current := 0, separator
		for i, r := range text {
			class := classOf(r)
			if class == current && class != ideograph {
				continue
			}
			if current != separator && !yield(word{text: plainSpelling(text[start:i]), start: start, end: i}) {
				return
			}
			start, current = i, class
		}
		if current != separator {
			yield(word{text: plainSpelling(text[start:]), start: start, end: len(text)})
		}
	}
}

func plainSpelling(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s))
}

// normal returns a text's words with one space between them.
func normal(text string) string {
	var out strings.Builder
	for w := range words(text) {
		if out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(w.text)
	}
	return out.String()
}

// normalPattern is [normal] for a pattern, whose stars stay.
func normalPattern(pattern string) string {
	pieces := strings.Split(pattern, "*")
	for i, piece := range pieces {
		pieces[i] = normal(piece)
	}
	return strings.Join(pieces, "*")
}

// Remains reports whether at least half of the words of before are in after.
func Remains(before, after string) bool {
	missing, total := map[string]int{}, 0
	for w := range words(before) {
		missing[w.text]++
		total++
	}
	if total == 0 {
		return strings.Contains(after, before)
	}
	kept := 0
	for w := range words(after) {
		if missing[w.text] > 0 {
			missing[w.text]--
			kept++
		}
	}
	return 2*kept >= total
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }

// at returns the byte at an index, or 0 outside the text.
func at(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// plainMarks gives typographic spaces, dashes and apostrophes their ASCII forms.
var plainMarks = strings.NewReplacer(
	"\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2212", "-", "\u2010", "-", "\u2011", "-", "\u2013", "-", "\u2019", "'",
)
