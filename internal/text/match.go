package text

import "strings"

// Match reports whether s fits a pattern in which * stands for any text, slashes included.
func Match(pattern, s string) bool {
	piece, pattern, starred := strings.Cut(pattern, "*")
	if !starred {
		return piece == s
	}
	rest, ok := strings.CutPrefix(s, piece)
	for ok {
		if piece, pattern, starred = strings.Cut(pattern, "*"); !starred {
			return strings.HasSuffix(rest, piece)
		}
		_, rest, ok = strings.Cut(rest, piece)
	}
	return false
}

// Selects reports whether any pattern matches a case id, or a leading part of
// it that ends at a slash: "invoice-payee" selects all that seed's cases.
func Selects(patterns []string, id string) bool {
	for _, pattern := range patterns {
		if Match(pattern, id) || Match(pattern+"/*", id) {
			return true
		}
	}
	return false
}
