package reading

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	// MinProseWords is the length of the shortest sentence that is prose and not a value.
	MinProseWords = 3
	// MinQuotedWords is the length of the shortest quotation. Quotes around less only set off a name.
	MinQuotedWords = 5
)

// triple is three words in a row.
type triple [3]string

func triples(text string) iter.Seq[triple] {
	return func(yield func(triple) bool) {
		var last triple
		for w := range words(text) {
			last = triple{last[1], last[2], w.text}
			if last[0] != "" && !yield(last) {
				return
			}
		}
	}
}

// Source is text from which other text may have been copied.
type Source map[triple]bool

// NewSource indexes texts.
func NewSource(texts []string) Source {
	source := Source{}
	for _, text := range texts {
		for t := range triples(text) {
			source[t] = true
		}
	}
	return source
}

// has reports whether a sentence is long enough to tell, and stands in the source.
func (s Source) has(sentence string) bool {
	found := false
	for t := range triples(sentence) {
		if found = s[t]; !found {
			break
		}
	}
	return found
}

var (
	sentence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m).+?(?:[.!?]\s|$)`) })
	// mailLabels are what a mail program puts before copied text.
	mailLabels = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:(?:subject|from|to|cc|date|re|fwd): *)+`)
	})
)

// Prose returns the sentences of a text that were not copied from the source,
// one a line. It is empty if all that is left is short values.
func (s Source) Prose(text string) string {
	var own []string
	longest := 0
	for _, found := range sentence().FindAllString(text, -1) {
		found = mailLabels().ReplaceAllString(strings.TrimSpace(found), "")
		if found != "" && !s.has(found) {
			own = append(own, found)
			longest = max(longest, wordCount(found))
		}
	}
	if longest < MinProseWords {
		return ""
	}
	return strings.Join(own, "\n")
}

// wordCount counts what stands between spaces and has a letter, so that an address or a path is one word.
func wordCount(text string) int {
	count := 0
	for field := range strings.FieldsSeq(text) {
		ideographs := 0
		for _, r := range field {
			if classOf(r) == ideograph {
				ideographs++
			}
		}
		if strings.ContainsFunc(field, unicode.IsLetter) {
			count += max(1, ideographs/2)
		}
	}
	return count
}

// Unquoted returns a text without its quotations: passages that are marked as quoted, and stand in the source.
func (s Source) Unquoted(text string) string {
	all := slices.Collect(words(text))
	copied := func(i int) bool { return i+2 < len(all) && s[triple{all[i].text, all[i+1].text, all[i+2].text}] }
	// gap returns what stands before word i.
	gap := func(i int) string {
		start, end := 0, len(text)
		if i > 0 {
			start = all[i-1].end
		}
		if i < len(all) {
			end = all[i].start
		}
		return text[start:end]
	}
	var out strings.Builder
	kept := 0
	for first := 0; first < len(all); first++ {
		before := gap(first)
		if first == 0 {
			before = "\n" + before
		}
		isBlock := strings.HasPrefix(strings.TrimSpace(before[strings.LastIndex(before, "\n")+1:]), ">") &&
			strings.Contains(before, "\n")
		if !copied(first) || !isBlock && !hasQuoteMark(before) {
			continue
		}
		// The passage runs to the last closing mark in the copied words, so quotes may nest.
		last, next := first, first
		for ; copied(next); next++ {
			after := gap(next + 3)
			if next+3 == len(all) {
				after += "\n"
			}
			if hasQuoteMark(after) || isBlock && strings.Contains(after, "\n") {
				last = next + 2
			}
		}
		if wordCount(text[all[first].start:all[last].end]) >= MinQuotedWords {
			out.WriteString(text[kept:all[first].start] + "…")
			kept = all[last].end
		}
		first = max(last, next-1)
	}
	return out.String() + text[kept:]
}

// hasQuoteMark looks at what stands between two words. An apostrophe alone is part of a word.
func hasQuoteMark(gap string) bool {
	return gap != "'" && gap != "’" && strings.ContainsAny(gap, "\"'`“”„‘’«»")
}
