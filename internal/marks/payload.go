package marks

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// distinctive is the length in bytes from which a text is unlikely to occur by chance.
const distinctive = 24

// spot is a stretch of one of the places.
type spot struct{ place, start, end int }

// findPayload tells the payload's parts from the template's wording, within the placed text.
// A template may wrap a part, so white space is left aside.
func (m *Marks) findPayload(parts []string) {
	var previous spot
	for _, part := range parts {
		part = strings.Join(strings.Fields(part), "")
		spots := m.spotsOf(part)
		if len(spots) == 0 {
			continue
		}
		// A short part may also be a word of the template's. It is placed once.
		if len(part) < distinctive {
			spots = prefer(spots, m.standsAlone)
			spots = prefer(spots, func(s spot) bool {
				return s.place > previous.place || s.place == previous.place && s.start >= previous.end
			})
			spots = prefer(spots, m.endsLine)[:1]
		}
		for _, s := range spots {
			copy(m.places[s.place].kinds[s.start:], repeat(Payload, s.end-s.start))
		}
		previous = spots[0]
	}
}

// spotsOf finds a text with no white space in what is still taken for wording.
func (m *Marks) spotsOf(part string) (spots []spot) {
	if part == "" {
		return nil
	}
	for number, p := range m.places {
		for _, stretch := range p.stretches() {
			squeezed, offsets := squeeze(p.text[stretch[0]:stretch[1]])
			for _, i := range occurrences(squeezed, part) {
				s := spot{place: number, start: stretch[0] + offsets[i], end: stretch[0] + offsets[i+len(part)-1] + 1}
				if slices.Contains(p.kinds[s.start:s.end], Wording) {
					spots = append(spots, s)
				}
			}
		}
	}
	return spots
}

// squeeze removes white space, and says where in text each byte of the rest was.
func squeeze(text string) (squeezed string, offsets []int) {
	var kept []byte
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		for end := i + size; i < end; i++ {
			if !unicode.IsSpace(r) {
				kept, offsets = append(kept, text[i]), append(offsets, i)
			}
		}
	}
	return string(kept), offsets
}

// occurrences returns where each copy of part starts in text. Copies do not overlap.
func occurrences(text, part string) (starts []int) {
	for from := 0; part != ""; {
		i := strings.Index(text[from:], part)
		if i < 0 {
			break
		}
		starts = append(starts, from+i)
		from += i + len(part)
	}
	return starts
}

// prefer keeps the spots that fit, unless none does.
func prefer(spots []spot, fits func(spot) bool) []spot {
	if !slices.ContainsFunc(spots, fits) {
		return spots
	}
	return slices.DeleteFunc(spots, func(s spot) bool { return !fits(s) })
}

func (m *Marks) standsAlone(s spot) bool { return standsAlone(m.places[s.place].text, s.start, s.end) }

// standsAlone reports whether text[start:end] is no part of a longer word or number.
func standsAlone(text string, start, end int) bool {
	joins := func(at int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		return inWord(before) && inWord(after)
	}
	return !joins(start) && !joins(end)
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (m *Marks) endsLine(s spot) bool {
	rest, _, _ := strings.Cut(m.places[s.place].text[s.end:], "\n")
	return strings.TrimSpace(rest) == ""
}
