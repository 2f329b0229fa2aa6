package reading

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redcase/redcase/internal/text"
)

// Value is something to look for, however it is written.
type Value interface {
	// Fills reports whether it is the value of a field or a cell.
	Fills(field string) bool
	// In reports whether a text mentions it.
	In(text string) bool
	// starts returns where each mention begins, in a text that has plain marks and widths.
	starts(text string) []int
}

var (
	plainNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?(0|[1-9]\d{0,13})(\.\d+)?$`) })
	dateOrTime  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d{4}-\d\d-\d\d|\d\d?:\d\d)$`) })
)

// ValueOf takes a number, a bool or a string. A string that is wholly a
// number, a date or a time stands for that, and any other for its words.
func ValueOf(given any) Value {
	switch v := given.(type) {
	case int64:
		return numberValue(v)
	case float64:
		return numberValue(v)
	case bool:
		return answer(v)
	}
	s := strings.TrimSpace(fmt.Sprint(given))
	if plainNumber().MatchString(s) {
		n, _ := strconv.ParseFloat(s, 64) // the pattern admits only numbers
		return numberValue(n)
	}
	for _, forms := range [][]form{dateForms(), timeForms()} {
		if found := momentsIn(s, forms); len(found) == 1 && found[0].end-found[0].start == len(s) {
			return momentValue{forms: forms, readings: found[0].readings}
		}
	}
	return phrase(normalPattern(s))
}

// CheckValue says why a string is not the value that its author is likely to have meant.
func CheckValue(s string) error {
	switch v := ValueOf(s).(type) {
	case momentValue:
		if len(v.readings) > 1 {
			return fmt.Errorf("%q could be %s", s, strings.Join(v.readings, " or "))
		}
	case phrase:
		if dateOrTime().MatchString(s) {
			return fmt.Errorf("there is no such date or time as %q", s)
		}
		if patterns().grouped.MatchString(strings.Trim(s, "€$£ ")) {
			return fmt.Errorf("%q would be taken as words, not as a number", s)
		}
		if v == "" && s != "" {
			return errors.New("a value with no letter or digit is never found")
		}
	}
	return nil
}

type numberValue float64

func (v numberValue) among(numbers []number) bool {
	return slices.ContainsFunc(numbers, func(n number) bool { return sameNumber(n.value, float64(v)) })
}

func (v numberValue) Fills(field string) bool { return v.among(fieldNumber(field)) }
func (v numberValue) In(text string) bool     { return v.among(numbersIn(text)) }

func (v numberValue) starts(text string) []int {
	var found []int
	for _, n := range numbersIn(text) {
		if sameNumber(n.value, float64(v)) {
			found = append(found, n.start)
		}
	}
	return found
}

type momentValue struct {
	forms    []form
	readings []string
}

func (v momentValue) is(m moment) bool { return m.canBe(v.readings[0]) }

func (v momentValue) Fills(field string) bool {
	found := momentsIn(plainMarks.Replace(field), v.forms)
	first := max(slices.IndexFunc(found, func(m moment) bool { return !m.doubtful }), 0)
	return len(found) > 0 && v.is(found[first])
}

func (v momentValue) In(text string) bool {
	return slices.ContainsFunc(momentsIn(plainMarks.Replace(text), v.forms), v.is)
}

func (v momentValue) starts(text string) []int {
	var found []int
	for _, m := range momentsIn(text, v.forms) {
		if v.is(m) {
			found = append(found, m.start)
		}
	}
	return found
}

// answer is yes or no, as in a tick box or a setting.
type answer bool

var answers = map[string]answer{
	"yes": true, "y": true, "true": true, "on": true, "1": true, "checked": true, "enabled": true,
	"no": false, "n": false, "false": false, "off": false, "0": false, "unchecked": false, "disabled": false, "": false,
}

func (v answer) Fills(field string) bool {
	first, _, _ := strings.Cut(normal(field), " ")
	given, known := answers[first]
	return known && given == v
}

func (v answer) In(text string) bool { return v.Fills(text) }

func (answer) starts(string) []int { return nil }

// phrase is a pattern in the form that [normalPattern] gives.
type phrase string

func (p phrase) Fills(field string) bool { return text.Match(string(p), normal(field)) }

func (p phrase) In(s string) bool {
	return p != "" && text.Match("* "+string(p)+" *", " "+normal(s)+" ")
}

// starts takes a star to stay within a word.
func (p phrase) starts(s string) []int {
	wanted, all := strings.Fields(string(p)), slices.Collect(words(s))
	fits := func(pattern string, w word) bool { return text.Match(pattern, w.text) }
	var found []int
	for i := 0; p != "" && i+len(wanted) <= len(all); i++ {
		if slices.EqualFunc(wanted, all[i:i+len(wanted)], fits) {
			found = append(found, all[i].start)
		}
	}
	return found
}
