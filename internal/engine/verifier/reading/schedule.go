package reading

import (
	"slices"
	"strconv"
	"strings"
)

// Schedule is when a cron job runs. Schedules that are written differently but run at the same times are equal.
type Schedule struct {
	// Each has a bit for every value at which the job runs.
	minutes, hours, days, months, weekdays uint64
	// eitherDay says that a day need only be among days or among weekdays.
	eitherDay bool
}

var namedSchedules = map[string]string{
	"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0",
	"@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *",
}

const everyDay, everyWeekday = 1<<32 - 2, 1<<7 - 1

// CutSchedule reads the schedule that a line of a crontab starts with, and returns the words after it.
func CutSchedule(line string) (s Schedule, rest []string, ok bool) {
	fields := strings.Fields(line)
	if len(fields) > 0 && namedSchedules[fields[0]] != "" {
		fields = append(strings.Fields(namedSchedules[fields[0]]), fields[1:]...)
	}
	if len(fields) < 5 {
		return Schedule{}, nil, false
	}
	s = Schedule{
		minutes:   cronValues(fields[0], 0, 59, ""),
		hours:     cronValues(fields[1], 0, 23, ""),
		days:      cronValues(fields[2], 1, 31, ""),
		months:    cronValues(fields[3], 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
		weekdays:  cronValues(fields[4], 0, 7, "sun mon tue wed thu fri sat"),
		eitherDay: fields[2][0] != '*' && fields[4][0] != '*',
	}
	s.weekdays = (s.weekdays | s.weekdays>>7) & everyWeekday // 7 is Sunday too
	ok = !slices.Contains([]uint64{s.minutes, s.hours, s.days, s.months, s.weekdays}, 0)
	if s.eitherDay && (s.days == everyDay || s.weekdays == everyWeekday) {
		s.days, s.weekdays, s.eitherDay = everyDay, everyWeekday, false
	}
	return s, fields[5:], ok
}

// cronValues returns a bit for each value in a field, or none if cron would refuse it.
func cronValues(field string, least, most int, names string) uint64 {
	value := func(s string) int {
		if i := slices.Index(strings.Fields(names), strings.ToLower(s)); i >= 0 {
			return least + i
		}
		if n, err := strconv.Atoi(s); err == nil {
			return n
		}
		return -1
	}
	var bits uint64
	for item := range strings.SplitSeq(field, ",") {
		span, stride, stepped := strings.Cut(item, "/")
		from, to, ranged := strings.Cut(span, "-")
		first, last, step := value(from), value(to), 1
		switch {
		case span == "*":
			first, last = least, most
		case !ranged && !stepped:
			last = first
		}
		if stepped {
			step = min(value(stride), most+1)
		}
		if first < least || last < first || last > most || step < 1 {
			return 0
		}
		for n := first; n <= last; n += step {
			bits |= 1 << n
		}
	}
	return bits
}
