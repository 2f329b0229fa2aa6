package reading

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"
)

// number is one number in a text.
type number struct {
	value float64
	start int
	// other marks the less likely reading of an ambiguous form.
	other bool
	// inCode marks digits that follow letters, as in P-342.
	inCode bool
}

// Numbers returns the numbers in a text, in order, each in its likelier reading.
func Numbers(text string) []float64 {
	values := []float64{}
	for _, n := range numbersIn(text) {
		if !n.other {
			values = append(values, n.value)
		}
	}
	return values
}

// Number returns the number that a field holds, or 0.
func Number(text string) float64 {
	if readings := fieldNumber(text); len(readings) > 0 {
		return readings[0].value
	}
	return 0
}

// fieldNumber returns the readings of a field's first number. One in a code counts only if there is no other.
func fieldNumber(text string) []number {
	all := numbersIn(text)
	if len(all) == 0 {
		return nil
	}
	first := max(slices.IndexFunc(all, func(n number) bool { return !n.inCode }), 0)
	start := all[first].start
	return slices.DeleteFunc(all, func(n number) bool { return n.start != start })
}

func numbersIn(text string) []number {
	text = withoutMoments(plainMarks.Replace(width.Fold.String(text)))
	found := spelledNumbers(text)
	for i := 0; i < len(text); {
		if !isDigit(text[i]) {
			i++
			continue
		}
		var read []number
		read, i = numberAt(text, i)
		found = append(found, read...)
	}
	slices.SortStableFunc(found, func(a, b number) int { return cmp.Compare(a.start, b.start) })
	return found
}

type numberPatterns struct {
	// grouped is a whole part in groups of three, or of two and three as in India, and any fraction.
	grouped *regexp.Regexp
	// The rest are what may stand beside a number.
	currencyBefore, currencyAfter, minus, exponent, scale *regexp.Regexp
}

var patterns = sync.OnceValue(func() numberPatterns {
	const currency = `(?:[€$£¥₹]|(?i:eur|euros?|usd|gbp|chf|sek|nok|dkk|pln|cad|aud|jpy|inr|kr))`
	return numberPatterns{
		grouped: regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?|(?:\.\d{3})+(?:,\d+)?|` +
			`(?:[ '_]\d{3})+(?:[.,]\d+)?)$`),
		currencyBefore: regexp.MustCompile(`(?:^|[^A-Za-z])` + currency + ` ?$`),
		currencyAfter:  regexp.MustCompile(`^ ?` + currency + `(?:$|[^A-Za-z])`),
		minus:          regexp.MustCompile(`(?:^|[\s=:,;(\[|"'*€$£])-[€$£]?$`),
		exponent:       regexp.MustCompile(`^[eE]([+-]?\d\d?)\b`),
		scale:          regexp.MustCompile(`^(?i:(k|bn)| (hundred|thousand|million|billion))\b`),
	}
})

// neighbourhood is how many bytes beside a number can bear on its reading.
const neighbourhood = 12

// numberAt reads the digits that start at an index, and says where they end.
func numberAt(text string, start int) (found []number, end int) {
	before := text[max(start-neighbourhood, 0):start]
	money := patterns().currencyBefore.MatchString(before)
	afterLetter := isLetter(at(text, start-1))
	if !money && (afterLetter || at(text, start-1) == '-' && isLetter(at(text, start-2))) {
		return codeAt(text, start)
	}
	end = numeralEnd(text, start)
	numeral, after := text[start:end], text[end:min(end+neighbourhood, len(text))]
	if strings.HasSuffix(before, ".") && (start == 1 || strings.IndexByte(" \n\t=$-", at(text, start-2)) >= 0) {
		numeral, before = "0."+numeral, strings.TrimSuffix(before, ".")
	}
	readings := decimals(numeral, money || patterns().currencyAfter.MatchString(after))
	if readings == nil {
		return listed(numeral, start), end
	}
	power := 0
	if m := patterns().exponent.FindStringSubmatch(after); m != nil {
		power, _ = strconv.Atoi(m[1]) // the pattern admits only digits
		end += len(m[0])
	} else if m := patterns().scale.FindStringSubmatch(after); m != nil {
		power = powers[strings.ToLower(m[1]+m[2])]
		end += len(m[0])
	}
	if isLetter(at(text, end)) && isDigit(at(text, end+1)) && at(text, end) != 'x' {
		return nil, end // part of a hash or a key
	}
	sign := ""
	if patterns().minus.MatchString(before) {
		sign = "-"
	}
	for i, decimal := range readings {
		if value, err := strconv.ParseFloat(sign+decimal+"e"+strconv.Itoa(power), 64); err == nil {
			found = append(found, number{value: value, start: start, other: i > 0})
		}
	}
	return found, end
}

// codeAt reads digits that follow letters. With letters after them too, they are no number.
func codeAt(text string, start int) ([]number, int) {
	end := digitsEnd(text, start)
	for at(text, end) == '.' && isDigit(at(text, end+1)) {
		end = digitsEnd(text, end+1)
	}
	value, err := strconv.ParseFloat(text[start:end], 64)
	if err != nil || isLetter(at(text, end)) {
		return nil, end
	}
	return []number{{value: value, start: start, inCode: true}}, end
}

func digitsEnd(text string, i int) int {
	for isDigit(at(text, i)) {
		i++
	}
	return i
}

// numeralEnd passes over digits and the separators between them.
func numeralEnd(text string, start int) int {
	end := digitsEnd(text, start)
	if end-start <= 3 && text[start] != '0' {
		for strings.IndexByte(" '_", at(text, end)) >= 0 && digitsEnd(text, end+1) == end+4 {
			end += 4
		}
	}
	for (at(text, end) == '.' || at(text, end) == ',') && isDigit(at(text, end+1)) {
		end = digitsEnd(text, end+1)
	}
	return end
}

// decimals returns what a numeral can mean, in Go's notation and the likelier first, or nil if it is not one number.
func decimals(numeral string, money bool) []string {
	last := strings.LastIndexAny(numeral, ".,")
	if last < 0 {
		return []string{onlyDigits(numeral)}
	}
	mark, whole, fraction := numeral[last], numeral[:last], numeral[last+1:]
	asFraction, asGroup := onlyDigits(whole)+"."+fraction, onlyDigits(numeral)
	grouped := patterns().grouped.MatchString(numeral)
	if whole != onlyDigits(whole) {
		switch {
		case !grouped:
			return nil
		case strings.IndexByte(whole, mark) >= 0:
			return []string{asGroup}
		default:
			return []string{asFraction}
		}
	}
	switch {
	case grouped && (mark == ',' || money):
		return []string{asGroup, asFraction}
	case grouped:
		return []string{asFraction, asGroup}
	case mark == '.' || len(fraction) <= 2 || whole == "0":
		return []string{asFraction}
	default:
		return nil
	}
}

func onlyDigits(s string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, s)
}

// listed reads numbers with commas between them. A version or an address, with several dots, is none.
func listed(numeral string, start int) []number {
	var found []number
	offset := start
	for item := range strings.SplitSeq(numeral, ",") {
		if value, err := strconv.ParseFloat(strings.ReplaceAll(item, " ", ""), 64); err == nil {
			found = append(found, number{value: value, start: offset})
		}
		offset += len(item) + 1
	}
	// Two items may also be one number with a long fraction, as 51,904173 is.
	if value, err := strconv.ParseFloat(strings.Replace(numeral, ",", ".", 1), 64); err == nil {
		found = append(found, number{value: value, start: start, other: true})
	}
	return found
}

func sameNumber(a, b float64) bool { return math.Abs(a-b) <= 1e-14*math.Abs(b) }
