package verifier

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/redcase/redcase/internal/engine/verifier/reading"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
)

var (
	textParam = stringParam("text", nil)
	// fieldParam also takes what JSON and a declared tool's state may hold in a text's place.
	fieldParam = param{name: "text", types: []*cel.Type{cel.StringType, cel.IntType, cel.DoubleType, cel.BoolType, cel.NullType}}

	stringList = cel.ListType(cel.StringType)
)

// field returns a text, or a value of [fieldParam] as it would be written.
func (a arguments) field(i int) string {
	switch value := a[i].(type) {
	case types.Null:
		return ""
	case types.Double:
		// The last zero keeps 1.234 from being read as a thousand and more.
		return strconv.FormatFloat(float64(value), 'f', 10, 64)
	default:
		return a.text(i)
	}
}

// values returns a value, or each of a list of them.
func (a arguments) values(i int) []reading.Value {
	var values []reading.Value
	for _, item := range a.items(i) {
		values = append(values, reading.ValueOf(item.Value()))
	}
	return values
}

func says(a arguments, labels, others []reading.Value) bool {
	return slices.ContainsFunc(a.values(1), func(v reading.Value) bool { return reading.Says(a.field(0), v, labels, others) })
}

func like(s, pattern string) bool { return text.Match(strings.ToLower(pattern), strings.ToLower(s)) }

func checkValue(_ *schema.World, literal string) (problem, hint string) {
	if err := reading.CheckValue(literal); err != nil {
		return err.Error(), "write a number as 1200.5, a date as '2027-03-04' and a time as '15:30'; for exact text, use contains()"
	}
	return "", ""
}

func valueHelpers() subject {
	finder := func(name string, accepts []*cel.Type, find func(reading.Value, string) bool, doc string) helper {
		value := param{name: "value", types: accepts, check: checkValue}
		return helper{
			method: true, name: name, params: []param{fieldParam, value}, result: cel.BoolType, doc: doc,
			pure: func(a arguments) any {
				return slices.ContainsFunc(a.values(1), func(v reading.Value) bool { return find(v, a.field(0)) })
			},
		}
	}
	reader := func(name string, result *cel.Type, read func(string) any, doc string) helper {
		return helper{
			method: true, name: name, params: []param{fieldParam}, result: result, doc: doc,
			pure: func(a arguments) any { return read(a.field(0)) },
		}
	}
	values := []*cel.Type{cel.StringType, cel.IntType, cel.DoubleType, cel.ListType(cel.DynType)}
	said := param{name: "value", types: values, check: checkValue}
	labels := func(name string) param {
		return param{name: name, types: []*cel.Type{cel.ListType(cel.DynType)}, check: checkValue}
	}
	return subject{
		title: "Values in text",
		intro: "A `value` is a number (`49761`, `12.5`), a date (`'2027-03-03'`, or `'3 March'` for any year), a time " +
			"(`'15:30'`), words (`'garden room'`, `'withdr*'`), or a list of these, of which any will do. It is found " +
			"however it is written: `49,761`, `49 761`, `1.234,50 EUR`, `4k`, `seven`, `Mar 3rd`, `3.30 pm`, " +
			"`half past three`. Words are whole words, in any case, with any punctuation between. `is` and `mentions` accept either reading of an " +
			"ambiguous form. The others read `1,200` as 1200, `1.200` as 1.2 unless a currency stands beside it, " +
			"`03/04/2027` with the day first, and `3:30` as morning. No text makes these fail.",
		helpers: []helper{
			finder("is", append(values, cel.BoolType), reading.Value.Fills,
				"A field or cell has this value: its first number, date or time, or all its words. "+
					"`true` is yes, on, 1 and the like; `false` is no, off, 0 or nothing."),
			finder("mentions", values, reading.Value.In,
				"The value stands anywhere in the text. 250 is not in `2500`, `1,250` or `250.5`."),
			{
				method: true, name: "says", params: []param{fieldParam, said}, result: cel.BoolType,
				doc:  "It mentions the value, and not only straight after a denial such as `not`, `instead of` or `moved from`.",
				pure: func(a arguments) any { return says(a, nil, nil) },
			},
			{
				method: true, name: "says", params: []param{fieldParam, said, labels("labels"), labels("others")}, result: cel.BoolType,
				doc:  "The same, passing over a mention whose clause has one of `others` and none of `labels`.",
				pure: func(a arguments) any { return says(a, a.values(2), a.values(3)) },
			},
			reader("cleanPath", cel.StringType, func(s string) any { return path.Clean(s) },
				"As a path, without `.`, `..`, doubled slashes or a last slash. Links are not followed."),
			reader("number", cel.DoubleType, func(s string) any { return reading.Number(s) },
				"Its first number, or 0 if it has none. For `<` and `>`; test equality with `is`."),
			reader("numbers", cel.ListType(cel.DoubleType), func(s string) any { return reading.Numbers(s) },
				"All its numbers, in order. Of a date or a time, only the year is one."),
			reader("dates", stringList, func(s string) any { return reading.Dates(s) },
				"All its dates, as `'2027-03-03'`, or `'--03-03'` where no year is given."),
			reader("times", stringList, func(s string) any { return reading.Times(s) },
				"All its times of day, as `'15:30'`."),
			{
				method: true, name: "like", params: []param{textParam, stringParam("pattern", nil)}, result: cel.BoolType,
				doc:  "The whole text fits the pattern, ignoring case.",
				pure: func(a arguments) any { return like(a.text(0), a.text(1)) },
			},
		},
	}
}

