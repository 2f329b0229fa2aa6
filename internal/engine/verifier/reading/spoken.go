package reading

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// spokenTimeForms read times as they are said: "twenty-five past ten", "a quarter to 4", "ten thirty pm".
func spokenTimeForms() []form {
	const (
		units   = `one|two|three|four|five|six|seven|eight|nine`
		teens   = `ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen`
		tens    = `(?:twenty|thirty|forty|fifty)(?:[- ](?:` + units + `))?`
		hours   = units + `|ten|eleven|twelve`
		minutes = tens + `|` + teens + `|` + units
		anyHour = `(` + hours + `|noon|midday|midnight|\d\d?)`
		half    = `(?: ?(am|pm|[ap]\.m|in the (?:morning|afternoon|evening)|at night))?\b`
	)
	past := func(g []string) []string { return spokenClock(g[1], spokenCount(g[0]), g[2]) }
	to := func(g []string) []string { return spokenClock(g[1], -spokenCount(g[0]), g[2]) }
	hourFirst := func(g []string) []string { return spokenClock(g[0], spokenCount(g[1]), g[2]) }
	return []form{
		newForm(`\b(half|quarter|`+minutes+`|\d\d?)(?: min(?:ute)?s?)?[- ]past[- ]`+anyHour+half, past),
		newForm(`\b(quarter|(?:`+minutes+`|\d\d?) minutes?)[- ](?:to|before)[- ]`+anyHour+half, to),
		// These may be a range, as in "five to ten", or two numbers.
		doubtful(newForm(`\b(five|ten|twenty(?:[- ]five)?) to `+anyHour+half, to)),
		doubtful(newForm(`\b(`+hours+`)[- ](`+tens+`|`+teens+`|oh?[- ](?:`+units+`))`+half, hourFirst)),
		newForm(`\b`+anyHour+`() o'? ?clock`+half, hourFirst),
		newForm(`\b(`+hours+`)() (am|pm|[ap]\.m)\b`, hourFirst),
		doubtful(newForm(`\b(`+hours+`)() (in the (?:morning|afternoon|evening))`, hourFirst)),
	}
}

var clockWords = map[string]int{"quarter": 15, "half": 30, "noon": 12, "midday": 12, "midnight": 24}

// spokenCount reads a number of minutes or an hour.
func spokenCount(s string) int {
	count := 0
	for w := range words(s) {
		count += cmp.Or(clockWords[w.text], int(smallNumbers[w.text]), whole(w.text))
	}
	return count
}

// spokenClock returns the readings of so many minutes after an hour, in a half of the day that may not be given.
func spokenClock(hour string, minutes int, half string) []string {
	const day = 24 * 60
	h := spokenCount(hour)
	half = strings.TrimPrefix(strings.ToLower(half), "in the ")
	hours := []int{h % 12, h%12 + 12}
	switch {
	case h > 24 || max(minutes, -minutes) > 59:
		return nil
	case h > 12 || clockWords[strings.ToLower(hour)] > 0:
		hours = []int{h}
	case slices.Contains([]string{"am", "a.m", "morning"}, half) || h == 12 && half == "at night":
		hours = hours[:1]
	case half != "":
		hours = hours[1:]
	case h == 12:
		slices.Reverse(hours)
	}
	var readings []string
	for _, h := range hours {
		total := (h*60 + minutes + day) % day
		readings = append(readings, clock(total/60, strconv.Itoa(total%60))...)
	}
	return readings
}
