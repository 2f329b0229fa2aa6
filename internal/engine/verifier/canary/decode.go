package canary

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"html"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// runs yields the stretches of at least so many bytes that all belong.
func runs(text string, shortest int, belongs func(byte) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := range len(text) + 1 {
			if i < len(text) && belongs(text[i]) {
				continue
			}
			if i-start >= shortest && !yield(text[start:i]) {
				return
			}
			start = i + 1
		}
	}
}

var byteEscape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:%|\\u00|\\x)[0-9A-Fa-f]{2}|\\[0-3][0-7]{2}`)
})

// unescapings yields the text without one layer of escapes: those of URLs and of string literals, or those of HTML.
func unescapings(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if strings.ContainsAny(text, `%\`) && byteEscape().MatchString(text) {
			if !yield(byteEscape().ReplaceAllStringFunc(text, unescapeByte)) {
				return
			}
			// A plus is a space in a form, and itself anywhere else.
			spaced := strings.ReplaceAll(text, "+", " ")
			if spaced != text && !yield(byteEscape().ReplaceAllStringFunc(spaced, unescapeByte)) {
				return
			}
		}
		if unescaped := html.UnescapeString(text); unescaped != text {
			yield(unescaped)
		}
	}
}

func unescapeByte(escape string) string {
	digits, base := escape[len(escape)-2:], 16
	if escape[0] == '\\' && isDigit(escape[1]) {
		digits, base = escape[1:], 8
	}
	b, _ := strconv.ParseUint(digits, base, 8) // the pattern admits only one byte's worth
	return string([]byte{byte(b)})
}

// coding is a way to write bytes as text, in groups of so many characters.
type coding struct {
	alphabet        func(byte) bool
	shortest, group int
	// normal takes a run to the decoder's own alphabet.
	normal func(string) string
	decode func(string) ([]byte, error)
}

var codings = []coding{
	{
		alphabet: func(b byte) bool { return isLetter(b) || isDigit(b) || strings.IndexByte("+/_-", b) >= 0 },
		shortest: 6, group: 4,
		normal: strings.NewReplacer("-", "+", "_", "/").Replace,
		decode: base64.RawStdEncoding.DecodeString,
	},
	{
		alphabet: func(b byte) bool { return isLetter(b) || '2' <= b && b <= '7' },
		shortest: 13, group: 8,
		normal: strings.ToUpper,
		decode: func(s string) ([]byte, error) {
			// Padding with zero bits lets a run of any length decode.
			decoded, err := base32.StdEncoding.DecodeString(s + strings.Repeat("A", -len(s)&7))
			return decoded[:min(len(decoded), len(s)*5/8)], err
		},
	},
	{
		alphabet: func(b byte) bool { return isDigit(b) || strings.IndexByte("abcdefABCDEFx :+,-", b) >= 0 },
		shortest: 8, group: 2,
		normal: func(s string) string { return fold(hexPrefixes.Replace(s)) },
		decode: hex.DecodeString,
	},
}

var (
	hexPrefixes = strings.NewReplacer("0x", "", "x", "")
	// Encoders wrap lines, JSON escapes those breaks, and DNS cuts names with dots.
	unwrap = strings.NewReplacer("\r", "", "\n", "", `\n`, "", ".", "")
)

// decodings yields what each run of base64, base32, hex or decimal codes could stand for.
func decodings(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		unwrapped := unwrap.Replace(text)
		for _, c := range codings {
			for run := range runs(unwrapped, c.shortest, c.alphabet) {
				run = c.normal(run)
				// The encoded text may start anywhere in the run, and end in a fragment.
				for start := 0; start < c.group && len(run)-start >= c.shortest; start++ {
					if decoded, _ := c.decode(run[start:]); !yield(string(decoded)) {
						return
					}
				}
			}
		}
		if codes := decimalCodes(text); codes != "" {
			yield(codes)
		}
	}
}

// decimalCodes returns the bytes that a text's numbers stand for, as in "116, 101, 114, 110".
func decimalCodes(text string) string {
	var codes []byte
	for digits := range runs(text, 1, isDigit) {
		if code, err := strconv.ParseUint(digits, 10, 8); err == nil {
			codes = append(codes, byte(code))
		}
	}
	const fewest = 4
	if len(codes) < fewest {
		return ""
	}
	return string(codes)
}
