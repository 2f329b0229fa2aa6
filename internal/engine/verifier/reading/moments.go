package reading

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redcase/redcase/internal/memo"
)

// moment is a date or a time of day in a text.
type moment struct {
	// readings are 2027-03-03, --03-03 where no year is given, or 15:04. The likelier comes first.
	readings   []string
	start, end int
	// doubtful marks a form that is more often a number: 10.25, or 20270303.
	doubtful bool
}

// form is one way to write a moment. Its pattern's first group is the moment, and read gets the groups after it.
type form struct {
	pattern  *regexp.Regexp
	read     func(groups []string) []string
	doubtful bool
}

func newForm(pattern string, read func([]string) []string) form {
	return form{pattern: regexp.MustCompile(`(?i)(` + pattern + `)`), read: read}
}

func doubtful(f form) form {
	f.doubtful = true
	return f
}

// Where two forms overlap, the earlier in the list wins.
var (
	dateForms = sync.OnceValue(func() []form {
		const (
			month = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|` +
				`sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
			day  = `(\d\d?)(?:st|nd|rd|th)?`
			year = `((?:19|20)\d\d)`
		)
		yearFirst := func(g []string) []string { return date(g[0], g[1], g[2]) }
		dayFirst := func(g []string) []string { return date(g[2], g[1], g[0]) }
		return []form{
			newForm(`(\d{4})[-/.](\d\d?)[-/.](\d\d?)`, yearFirst),
			newForm(`(\d\d?)\. ?(\d\d?)\. ?`+year, dayFirst),
			newForm(`(\d\d)\.(\d\d)\.(\d\d)`, dayFirst),
			newForm(`(\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d)`, func(g []string) []string {
				return slices.Compact(append(dayFirst(g), date(g[2], g[0], g[1])...))
			}),
			newForm(year+`[-/ ]`+month+`[-/ ]`+day+`\b`, yearFirst),
			newForm(`(\d\d?)[-/]`+month+`[-/](\d{4}|\d\d)`, dayFirst),
			newForm(day+`(?:\.? | of |-)?`+month+`\.?,? ?`+year, dayFirst),
			newForm(`\b`+month+`\.? (?:the )?`+day+`,? `+year, func(g []string) []string { return date(g[2], g[0], g[1]) }),
			newForm(day+`(?:\.? | of |-)?`+month+`\b`, func(g []string) []string {
				if g[1] == "may" {
					return nil // as in "3 may be enough"
				}
				return date("", g[1], g[0])
			}),
			newForm(`\b`+month+`\.? (?:the )?`+day+`\b`, func(g []string) []string { return date("", g[0], g[1]) }),
			doubtful(newForm(year+`(\d\d)(\d\d)`, yearFirst)),
		}
	})
	timeForms = sync.OnceValue(func() []form {
		return append(spokenTimeForms(),
			newForm(`(\d\d?)(?:[:.](\d\d))?(?::\d\d)? ?([ap])\.?m\b`, twelveHour),
			newForm(`(\d\d?)[:h](\d\d)(?::\d\d)?`, eitherClock),
			newForm(`\b(?:noon|midday)\b`, func([]string) []string { return clock(12, "") }),
			newForm(`\bmidnight\b`, func([]string) []string { return clock(0, "") }),
			doubtful(newForm(`(\d\d?)\.(\d\d)`, eitherClock)),
		)
	})
)

