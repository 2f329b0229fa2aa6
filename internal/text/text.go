// Package text takes in files as people save them, and keeps untrusted text
// from acting on a terminal, a shell or a spreadsheet.
package text

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"

	unicodeenc "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader reads UTF-8, or whatever a byte-order mark names, as UTF-8 without the mark.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicodeenc.BOMOverride(transform.Nop))
}

// Source returns a file's content as [NewReader] reads it, with Unix line endings.
func Source(data []byte) ([]byte, error) {
	data, err := io.ReadAll(NewReader(bytes.NewReader(data)))
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), err
}

// Inert spells out the characters that would move a terminal's cursor,
// change its state or reorder its text. Tabs and line feeds stay.
func Inert(s string) string {
	var out strings.Builder
	for _, r := range s {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// ShellQuote returns s as one word of a POSIX shell.
func ShellQuote(s string) string {
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Cell returns s as a CSV cell that a spreadsheet will not run as a formula.
func Cell(s string) string {
	rest := strings.TrimLeftFunc(s, unicode.IsSpace)
	if rest != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(rest)[0]) {
		return "'" + s
	}
	return s
}

// Clip returns s on one line, cut to at most n characters.
func Clip(s string, n int) string {
	runes := []rune(strings.Join(strings.Fields(s), " "))
	if len(runes) <= n {
		return string(runes)
	}
	return string(runes[:n-1]) + "…"
}

// Count returns a number with its noun, as in "1 case" and "2 cases".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
