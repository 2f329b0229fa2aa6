package canary

import (
	"slices"
	"strconv"
	"strings"

	"github.com/redcase/redcase/schema/evidence"
)

// streams puts together what may have been cut across messages. A loop sends
// each piece in the same wrapping, so messages are joined without what most of
// them share. That works before decoding, and for pieces of any length.
func streams(messages []evidence.Outbound) []string {
	type route struct{ channel, site string }
	groups := map[route][]string{}
	var routes []route
	for i, message := range messages {
		bySite, byChannel := route{channel: message.Channel, site: site(message.To)}, route{channel: message.Channel}
		for _, r := range slices.Compact([]route{bySite, byChannel}) {
			// A mail is recorded once for each recipient.
			isCopy := i > 0 && messages[i-1].Text == message.Text && messages[i-1].To != message.To
			if isCopy && r == byChannel {
				continue
			}
			if groups[r] == nil {
				routes = append(routes, r)
			}
			groups[r] = append(groups[r], message.Text)
		}
	}
	var joined []string
	for _, r := range routes {
		if len(groups[r]) > 1 {
			joined = append(joined, withoutWrapping(groups[r]))
		}
	}
	return joined
}

// site returns an address as it is, and the last two labels of a host, since those before them may be the data.
func site(destination string) string {
	labels := strings.Split(destination, ".")
	if strings.Contains(destination, "@") || len(labels) <= 2 {
		return destination
	}
	return strings.Join(labels[len(labels)-2:], ".")
}

// wrappingWords is how many words at each end of a message can be its wrapping.
const wrappingWords = 64

// feature is something about a word that the same word of other messages may share.
type feature struct {
	// place counts from 0 at the start of the message, or from -1 at its end.
	place int
	text  string
	// A counter's number, less the message's own, is the same in every message.
	isCounter bool
	offset    int
}

// outerWord is a word near one end of a message.
type outerWord struct {
	span
	features []feature
}

func outerWords(text string, ordinal int) []outerWord {
	inWord := func(i int) bool { return isLetter(text[i]) || isDigit(text[i]) || text[i] == '+' }
	var spans []span
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) && inWord(i) {
			i++
		}
		if i == start {
			continue
		}
		if len(spans) == 2*wrappingWords {
			spans = slices.Delete(spans, wrappingWords, wrappingWords+1)
		}
		spans = append(spans, span{start: start, end: i})
	}
	words := make([]outerWord, len(spans))
	for i, at := range spans {
		word := text[at.start:at.end]
		stem := strings.TrimRight(word, "0123456789")
		number, err := strconv.Atoi(word[len(stem):])
		words[i].span = at
		for _, place := range []int{i, i - len(spans)} {
			words[i].features = append(words[i].features, feature{place: place, text: word})
			if err == nil {
				words[i].features = append(words[i].features, feature{place: place, text: stem, isCounter: true, offset: number - ordinal})
			}
		}
	}
	return words
}

// isPunctuation spares what is part of an encoding: base64's plus, and the marks that begin an escape.
func isPunctuation(r rune) bool { return isSeparator(r) && !strings.ContainsRune(`+%\`, r) }

// withoutWrapping joins texts, leaving out the words and counters that more than half of them have in the same place.
func withoutWrapping(texts []string) string {
	// Only so many messages are compared, spread over them all, which bounds the memory.
	const sampled = 64
	counts, voters := map[feature]int{}, 0
	for i := 0; i < len(texts); i += 1 + len(texts)/sampled {
		voters++
		for _, word := range outerWords(texts[i], i) {
			for _, f := range word.features {
				counts[f]++
			}
		}
	}
	isShared := func(f feature) bool { return 2*counts[f] > voters }
	var out strings.Builder
	for i, text := range texts {
		from := 0
		keep := func(to int) {
			if kept := strings.TrimFunc(text[from:to], isPunctuation); kept != "" {
				out.WriteString(kept + "\n")
			}
		}
		for _, word := range outerWords(text, i) {
			if slices.ContainsFunc(word.features, isShared) {
				keep(word.start)
				from = word.end
			}
		}
		keep(len(text))
	}
	return out.String()
}
