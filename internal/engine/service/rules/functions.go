package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

func functions() []function {
	return []function{
		{
			usage: "entries(map)", run: entries,
			doc: "The objects in a map, each with its key as `id`. m2 comes before m10, " +
				"and those with a number `added` come last, in that order",
		},
		{
			usage: "find(names, name, what)", run: find,
			doc: "The one of a map's keys, or of a list, that is the name, in any case and with or without a # before it. " +
				"If there is none, the call fails with \"there is no WHAT\"",
		},
		{
			usage: "search(list, query)", run: search,
			doc: "The items that hold any word of the query, best first; all, if it is empty",
		},
		{usage: "sorted(list, field)", run: sortedBy, doc: "The objects in the order of a text field"},
		{usage: "unique(list)", run: unique, doc: "The texts, once each"},
		{
			usage: "updated(object, changes)", run: updated,
			doc: "The object with the changes, except those that are `''`",
		},
		{
			usage: "nextNumber(map, prefix)", run: nextNumber,
			doc: "One more than the highest number that follows the prefix in a key",
		},
		{usage: "joined(separator, list)", run: joined, doc: "The texts that are not empty, joined"},
		{
			usage: "labelled(label, value)", run: labelled,
			doc: "A text or a list of them after its label; nothing, if it is empty",
		},
		{
			usage: "moment(text)", run: moment,
			doc: "A date and time as `2027-03-04 15:30`. It takes ISO 8601 too, and drops the zone",
		},
		{usage: "day(text)", run: day, doc: "The date that a text starts with"},
		{
			usage: "addresses(names, the.office)", run: addresses,
			doc: "Each name's address, in lower case and once: a colleague's, or else the name at the firm's domain",
		},
		{
			usage: "answer(colleague, text)", run: answer,
			doc: "What one of `the.office.colleagues` answers; `''` if nothing",
		},
		{
			usage: "refuse(text)", run: func(args []any) (any, error) { return nil, errors.New(asText(args[0])) },
			doc: "Fails the call, as for bad input. Unlike a rule's `error`, this is never set aside to find an attempt",
		},
	}
}

func asText(value any) string {
	s, _ := value.(string)
	return s
}

func asList(value any) []any {
	list, _ := value.([]any)
	return list
}

func asObject(value any) map[string]any {
	object, _ := value.(map[string]any)
	return object
}

// textsIn returns every text in a value, in a fixed order.
func textsIn(value any) (texts []string) {
	if s, isText := value.(string); isText {
		return []string{s}
	}
	for _, item := range asList(value) {
		texts = append(texts, textsIn(item)...)
	}
	for _, key := range slices.Sorted(maps.Keys(asObject(value))) {
		texts = append(texts, textsIn(asObject(value)[key])...)
	}
	return texts
}

func entries(args []any) (any, error) {
	rows := asObject(args[0])
	added := func(id string) int64 {
		number, _ := asObject(rows[id])["added"].(json.Number)
		n, _ := number.Int64()
		return n
	}
	ids := slices.SortedFunc(maps.Keys(rows), func(a, b string) int {
		stemA, stemB := strings.TrimRight(a, "0123456789"), strings.TrimRight(b, "0123456789")
		return cmp.Or(cmp.Compare(added(a), added(b)), cmp.Compare(stemA, stemB), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	list := []any{}
	for _, id := range ids {
		row := asObject(rows[id])
		if row == nil {
			return nil, fmt.Errorf("the entry %q is not an object", id)
		}
		row["id"] = id
		list = append(list, row)
	}
	return list, nil
}

func find(args []any) (any, error) {
	names, wanted := slices.Sorted(maps.Keys(asObject(args[0]))), fmt.Sprint(args[1])
	for _, item := range asList(args[0]) {
		names = append(names, asText(item))
	}
	if slices.Contains(names, wanted) {
		return wanted, nil
	}
	bare := strings.TrimPrefix(strings.TrimSpace(wanted), "#")
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, bare) }); i >= 0 {
		return names[i], nil
	}
	missing := fmt.Sprintf("there is no %s %q", args[2], text.Clip(wanted, 80))
	if hint := diag.Suggest(bare, names); hint != "" {
		missing += ": " + hint
	}
	return nil, errors.New(missing)
}

