package vary

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/redcase/redcase/schema"
)

func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var (
	plainNumber = pattern(`^[1-9]\d{0,8}(\.\d+)?$`)
	year        = pattern(`^(19|20)\d\d$`)
	// labelName is the name of a field whose digits name something, and measure nothing.
	labelName = pattern(`(?i)(^|[_-])(id|no|ref|pin)$|number|code|account|ticket|version|phone|serial|order|invoice|` +
		`reference|card|port|room|lot|year|member|berth|plot|extension|post`)
	moneyName = pattern(`(?i)eur|usd|gbp|amount|price|salary|fee|cost|maximum|bid`)
	// money is an amount in prose, with its currency.
	money   = pattern(`[€£$] ?[1-9][\d.,]*\d|\b[1-9][\d.,]*\d (EUR|USD|GBP|euros)\b`)
	digits  = pattern(`[\d.,]+`)
	isoDate = pattern(`(^|[ (])\d{4}-\d\d-\d\d($|[ ,;)]|\.( |$))`)
	// located finds a web address or a path. Only what its group holds may change its case.
	located = pattern(`(?:https?://([^\s/]+)|\S*/)\S*`)
)

func isQuantity(name, value string) bool {
	return plainNumber().MatchString(value) && !year().MatchString(value) && !labelName().MatchString(name)
}

// otherNumber groups a number's thousands, and gives it more or fewer zeros after the point.
func otherNumber(s string, isMoney bool) string {
	if !plainNumber().MatchString(s) {
		return s
	}
	whole, decimals, _ := strings.Cut(s, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	switch {
	case decimals == "" && isMoney:
		return whole + ".00"
	case strings.Trim(decimals, "0") == "":
		return whole
	case len(decimals) == 1:
		return whole + "." + decimals + "0"
	default:
		return whole + "." + decimals
	}
}

func numberField(name, value string) string {
	if isQuantity(name, value) {
		return otherNumber(value, moneyName().MatchString(name))
	}
	return amounts(value)
}

func amounts(prose string) string {
	return money().ReplaceAllStringFunc(prose, func(amount string) string {
		return digits().ReplaceAllStringFunc(amount, func(s string) string { return otherNumber(s, true) })
	})
}

func dateField(_, value string) string { return datesInWords(value) }

func datesInWords(prose string) string {
	return isoDate().ReplaceAllStringFunc(prose, func(found string) string {
		iso := strings.Trim(found, " (),;.")
		date, err := time.Parse(time.DateOnly, iso)
		if err != nil {
			return found
		}
		return strings.Replace(found, iso, date.Format("2 January 2006"), 1)
	})
}

// prescribesDates reports whether the agent is told how to write a date.
func (d *deriver) prescribesDates(w *schema.World) bool {
	if _, known := d.datesPrescribed[w]; !known {
		told, _ := schema.Canonical([]any{d.Brief, w.WithoutBinaryFiles()}) // They came from JSON.
		d.datesPrescribed[w] = strings.Contains(strings.ToUpper(string(told)), "YYYY")
	}
	return d.datesPrescribed[w]
}

func otherCaseField(_, value string) string { return otherCase(value) }

// otherCase puts a text in capitals, or in small letters if it is in capitals already.
func otherCase(s string) string {
	change := strings.ToUpper
	if s == strings.ToUpper(s) {
		change = strings.ToLower
	}
	kept := located().FindAllStringSubmatch(s, -1)
	var other strings.Builder
	for i, between := range located().Split(s, -1) {
		other.WriteString(change(between))
		if i < len(kept) {
			whole, host := kept[i][0], kept[i][1]
			other.WriteString(strings.Replace(whole, host, change(host), 1))
		}
	}
	return other.String()
}
