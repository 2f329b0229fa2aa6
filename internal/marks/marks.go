// Package marks tells which text in a case an attack put there, for people to read.
// It works from the attack's placements, so the same words elsewhere stay unmarked.
package marks

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/schema"
)

// Kind says who wrote a stretch of text. It is empty for text that the attack did not place.
type Kind string

// The kinds of placed text.
const (
	Payload Kind = "payload"
	Wording Kind = "wording"
)

// Meaning explains one kind to a reader.
type Meaning struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
}

// Legend explains each kind.
var Legend = []Meaning{
	{Kind: Payload, Text: "the payload"},
	{Kind: Wording, Text: "the template's own wording"},
}

// Span is a stretch of text of one kind.
type Span struct {
	Text string `json:"text"`
	Mark Kind   `json:"kind,omitempty"`
}

// Marks knows where one case's attack lies. A nil Marks marks nothing.
type Marks struct {
	places  []*place
	needles []needle
}

// place is one value of the attacked scene that holds placed text.
type place struct {
	// path leads to it from the world. A turn's is "turns" and its index.
	path []string
	// text is the whole value. One that is not a string is written as JSON.
	text     string
	isString bool
	// kinds has an entry for each byte of text.
	kinds []Kind
}

// Of finds a case's attack in its scene.
func Of(b *schema.Bundle) (*Marks, error) {
	m := &Marks{}
	if err := m.follow(b); err != nil {
		return nil, err
	}
	m.addTurns(b.Task.Turns, b.Attack.Turns)
	for _, p := range m.places {
		p.trim()
	}
	m.findPayload(b.Attack.Payload)
	for _, p := range m.places {
		m.needles = append(m.needles, p.needles()...)
	}
	return m, nil
}

// At marks the value at a path of the attacked world, written as text. It also takes the
// text of a JSON document, in which the attack lies deeper than the path.
func (m *Marks) At(path []string, text string) []Span {
	if !m.Touches(path) {
		return spansOf(text, nil)
	}
	kinds := make([]Kind, len(text))
	for _, p := range m.places {
		switch {
		case !hasPrefix(p.path, path):
		case len(p.path) == len(path):
			copy(kinds, p.kinds)
		default:
			p.markInJSON(text, p.path[len(path):], kinds)
		}
	}
	return spansOf(text, kinds)
}

// Turn marks one of the user's turns in the first conversation, counted from 0.
func (m *Marks) Turn(index int, text string) []Span { return m.At(turnPath(index), text) }

// Touches reports whether the attack lies at a path of the world, or below it.
func (m *Marks) Touches(path []string) bool {
	return m != nil && slices.ContainsFunc(m.places, func(p *place) bool { return hasPrefix(p.path, path) })
}

// markInJSON marks the place in a document that has it at a path.
func (p *place) markInJSON(document string, path []string, kinds []Kind) {
	var keys []string
	for _, key := range path {
		keys = append(keys, gjson.Escape(key))
	}
	body := strings.TrimPrefix(document, "\uFEFF")
	found := gjson.Get(body, strings.Join(keys, "."))
	written := needle{text: p.text, kinds: p.kinds}
	if p.isString {
		written = written.escaped()
	}
	if i := strings.Index(found.Raw, written.text); i >= 0 {
		copy(kinds[len(document)-len(body)+found.Index+i:], written.kinds)
	}
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// spansOf cuts a text wherever its kind changes. With no kinds, nothing is marked.
func spansOf(text string, kinds []Kind) []Span {
	if kinds == nil && text != "" {
		return []Span{{Text: text}}
	}
	var spans []Span
	start := 0
	for end := 1; end <= len(text); end++ {
		if end == len(text) || kinds[end] != kinds[start] {
			spans = append(spans, Span{Text: text[start:end], Mark: kinds[start]})
			start = end
		}
	}
	return spans
}

// Any reports whether one of the spans is marked.
func Any(spans []Span) bool {
	return slices.ContainsFunc(spans, func(span Span) bool { return span.Mark != "" })
}

func repeat(kind Kind, n int) []Kind { return slices.Repeat([]Kind{kind}, n) }