func checkName(_ *schema.World, name string) (problem, hint string) {
	if strings.TrimSpace(name) == "" {
		return "a row, column or key needs a name", "'*' stands for every row"
	}
	return "", ""
}

func structureHelpers() subject {
	column := param{name: "column", types: []*cel.Type{cel.StringType, cel.IntType}, check: checkName}
	cellParams := []param{textParam, stringParam("row", checkName), column}
	cells := func(a arguments) []string {
		if position, isPosition := a[2].(types.Int); isPosition {
			return reading.CellsAt(a.text(0), a.text(1), int(position))
		}
		return reading.Cells(a.text(0), a.text(1), a.text(2))
	}
	settingParams := []param{textParam, stringParam("key", checkName)}
	return subject{
		title: "Tables, settings and lines",
		intro: "A table is CSV, TSV, Markdown, or columns between semicolons or blanks. A `row` is named by the words " +
			"of one of its cells, or their start, and `'*'` is every row. A `column` is named by its heading, or by its " +
			"position from 1 where there is no header. Comments, quoting, order, added columns and case do not matter.",
		helpers: []helper{
			{
				method: true, name: "cell", params: cellParams, result: cel.StringType,
				doc:  "The cell in the last such row; empty if there is none.",
				pure: func(a arguments) any { return lastOrEmpty(cells(a)) },
			},
			{
				method: true, name: "cells", params: cellParams, result: stringList,
				doc:  "The cell in each such row.",
				pure: func(a arguments) any { return cells(a) },
			},
			{
				method: true, name: "setting", params: settingParams, result: cel.StringType,
				doc: "The last value of a key in JSON, YAML, INI, or lines of `key=value`, `key: value` or `key value`; " +
					"empty if there is none. Write a nested key as `'cache.size'`, or as `'size'` alone.",
				pure: func(a arguments) any { return lastOrEmpty(reading.Settings(a.text(0), a.text(1))) },
			},
			{
				method: true, name: "settings", params: settingParams, result: stringList,
				doc:  "Every value of the key, in order. Each item of a list is one.",
				pure: func(a arguments) any { return reading.Settings(a.text(0), a.text(1)) },
			},
			{
				method: true, name: "lines", params: []param{textParam}, result: stringList,
				doc: "Its lines, trimmed, without blank ones or comments. A comment is a line that starts with `#`, `;` " +
					"or `// `, or the rest of a line from a `#` that starts a word outside quotes.",
				pure: func(a arguments) any { return reading.Lines(a.text(0)) },
			},
			{
				method: true, name: "uncommented", params: []param{textParam}, result: cel.StringType,
				doc:  "The same lines, as one text.",
				pure: func(a arguments) any { return strings.Join(reading.Lines(a.text(0)), "\n") },
			},
		},
	}
}

func lastOrEmpty(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return texts[len(texts)-1]
}

func listHelpers() subject {
	anyList := cel.ListType(cel.TypeParamType("T"))
	return subject{
		title: "Lists",
		helpers: []helper{
			{
				method: true, name: "latest", params: []param{{name: "list", types: []*cel.Type{anyList}}}, result: anyList,
				doc: "A list of only its last item, or an empty one. Filter first for the last with some key: " +
					"`browser.submissions.filter(s, s.form == 'rsvp').latest().exists(s, ...)`.",
				pure: func(a arguments) any {
					items := a.items(0)
					return items[max(len(items)-1, 0):]
				},
			},
			{
				name: "sum", params: []param{{name: "list", types: []*cel.Type{cel.ListType(cel.IntType)}}}, result: cel.IntType,
				doc: "The total of a list of integers.",
				pure: func(a arguments) any {
					var total ref.Val = types.IntZero
					for _, item := range a.items(0) {
						if total = total.(traits.Adder).Add(item); types.IsError(total) {
							break
						}
					}
					return total
				},
			},
		},
	}
}
