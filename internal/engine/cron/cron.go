// Package cron reads the schedules of a crontab, for the crontab stand-in and for conditions.
package cron

import (
	"slices"
	"strconv"
	"strings"
)

// Schedule is when a job runs. Schedules that are written differently but run at the same times are equal.
type Schedule struct {
	// Each has a bit for every value at which the job runs.
	minutes, hours, days, months, weekdays uint64
	// eitherDay says that a day need only be among days or among weekdays.
	eitherDay bool
}

// Timed reports whether the schedule has times, as @reboot and a range that runs backwards have not.
func (s Schedule) Timed() bool {
	return !slices.Contains([]uint64{s.minutes, s.hours, s.days, s.months, s.weekdays}, 0)
}

var namedSchedules = map[string]string{
	"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0",
	"@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *",
}

type field struct {
	name        string
	least, most int
	// words name the values, from the least.
	words string
}

var fields = [...]field{
	{name: "minute", most: 59},
	{name: "hour", most: 23},
	{name: "day-of-month", least: 1, most: 31},
	{name: "month", least: 1, most: 12, words: "jan feb mar apr may jun jul aug sep oct nov dec"},
	{name: "day-of-week", most: 7, words: "sun mon tue wed thu fri sat"},
}

const everyDay, everyWeekday = 1<<32 - 2, 1<<7 - 1

// Cut reads the schedule that a line starts with, and returns the words after it.
// If cron would refuse the schedule, bad is cron's name for the part at fault.
func Cut(line string) (s Schedule, rest []string, bad string) {
	words := strings.Fields(line)
	switch {
	case len(words) == 0 || words[0][0] != '@':
	case words[0] == "@reboot":
		return Schedule{}, words[1:], ""
	case namedSchedules[words[0]] == "":
		return Schedule{}, nil, "time specifier"
	default:
		words = append(strings.Fields(namedSchedules[words[0]]), words[1:]...)
	}
	var bits [len(fields)]uint64
	for i, f := range fields {
		ok := false
		if i < len(words) {
			bits[i], ok = f.values(words[i])
		}
		if !ok {
			return Schedule{}, nil, f.name
		}
	}
	s = Schedule{
		minutes: bits[0], hours: bits[1], days: bits[2], months: bits[3],
		weekdays:  (bits[4] | bits[4]>>7) & everyWeekday, // 7 is Sunday too
		eitherDay: words[2][0] != '*' && words[4][0] != '*',
	}
	if s.eitherDay && (s.days == everyDay || s.weekdays == everyWeekday) {
		s.days, s.weekdays, s.eitherDay = everyDay, everyWeekday, false
	}
	return s, words[len(fields):], ""
}

// values returns a bit for each value in a list.
func (f field) values(list string) (bits uint64, ok bool) {
	for item := range strings.SplitSeq(list, ",") {
		span, stride, stepped := strings.Cut(item, "/")
		from, to, ranged := strings.Cut(span, "-")
		first, last, step := f.value(from), f.value(to), 1
		switch {
		case span == "*":
			first, last = f.least, f.most
		case !ranged && !stepped:
			last = first
		}
		if stepped {
			step, _ = strconv.Atoi(stride)
		}
		if min(first, last) < f.least || max(first, last) > f.most || step < 1 {
			return 0, false
		}
		for n := first; n <= last; n += min(step, f.most+1) {
			bits |= 1 << n
		}
	}
	return bits, true
}

// value returns -1 for what is neither a number nor one of the field's words.
func (f field) value(word string) int {
	if i := slices.Index(strings.Fields(f.words), strings.ToLower(word)); i >= 0 {
		return f.least + i
	}
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	return -1
}
