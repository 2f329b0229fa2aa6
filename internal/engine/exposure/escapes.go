package exposure

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// unescaped undoes the backslash escapes with which JSON, Python and their like print a string.
func unescaped(text string) string {
	var runes []rune
	for {
		plain, rest, found := strings.Cut(text, `\`)
		runes = append(runes, []rune(plain)...)
		if !found || rest == "" {
			return string(runes)
		}
		r, length := escape(rest)
		// JSON writes a rare character as two halves.
		if last := len(runes) - 1; last >= 0 && utf16.IsSurrogate(runes[last]) && utf16.IsSurrogate(r) {
			runes, r = runes[:last], utf16.DecodeRune(runes[last], r)
		}
		runes, text = append(runes, r), rest[length:]
	}
}

// escape reads what follows a backslash. If that is no escape, the backslash stands for itself.
func escape(text string) (r rune, length int) {
	const letters, meanings = `nrtbf\/'"`, "\n\r\t\b\f\\/'\""
	if i := strings.IndexByte(letters, text[0]); i >= 0 {
		return rune(meanings[i]), 1
	}
	if digits := hexDigits[text[0]]; digits > 0 && len(text) > digits {
		if code, err := strconv.ParseUint(text[1:1+digits], 16, 31); err == nil {
			return rune(code), 1 + digits
		}
	}
	return '\\', 0
}

// hexDigits says how many follow each letter that begins a character's number.
var hexDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}
