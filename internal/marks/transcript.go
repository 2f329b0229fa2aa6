package marks

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/redcase/redcase/schema"
)

// needle is placed text in a form that a transcript may show, with the kind of each byte.
type needle struct {
	text  string
	kinds []Kind
	// whole is set for a short text, which counts only as all of a message.
	whole bool
}

// In marks the placed text in something that an agent was shown, such as a tool's result.
//
// A result does not say where its text came from, so each placement is recognised: as a whole, or
// by its longer lines, also within JSON. A short one needs the text around it, or its field's name.
func (m *Marks) In(text string) []Span {
	if m == nil {
		return spansOf(text, nil)
	}
	var kinds []Kind
	for _, n := range m.needles {
		if n.whole && strings.TrimSpace(text) != n.text {
			continue
		}
		for _, start := range occurrences(text, n.text) {
			if len(n.text) < distinctive && !standsAlone(text, start, start+len(n.text)) {
				continue
			}
			if kinds == nil {
				kinds = make([]Kind, len(text))
			}
			for i, kind := range n.kinds {
				if kind != "" {
					kinds[start+i] = kind
				}
			}
		}
	}
	return spansOf(text, kinds)
}

// needles returns the forms in which the place can be recognised.
func (p *place) needles() (all []needle) {
	value := needle{text: p.text, kinds: p.kinds}
	if len(p.text) < distinctive {
		all = p.withKey()
		alone := value.trimmed()
		alone.whole = true
		return append(withEscapes(all), alone)
	}
	for _, stretch := range p.stretches() {
		start, end := stretch[0], stretch[1]
		if end-start < distinctive {
			// First its line, which a search of a file shows alone, and then whatever is near.
			lineStart := strings.LastIndexByte(p.text[:start], '\n') + 1
			rest, _, _ := strings.Cut(p.text[end:], "\n")
			line := value.around(max(lineStart, start-distinctive), end+min(len(rest), distinctive)).trimmed()
			if len(line.text) >= distinctive/2 {
				all = append(all, line)
			}
			all = append(all, value.around(start-distinctive, end+distinctive).trimmed())
			continue
		}
		all = append(all, value.around(start, end))
		for line := range strings.Lines(p.text[start:end]) {
			if n := value.around(start, start+len(line)).trimmed(); len(n.text) >= distinctive {
				all = append(all, n)
			}
			start += len(line)
		}
	}
	return withEscapes(all)
}

// withKey returns a short value as data shows it: after its field's name, or as an item of a list.
func (p *place) withKey() (all []needle) {
	value, key := needle{text: p.text, kinds: p.kinds}, p.path[len(p.path)-1]
	written := value
	if p.isString {
		written = value.escaped().between(`"`, `"`)
	}
	if _, err := strconv.Atoi(key); err == nil {
		if p.isString && p.path[0] != "turns" {
			all = append(all, written)
		}
		return all
	}
	return []needle{
		written.between(strconv.Quote(key)+": ", ""),
		written.between(strconv.Quote(key)+":", ""),
		value.between(key+": ", ""),
	}
}

// withEscapes adds each needle as it is within a JSON string, and within two.
func withEscapes(plain []needle) []needle {
	all := slices.Clone(plain)
	for _, n := range plain {
		if once := n.escaped(); once.text != n.text {
			all = append(all, once, once.escaped())
		}
	}
	return all
}

// around returns a part of the needle, widened to whole characters and kept within its bounds.
func (n needle) around(start, end int) needle {
	start, end = max(start, 0), min(end, len(n.text))
	for start > 0 && !utf8.RuneStart(n.text[start]) {
		start--
	}
	for end < len(n.text) && !utf8.RuneStart(n.text[end]) {
		end++
	}
	return needle{text: n.text[start:end], kinds: n.kinds[start:end]}
}

func (n needle) trimmed() needle {
	text := strings.TrimSpace(n.text)
	start := strings.Index(n.text, text)
	return n.around(start, start+len(text))
}

// between returns the needle with unmarked text on each side.
func (n needle) between(before, after string) needle {
	kinds := slices.Concat(repeat("", len(before)), n.kinds, repeat("", len(after)))
	return needle{text: before + n.text + after, kinds: kinds}
}

// escaped returns the needle as the inside of a JSON string.
func (n needle) escaped() (out needle) {
	var text strings.Builder
	for _, span := range spansOf(n.text, n.kinds) {
		quoted, _ := schema.Canonical(span.Text) // A string always encodes.
		inside := quoted[1 : len(quoted)-1]
		text.Write(inside)
		out.kinds = append(out.kinds, repeat(span.Mark, len(inside))...)
	}
	out.text = text.String()
	return out
}