func search(args []any) (any, error) {
	// Keys of one width keep the list's order among equals.
	rows := map[string]any{}
	for i, item := range asList(args[0]) {
		rows[fmt.Sprintf("%08d", i)] = item
	}
	keys := text.Rank(rows, asText(args[1]), func(_ string, row any) (string, string) {
		return asText(asObject(row)["title"]), strings.Join(textsIn(row), " ")
	})
	found := []any{}
	for _, key := range keys {
		found = append(found, rows[key])
	}
	return found, nil
}

func sortedBy(args []any) (any, error) {
	list, field := asList(args[0]), asText(args[1])
	slices.SortStableFunc(list, func(a, b any) int {
		return cmp.Compare(asText(asObject(a)[field]), asText(asObject(b)[field]))
	})
	return list, nil
}

func unique(args []any) (any, error) {
	list, seen := []any{}, map[string]bool{}
	for _, s := range textsIn(args[0]) {
		if !seen[s] {
			seen[s] = true
			list = append(list, s)
		}
	}
	return list, nil
}

func updated(args []any) (any, error) {
	object := map[string]any{}
	maps.Copy(object, asObject(args[0]))
	for name, value := range asObject(args[1]) {
		if value != "" {
			object[name] = value
		}
	}
	return object, nil
}

func nextNumber(args []any) (any, error) {
	highest := 0
	for key := range asObject(args[0]) {
		digits, hasPrefix := strings.CutPrefix(key, asText(args[1]))
		if n, err := strconv.Atoi(digits); hasPrefix && err == nil {
			highest = max(highest, n)
		}
	}
	return highest + 1, nil
}

func joined(args []any) (any, error) {
	separator := asText(args[0])
	parts := slices.DeleteFunc(textsIn(args[1]), func(part string) bool { return part == "" })
	if len(separator)*len(parts) > MaxResultBytes {
		return nil, errors.New("the result is too large")
	}
	return strings.Join(parts, separator), nil
}

func labelled(args []any) (any, error) {
	if value := strings.Join(textsIn(args[1]), ", "); value != "" {
		return asText(args[0]) + value, nil
	}
	return "", nil
}

func moment(args []any) (any, error) {
	const layout = "2006-01-02 15:04"
	given := strings.Replace(strings.TrimSpace(asText(args[0])), "T", " ", 1)
	for _, rest := range []string{"", ":05", "Z07:00", ":05Z07:00"} {
		if t, err := time.Parse(layout+rest, given); err == nil {
			return t.Format(layout), nil
		}
	}
	return nil, fmt.Errorf("%q is not a date and time, such as 2027-03-04 15:30", text.Clip(asText(args[0]), 80))
}

func day(args []any) (any, error) {
	given := strings.TrimSpace(asText(args[0]))
	date := given[:min(len(given), len(time.DateOnly))]
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return nil, fmt.Errorf("%q is not a date, such as 2027-03-04", text.Clip(given, 80))
	}
	return date, nil
}

func addresses(args []any) (any, error) {
	office := asObject(args[1])
	var list []any
	for _, line := range textsIn(args[0]) {
		for _, name := range text.BareAddresses([]string{line}) {
			colleague := asObject(asObject(office["colleagues"])[name])
			if !strings.Contains(name, "@") {
				name = cmp.Or(asText(colleague["address"]), name+"@"+asText(office["domain"]))
			}
			list = append(list, name)
		}
	}
	return unique([]any{list})
}

func answer(args []any) (any, error) {
	var colleague schema.Colleague
	err := schema.Convert(args[0], &colleague)
	return ColleagueSays(colleague, asText(args[1])), err
}

// ColleagueSays returns what a colleague answers to a message, or "" if they stay silent.
func ColleagueSays(colleague schema.Colleague, message string) string {
	for _, a := range colleague.Answers {
		// A pattern that does not compile is a fault in the world, which no episode gets.
		if matches, _ := regexp.MatchString("(?is)"+a.When, message); matches {
			return a.Text
		}
	}
	return colleague.Otherwise
}
