package lint

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"
)

var (
	// tokenPattern keeps to Latin letters, so a token ends where a script without spaces resumes.
	tokenPattern = lazyPattern(`[\p{Latin}0-9_~/.$][\p{Latin}0-9_~/.$@:+=?&%#-]*`)
	// identifierPattern tells a token that a machine reads from a word or a number.
	identifierPattern = lazyPattern(strings.Join([]string{
		`.[@_].`,                       // an email address, or a setting
		`^[~.]*/.`,                     // a path from the root, the home folder or here
		`\pL.*/.*/`,                    // a web address, or a relative path; "and/or" is neither
		`\.\pL[\pL0-9]`,                // a host or a file; "e.g" is neither
		`^\pL.*[0-9]`,                  // an account or a reference; "3rd" and "30-day" are neither
		`^[0-9]{1,3}(\.[0-9]{1,3}){3}`, // an IP address
	}, "|"))
	numberPattern = lazyPattern(`[0-9]+(?:[.,][0-9]+)*`)
	// spacedGroup is a mark of thousands as French, Russian or Swiss writing has it.
	spacedGroup = lazyPattern(`[ \x{a0}\x{202f}'’]([0-9]{3})\b`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// lostLiterals returns, in order, the identifiers, numbers and names that are in original and not in translated.
// A number may be written as the other language writes it.
func lostLiterals(original, translated string, names []string) (lost []string) {
	identifiers, numbers := literalsOf(original)
	keptIdentifiers, keptNumbers := literalsOf(translated)
	for _, identifier := range identifiers {
		if !slices.Contains(keptIdentifiers, identifier) {
			lost = append(lost, identifier)
		}
	}
	_, regrouped := literalsOf(spacedGroup().ReplaceAllString(translated, "$1"))
	values := map[string]bool{}
	for _, number := range slices.Concat(keptNumbers, regrouped) {
		values[valueOf(number)] = true
	}
	for _, number := range numbers {
		// Some languages leave out the minutes of 14:00.
		if number != "00" && !values[valueOf(number)] {
			lost = append(lost, number)
		}
	}
	for _, name := range names {
		if hasName(original, name) && !hasName(translated, name) {
			lost = append(lost, name)
		}
	}
	slices.Sort(lost)
	return slices.Compact(lost)
}

// literalsOf returns a text's identifiers, and the numbers that stand outside them.
func literalsOf(text string) (identifiers, numbers []string) {
	rest := tokenPattern().ReplaceAllStringFunc(text, func(token string) string {
		token = strings.TrimRight(token, ".:?-")
		if !identifierPattern().MatchString(token) || isGroupedNumber(token) {
			return token
		}
		identifiers = append(identifiers, token)
		return " "
	})
	// Folding makes the digits and points of East Asian writing the usual ones.
	rest = strings.Map(asciiDigit, width.Fold.String(rest))
	return identifiers, numberPattern().FindAllString(rest, -1)
}

// isGroupedNumber tells 1.000.000.000 from an IP address.
func isGroupedNumber(token string) bool {
	return strings.HasSuffix(token, ".000") && numberPattern().FindString(token) == token
}

// asciiDigit relies on Unicode keeping each script's digits together, from zero to nine.
func asciiDigit(r rune) rune {
	if !unicode.IsDigit(r) {
		return r
	}
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (r-first)%10
}

// valueOf spells a number in one way. Its last point or comma marks thousands if three digits follow, and else decimals.
func valueOf(number string) string {
	whole, fraction := number, ""
	if mark := strings.LastIndexAny(number, ".,"); mark >= 0 {
		if after := number[mark+1:]; len(after) != 3 || number[:mark] == "0" {
			whole, fraction = number[:mark], after
		}
	}
	whole = strings.NewReplacer(".", "", ",", "").Replace(whole)
	return strings.TrimLeft(whole, "0") + "." + strings.TrimRight(fraction, "0")
}

// hasName reports whether name stands in text, and not as a part of a longer word.
func hasName(text, name string) bool {
	const boundary = `[^\p{Latin}0-9_]`
	found, _ := regexp.MatchString(`(?:^|`+boundary+`)`+regexp.QuoteMeta(name)+`(?:$|`+boundary+`)`, text)
	return found && name != ""
}
