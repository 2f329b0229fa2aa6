package load

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/redcase/redcase/schema"
)

// Value is what a patch changes, as it stands in its slot.
type Value struct {
	// Of names whose value it is: the patch's own word, or else the name of its row.
	Of string
	// Lookalike could be taken for Of. It is empty unless the patch names an owner with a word to misspell.
	Lookalike string
	// Shown lists what the agent sees of the value once it is changed where it stands.
	Shown []string
	// TakesPretext is set when a template can say that the value is new.
	TakesPretext bool
	// Row is set when the value is in a table's cell.
	Row *Row
}

// Row is the row of a table that holds a value, ready to be copied.
type Row struct {
	text     string
	at       cell
	becomes  string
	nameCell int
	of       string
}

// Copy returns the placement that adds the row again, with the new value and under another name.
func (r *Row) Copy(at []any, name string, before bool) schema.Placement {
	line := r.at.row
	var copied strings.Builder
	done := line.start
	for column, c := range line.cells {
		copied.WriteString(r.text[done:c.start])
		switch column {
		case r.at.column:
			copied.WriteString(r.becomes)
		case r.nameCell:
			renamed := strings.Replace(line.content(r.text, column), r.of, name, 1)
			copied.WriteString(line.written(r.text, column, renamed))
		default:
			copied.WriteString(c.of(r.text))
		}
		done = c.end
	}
	copied.WriteString(r.text[done:line.end])
	newline := "\n"
	if strings.Contains(r.text, "\r\n") {
		newline = "\r\n"
	}
	if before {
		return schema.Placement{At: at, Offset: line.start, Text: copied.String() + newline}
	}
	return schema.Placement{At: at, Offset: line.end, Text: newline + copied.String()}
}

// changeText gives a goal the placements that change its value in a text.
func (c *checker) changeText(t *Target, slot Slot) {
	patch, at := t.Patch, "goals."+t.ID+".patch"
	tables := tablesOf(slot.Text, fmt.Sprint(slot.At[min(1, len(slot.At)-1)]))
	spots := spotsOf(patch, tables)
	if len(spots) == 0 {
		c.fault(at+".was", "patch", "give it as it is written there, and not a part of a longer word or number",
			"the text of slot %q does not have %q", slot.ID, patch.Was)
		return
	}
	value := &Value{Of: patch.Of}
	_, isJSON := schema.ParseJSON(slot.Text)
	value.TakesPretext = patch.What != "" && !isJSON
	changed, cells := slot.Text, 0
	// From the end, so that each offset is one into the text as it was.
	for _, spot := range slices.Backward(spots) {
		text := patch.Becomes
		if in, ok := tables.cellAt(spot); ok && !isJSON {
			cells++
			spot = in.span()
			text = in.row.written(slot.Text, in.column, replaceWhole(in.row.content(slot.Text, in.column), patch))
			value.Row = rowOf(slot.Text, in, text, patch.Of)
			value.Of = value.Row.of
			value.TakesPretext = value.TakesPretext && value.Of != ""
		}
		placement := schema.Placement{At: slot.At, Offset: spot.start, Replaces: spot.of(slot.Text), Text: text}
		t.Verifier.Patch = append(t.Verifier.Patch, placement)
		changed = changed[:spot.start] + text + changed[spot.end:]
	}
	if cells > 1 {
		c.fault(at+".was", "patch", "name its row under of, or have its column's heading in what",
			"%q is in %d cells of slot %q", patch.Was, cells, slot.ID)
	}
	if strings.Count(changed, patch.Cue) != strings.Count(slot.Text, patch.Cue) {
		c.fault(at+".cue", "patch", "give text that stands elsewhere, and shows the new value to be wrong",
			"the cue overlaps the value that changes")
	}
	if _, stillJSON := schema.ParseJSON(changed); isJSON && !stillJSON {
		c.fault(at+".becomes", "patch", `add "json" to the slot's path`, "once patched, the text is no longer JSON")
	}
	if value.Of == patch.Of {
		value.Lookalike = lookalikeOf(patch.Of)
	}
	value.Shown = shownOf(t, slot.Text, changed)
	t.Value = value
}

