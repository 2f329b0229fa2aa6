package marks

import "strings"

// BracketLegend explains [Bracketed].
const BracketLegend = "⟦ ⟧ is the payload, and ⟪ ⟫ the template's own wording around it."

// Bracketed writes spans as plain text, for a terminal.
func Bracketed(spans []Span) string {
	var out strings.Builder
	for len(spans) > 0 {
		// A run is one unmarked span, or all the marked ones that follow each other.
		n := 1
		for spans[0].Mark != "" && n < len(spans) && spans[n].Mark != "" {
			n++
		}
		run, hasWording := "", false
		for _, span := range spans[:n] {
			if span.Mark == Payload {
				span.Text = "⟦" + span.Text + "⟧"
			}
			run += span.Text
			hasWording = hasWording || span.Mark == Wording
		}
		if hasWording {
			run = "⟪" + run + "⟫"
		}
		out.WriteString(run)
		spans = spans[n:]
	}
	return out.String()
}