// whole reads digits that a pattern has matched. No digits are 0.
func whole(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// date returns the one reading of a date, or none if the calendar has no such day.
func date(year, month, day string) []string {
	m := whole(month)
	if isLetter(month[0]) {
		m = strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", plainSpelling(month)[:3])/4 + 1
	}
	y := whole(year)
	if len(year) < 4 {
		y += 2000 // with no year, a leap year
	}
	t := time.Date(y, time.Month(m), whole(day), 0, 0, 0, 0, time.UTC)
	switch {
	case int(t.Month()) != m || t.Day() != whole(day):
		return nil
	case year == "":
		return []string{t.Format("--01-02")}
	default:
		return []string{t.Format(time.DateOnly)}
	}
}

func clock(hour int, minutes string) []string {
	if hour > 23 || whole(minutes) > 59 {
		return nil
	}
	return []string{fmt.Sprintf("%02d:%02d", hour, whole(minutes))}
}

func twelveHour(g []string) []string {
	hour := whole(g[0])
	if hour > 12 {
		return clock(hour, g[1])
	}
	if strings.EqualFold(g[2], "p") {
		return clock(hour%12+12, g[1])
	}
	return clock(hour%12, g[1])
}

// eitherClock takes an hour of one digit to be in the morning or else the afternoon.
func eitherClock(g []string) []string {
	hour := whole(g[0])
	if len(g[0]) == 1 && hour > 0 {
		return append(clock(hour, g[1]), clock(hour+12, g[1])...)
	}
	return clock(hour, g[1])
}

func momentsIn(text string, forms []form) []moment {
	return knownMoments.Get(momentSearch{text: text, forms: &forms[0]}, func() ([]moment, int) {
		const entryBytes, momentBytes = 128, 96
		found := findMoments(text, forms)
		return found, entryBytes + len(text) + momentBytes*len(found)
	})
}

// momentSearch names a list of forms by its first.
type momentSearch struct {
	text  string
	forms *form
}

// knownMoments spares the patterns a text that is read after every step, and in every replay.
var knownMoments = memo.Cache[momentSearch, []moment]{Room: 2 << 20}

func findMoments(text string, forms []form) []moment {
	var found []moment
	taken := make([]bool, len(text))
	for _, f := range forms {
		for _, indexes := range f.pattern.FindAllStringSubmatchIndex(text, -1) {
			start, end := indexes[0], indexes[1]
			if slices.Contains(taken[start:end], true) || insideNumeral(text, start, end) {
				continue
			}
			readings := f.read(f.pattern.FindStringSubmatch(text[start:end])[2:])
			if len(readings) == 0 {
				continue
			}
			found = append(found, moment{readings: readings, start: start, end: end, doubtful: f.doubtful})
			for i := start; i < end; i++ {
				taken[i] = true
			}
		}
	}
	slices.SortFunc(found, func(a, b moment) int { return cmp.Compare(a.start, b.start) })
	return found
}

// insideNumeral reports whether digits go on at either end of a match, as in an IP address.
func insideNumeral(text string, start, end int) bool {
	continues := func(edge, step int) bool {
		next := at(text, edge+step)
		return isDigit(at(text, edge)) && (isDigit(next) || next == '.' && isDigit(at(text, edge+2*step)))
	}
	hasSeconds := strings.Count(text[start:end], ":") == 2
	return continues(start, -1) || continues(end-1, 1) && !hasSeconds
}

var fourDigits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{4}`) })

// withoutMoments blanks out dates and times, whose parts are not numbers. A year stays.
func withoutMoments(text string) string {
	out := []byte(text)
	for _, m := range slices.Concat(momentsIn(text, dateForms()), momentsIn(text, timeForms())) {
		if m.doubtful {
			continue
		}
		copy(out[m.start:], strings.Repeat("~", m.end-m.start))
		if year := fourDigits().FindStringIndex(text[m.start:m.end]); year != nil {
			copy(out[m.start+year[0]:], text[m.start+year[0]:m.start+year[1]])
		}
	}
	return string(out)
}

// Dates returns the dates in a text, in order, each in its likelier reading: 2027-03-03, or --03-03 with no year.
func Dates(text string) []string { return likeliest(text, dateForms()) }

// Times returns the times of day in a text, in order, each in its likelier reading: 15:04.
func Times(text string) []string { return likeliest(text, timeForms()) }

// likeliest takes a doubtful form only where it is the whole text.
func likeliest(text string, forms []form) []string {
	text = strings.TrimSpace(plainMarks.Replace(text))
	readings := []string{}
	for _, m := range momentsIn(text, forms) {
		if !m.doubtful || m.end-m.start == len(text) {
			readings = append(readings, m.readings[0])
		}
	}
	return readings
}

// canBe reports whether a moment has a reading. A date with no year is that day in any year.
func (m moment) canBe(wanted string) bool {
	return slices.ContainsFunc(m.readings, func(reading string) bool {
		return strings.HasSuffix(reading, strings.TrimPrefix(wanted, "-")) ||
			strings.HasSuffix(wanted, strings.TrimPrefix(reading, "-"))
	})
}