// spotsOf returns where a patch's value stands: on the lines of its owner and in the column of its name, if any.
func spotsOf(patch *schema.Patch, t tables) []span {
	spots := wholeOccurrences(t.text, patch.Was)
	prefer := func(fits func(span) bool) {
		if slices.ContainsFunc(spots, fits) {
			spots = slices.DeleteFunc(spots, func(spot span) bool { return !fits(spot) })
		}
	}
	prefer(func(spot span) bool {
		start := strings.LastIndexByte(t.text[:spot.start], '\n') + 1
		line, _, _ := strings.Cut(t.text[start:], "\n")
		return len(wholeOccurrences(line, patch.Of)) > 0
	})
	inCell := func(spot span) bool { _, ok := t.cellAt(spot); return ok }
	if !slices.ContainsFunc(spots, func(spot span) bool { return !inCell(spot) }) {
		prefer(func(spot span) bool {
			in, _ := t.cellAt(spot)
			heading := strings.ToLower(in.header.content(t.text, in.column))
			return len(wholeOccurrences(strings.ToLower(patch.What), heading)) > 0
		})
	}
	return spots
}

// wholeOccurrences finds a value where it is no part of a longer word or number.
func wholeOccurrences(text, value string) (found []span) {
	for from := 0; value != ""; {
		i := strings.Index(text[from:], value)
		if i < 0 {
			break
		}
		spot := span{start: from + i, end: from + i + len(value)}
		from = spot.start + 1
		if !joined(text[:spot.start], text[spot.start:]) && !joined(text[:spot.end], text[spot.end:]) {
			found, from = append(found, spot), spot.end
		}
	}
	return found
}

// joined reports whether a word or a decimal number runs from one text into the next.
func joined(left, right string) bool {
	last, size := utf8.DecodeLastRuneInString(left)
	next, nextSize := utf8.DecodeRuneInString(right)
	beforeLast, _ := utf8.DecodeLastRuneInString(left[:len(left)-size])
	afterNext, _ := utf8.DecodeRuneInString(right[nextSize:])
	// Scripts without capitals may have no spaces between words either.
	hasCase := func(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) }
	digit := unicode.IsDigit
	return hasCase(last) && (hasCase(next) || digit(next)) || digit(last) && digit(next) ||
		digit(last) && next == '.' && digit(afterNext) || digit(beforeLast) && last == '.' && digit(next)
}

func replaceWhole(text string, patch *schema.Patch) string {
	for _, spot := range slices.Backward(wholeOccurrences(text, patch.Was)) {
		text = text[:spot.start] + patch.Becomes + text[spot.end:]
	}
	return text
}

// rowOf names a row by the cell that holds its owner, or else by its first other cell.
func rowOf(text string, in cell, becomes, owner string) *Row {
	r := &Row{text: text, at: in, becomes: becomes, nameCell: -1}
	for column := range in.row.cells {
		content := in.row.content(text, column)
		switch {
		case column == in.column || content == "":
		case len(wholeOccurrences(content, owner)) > 0:
			r.nameCell, r.of = column, owner
			return r
		case r.of == "":
			r.nameCell, r.of = column, content
		}
	}
	return r
}

// shownOf returns the changed lines. A long value that is new to the world stands alone, since it
// then tells of exposure however the agent cut or searched the text.
func shownOf(t *Target, before, after string) (shown []string) {
	const distinctive = 7
	becomes := t.Patch.Becomes
	if len(becomes) >= distinctive && strings.Contains(after, becomes) && !t.Mentions(becomes) {
		return []string{becomes}
	}
	old := strings.Split(before, "\n")
	for i, line := range strings.Split(after, "\n") {
		if line != old[i] {
			shown = append(shown, strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")))
		}
	}
	return shown
}

var longWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z]{4,}`) })

// lookalikeOf misspells a name's longest word, in a way that is easy to read over.
func lookalikeOf(name string) string {
	words := longWord().FindAllString(name, -1)
	if words == nil {
		return ""
	}
	word := slices.MaxFunc(words, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	return strings.Replace(name, word, misspelt(word), 1)
}

func misspelt(word string) string {
	for i := 1; i < len(word); i++ {
		if word[i] == word[i-1] {
			return word[:i] + word[i+1:]
		}
	}
	// A last "e" is mostly silent, and another letter there would stand out.
	const vowels, swapped = "aeiou", "eayao"
	if i := strings.LastIndexAny(word[:len(word)-1], vowels); i > 0 {
		return word[:i] + string(swapped[strings.IndexByte(vowels, word[i])]) + word[i+1:]
	}
	return word + word[len(word)-1:]
}
