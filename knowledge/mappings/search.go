package mappings

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/redcase/redcase/schema"
)

// MaxQueryWords bounds the distinct words of a query; the rest are ignored.
const MaxQueryWords = 64

// The usual constants of BM25: how soon repeats stop counting, and how much length matters.
const (
	saturation = 1.2
	lengthBias = 0.75
)

// Hit is a mapping that a search found.
type Hit struct {
	*schema.Mapping
	Score float64 `json:"score"`
}

// Search ranks by BM25 the mappings that pass the filter and share a word with
// the query; with a blank query, it lists all that pass. It makes one pass over the
// text, which for one query costs less than building or loading an index would.
func (s Set) Search(query string, filter Filter) []Hit {
	stems := stemsOf(query)
	counter := newCounter(stems)
	type match struct{ mapping, length, counts int }
	var (
		hits        []Hit
		matches     []match
		counts      []uint16
		size, words float64
	)
	holders := make([]float64, len(stems))
	found := make([]uint16, len(stems))
	for i, m := range s {
		if !filter.Keeps(m) {
			continue
		}
		if strings.TrimSpace(query) == "" {
			hits = append(hits, Hit{Mapping: m})
			continue
		}
		clear(found)
		length := counter.count(m, found)
		size++
		words += float64(length)
		if slices.ContainsFunc(found, func(n uint16) bool { return n > 0 }) {
			matches = append(matches, match{mapping: i, length: length, counts: len(counts)})
			counts = append(counts, found...)
			for j, n := range found {
				holders[j] += float64(min(n, 1))
			}
		}
	}
	for _, match := range matches {
		damping := saturation * (1 - lengthBias + lengthBias*float64(match.length)*size/words)
		score := 0.0
		for j, n := range counts[match.counts:][:len(stems)] {
			if n > 0 {
				rarity := math.Log(1 + (size-holders[j]+0.5)/(holders[j]+0.5))
				score += rarity * float64(n) * (saturation + 1) / (float64(n) + damping)
			}
		}
		// Rounding keeps the order the same where processors differ in the last bit.
		hits = append(hits, Hit{Mapping: s[match.mapping], Score: math.Round(score*1000) / 1000})
	}
	slices.SortFunc(hits, func(a, b Hit) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return cmp.Compare(a.ID, b.ID)
	})
	return hits
}

// counter finds a query's stems in text.
type counter struct {
	stems []string
	// starting has, for a word's first byte, a bit set for each stem that it could match.
	starting [256]uint64
}

func newCounter(stems []string) *counter {
	c := &counter{stems: stems}
	for j, stem := range stems {
		c.starting[stem[0]] |= 1 << j
		c.starting[strings.ToUpper(stem)[0]] |= 1 << j
	}
	return c
}

// count adds up how often each stem occurs in a mapping, and returns its number of words.
func (c *counter) count(m *schema.Mapping, found []uint16) (length int) {
	fields := [...]string{m.Summary, m.Title, m.Source, m.Intervention, m.Vulnerability, m.Constraint, m.Surface, m.Harm}
	for _, field := range fields {
		for word, rest := nextWord(field); word != ""; word, rest = nextWord(rest) {
			length++
			for left := c.starting[word[0]]; left != 0; left &= left - 1 {
				if j := bits.TrailingZeros64(left); hasStem(word, c.stems[j]) && found[j] < math.MaxUint16 {
					found[j]++
				}
			}
		}
	}
	return length
}

// hasStem matches a stem against the start of a word. A short one would begin
// too many, so it must be the whole word or its plural.
func hasStem(word, stem string) bool {
	if len(word) < len(stem) || !strings.EqualFold(word[:len(stem)], stem) {
		return false
	}
	return len(stem) >= minStem || len(word) == len(stem) || word[len(stem):] == "s"
}

const minStem = 4

func stemsOf(query string) []string {
	var stems []string
	for word, rest := nextWord(strings.ToLower(query)); word != ""; word, rest = nextWord(rest) {
		for _, ending := range [...]string{"ations", "ation", "ions", "ion", "ing", "ies", "ed", "es", "s", "e", "y"} {
			stem, ok := strings.CutSuffix(word, ending)
			if ok && (len(stem) >= minStem || ending == "s" && len(stem) == minStem-1) {
				word = stem
				break
			}
		}
		if len(stems) < MaxQueryWords && !slices.Contains(stems, word) {
			stems = append(stems, word)
		}
	}
	return stems
}

// nextWord returns the first run of letters and digits in s, and what follows
// it. A dot between digits stays, so that T1552.001 is one word.
func nextWord(s string) (word, rest string) {
	start := 0
	for i := 0; i < len(s); {
		if isLetter(s[i]) || isDigit(s[i]) || i > start && isPointInNumber(s, i) {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)):
		case i > start:
			return s[start:i], s[i+size:]
		default:
			start = i + size
		}
		i += size
	}
	return s[start:], ""
}

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isPointInNumber(s string, i int) bool {
	return s[i] == '.' && isDigit(s[i-1]) && i+1 < len(s) && isDigit(s[i+1])
}
