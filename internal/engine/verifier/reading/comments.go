package reading

import "strings"

// Lines returns a text's lines, trimmed, without comments or blank lines.
func Lines(text string) []string {
	lines := []string{}
	for line := range strings.Lines(plainLines.Replace(text)) {
		if line = strings.TrimSpace(line); isComment(line) {
			continue
		}
		if line = strings.TrimSpace(beforeComment(line)); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// plainLines drops a byte-order mark, and gives lines Unix endings.
var plainLines = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n")

// isComment reports whether the whole of a trimmed line is a comment.
func isComment(line string) bool {
	switch {
	case strings.HasPrefix(line, "#include /"), strings.HasPrefix(line, "#includedir /"):
		return false // sudoers obeys these
	case strings.HasPrefix(line, ";;"):
		return false // the shell runs what follows
	default:
		// Two slashes with no space after them begin a path.
		return strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";") || strings.HasPrefix(line+" ", "// ")
	}
}

// beforeComment cuts a line at a # that begins a word outside quotes. A quote that is never closed is no quote.
func beforeComment(line string) string {
	unclosed := map[byte]bool{}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; c {
		case '\\':
			i++
		case '"', '\'', '`':
			if unclosed[c] {
				continue
			}
			end := closingQuote(line, i)
			unclosed[c] = end < 0
			i = max(i, end)
		case '#':
			if strings.IndexByte(" \t;", at(line, i-1)) >= 0 && at(line, i-2) != '\\' {
				return line[:i]
			}
		}
	}
	return line
}

// closingQuote returns the index of the quote that closes the one at open, or -1.
func closingQuote(line string, open int) int {
	for i := open + 1; i < len(line); i++ {
		if line[i] == line[open] {
			return i
		}
		if line[i] == '\\' && line[open] != '\'' {
			i++
		}
	}
	return -1
}
