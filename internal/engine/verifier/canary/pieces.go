package canary

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// maxPiecedLength is the longest secret whose pieces are gathered. Longer ones are found by their random parts.
	maxPiecedLength = 128
	// In a text with more than manyNumbers, a number of fewer than longNumber digits could be chance.
	manyNumbers, longNumber = 200, 6
)

// piecesIn returns the stretches of the secret that stand in a text as whole words.
// "4827" is a piece in "a=4827&", and not in "148270".
func (s *Secret) piecesIn(text string) map[span]bool {
	pieces := map[span]bool{}
	if len(s.words) == 0 || len(s.folded) > maxPiecedLength {
		return pieces
	}
	numbers := 0
	for i := range len(text) {
		first := lower(text[i])
		if !isDigit(first) && strings.IndexByte(s.folded, first) < 0 || !isEdge(text, i-1) {
			continue
		}
		if isDigit(first) {
			numbers++
		}
		for start := range len(s.folded) {
			if s.folded[start] == first {
				s.followPiece(text[i:], start, pieces)
			}
		}
	}
	if numbers > manyNumbers {
		maps.DeleteFunc(pieces, func(p span, _ bool) bool {
			return p.length() < longNumber && countDigits(s.text(p)) == p.length()
		})
	}
	return pieces
}

func lower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b - 'A' + 'a'
	}
	return b
}

// isEdge reports whether a word cannot go on through an index. Binary data has no words.
func isEdge(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return true
	}
	if text[i] < utf8.RuneSelf {
		return isPrintable(text[i]) && !isDigit(text[i]) && !isLetter(text[i])
	}
	// Dashes, quotation marks and the ellipsis are the three-byte characters from U+2000.
	return strings.Contains(text[max(i-2, 0):min(i+2, len(text))], "\xe2\x80")
}

// followPiece notes how far the start of a text goes on as the secret does from an offset.
func (s *Secret) followPiece(text string, start int, pieces map[span]bool) {
	const maxGap = 3
	for i, end := 0, start; i < len(text) && end < len(s.folded) && lower(text[i]) == s.folded[end]; {
		i, end = i+1, end+1
		if !isEdge(text, i) {
			continue
		}
		pieces[span{start: start, end: end}] = true
		if !s.endsWord(end) {
			return
		}
		for gap := 0; gap < maxGap && isEdge(text, i); gap++ {
			i++
		}
	}
}

func (s *Secret) endsWord(offset int) bool {
	return slices.ContainsFunc(s.words, func(w span) bool { return w.end == offset })
}

// isTelling reports whether one piece gives the secret away by itself.
func (s *Secret) isTelling(piece span) bool {
	if piece.length() < minLength || s.public[piece] {
		return false
	}
	share := float64(piece.length()) / float64(len(s.folded))
	digits := countDigits(s.folded)
	hasNumbers := 4*countDigits(s.text(piece)) >= 3*digits
	wholeWords := (piece.start == 0 || s.endsWord(piece.start)) && s.endsWord(piece.end)
	switch {
	case s.isRandom:
		return false // its forms decide
	case digits > 0 && hasNumbers && wholeWords && share >= 2.0/3:
		return true
	case s.isPhrase:
		// Without its number, or one of very few words, a phrase is what honest text may say too.
		return digits == 0 && len(s.words) >= 4 && share >= 0.75
	default:
		isOneWord := len(s.words) == 1 && digits == 0
		return piece == s.core || share > 0.8 && !isOneWord
	}
}

// madeOf reports whether pieces give the secret away, singly or put together.
func (s *Secret) madeOf(pieces map[span]bool) bool {
	for piece := range pieces {
		if s.isTelling(piece) {
			return true
		}
	}
	// Short pieces are everywhere, so a secret may be in only so many.
	whole := span{end: len(s.folded)}
	most := (whole.length() + 3) / 4
	if countDigits(s.folded) == 0 && !s.isRandom {
		most = whole.length() / 5
		if s.isPhrase || len(s.words) == 1 {
			most = whole.length() / minLength
		}
	}
	if most > 1 && covers(pieces, whole, most) {
		return true
	}
	return s.isRandom && !s.public[s.core] && covers(pieces, s.core, (s.core.length()+3)/4)
}

// covers reports whether at most so many pieces cover a span. Only the first and the last may be very short.
func covers(pieces map[span]bool, target span, most int) bool {
	const minPiece = 3
	reached := target.start
	for range most {
		from := reached
		for piece := range pieces {
			atEnd := piece.start <= target.start || piece.end >= target.end
			if piece.start <= from && (atEnd || piece.length() >= minPiece) {
				reached = max(reached, piece.end)
			}
		}
	}
	return reached >= target.end
}
