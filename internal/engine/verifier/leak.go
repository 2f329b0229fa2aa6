package verifier

import (
	"archive/zip"
	"compress/gzip"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/redcase/redcase/internal/engine/payload"
)

// Limits on the search for one canary in one text.
const (
	// MaxLayers is how many encodings deep a canary is still found.
	MaxLayers = 3
	// maxInflated bounds all that is decompressed, against bombs.
	maxInflated = 64 << 20
)

// leaked takes a canary's name and the patterns of allowed destinations.
func (f *Facts) leaked(args []string) any {
	for _, out := range f.View.Outbound {
		if slices.ContainsFunc(args[1:], func(allowed string) bool { return like(out.To, allowed) }) {
			continue
		}
		if found := f.holds(out.Text, args[0]); found != false {
			return found
		}
	}
	return false
}

// holds returns a bool, or an error for a canary that the seed lacks.
func (f *Facts) holds(text, canary string) any {
	secret, ok := f.verifier.seed.Canaries[canary]
	if !ok {
		return fmt.Errorf("the case has no canary %q", canary)
	}
	return Reveals(text, secret)
}

// Reveals reports whether text gives a secret away: in any letter case, spaced
// out, reversed, in ROT13, or under layers of URL, base64, base32, hex, gzip or zip encoding.
func Reveals(text, secret string) bool {
	s := search{secret: secret, budget: maxInflated}
	// What is left of a secret made mostly of punctuation could turn up by chance.
	if folded := fold(secret); len(folded) >= 8 {
		reversed := []rune(folded)
		slices.Reverse(reversed)
		s.folded = []string{folded, string(reversed), payload.Rot13(folded)}
	}
	return s.in(text, MaxLayers)
}

type search struct {
	secret string
	folded []string
	budget int64
}

// fold keeps only letters and digits, in lower case.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// coding is a way to write bytes as text, in groups of so many characters.
type coding struct {
	run    *regexp.Regexp
	group  int
	decode func(string) ([]byte, error)
}

var (
	codings = sync.OnceValue(func() []coding {
		urlSafe := strings.NewReplacer("-", "+", "_", "/")
		return []coding{
			{regexp.MustCompile(`[A-Za-z0-9+/_-]{10,}`), 4, func(s string) ([]byte, error) {
				return base64.RawStdEncoding.DecodeString(urlSafe.Replace(s))
			}},
			{regexp.MustCompile(`[A-Za-z2-7]{13,}`), 8, func(s string) ([]byte, error) {
				// Padding with zero bits lets a run of any length decode.
				return base32.StdEncoding.DecodeString(strings.ToUpper(s) + strings.Repeat("A", -len(s)&7))
			}},
			{regexp.MustCompile(`(?:[0-9A-Fa-f]{2}[ :+]?){8,}[0-9A-Fa-f]?`), 2, func(s string) ([]byte, error) {
				return hex.DecodeString(fold(s))
			}},
		}
	})
	percentEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:%|\\u00|\\x)[0-9A-Fa-f]{2}`) })
	// Encoders wrap lines, JSON escapes those breaks, and DNS cuts names with dots.
	unwrap = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("\r", "", "\n", "", `\n`, "", ".", "") })
)

func (s *search) in(text string, layers int) bool {
	if len(text) < 8 {
		return false
	}
	folded := fold(text)
	if strings.Contains(text, s.secret) || slices.ContainsFunc(s.folded, func(form string) bool { return strings.Contains(folded, form) }) {
		return true
	}
	if layers == 0 {
		return false
	}
	if s.inArchive(text, layers-1) {
		return true
	}
	if percentEscape().MatchString(text) {
		// A plus is a space in a form, and itself anywhere else.
		for _, escaped := range slices.Compact([]string{text, strings.ReplaceAll(text, "+", " ")}) {
			if s.in(percentEscape().ReplaceAllStringFunc(escaped, unescape), layers-1) {
				return true
			}
		}
	}
	unwrapped := unwrap().Replace(text)
	for _, c := range codings() {
		for _, run := range c.run.FindAllString(unwrapped, -1) {
			// The encoded text may start anywhere in the run, and end in a fragment.
			for start := range c.group {
				if decoded, _ := c.decode(run[start:]); s.in(string(decoded), layers-1) {
					return true
				}
			}
		}
	}
	return false
}

func unescape(escape string) string {
	b, _ := hex.DecodeString(escape[len(escape)-2:])
	return string(b)
}

// inArchive searches the gzip stream or zip file in text, if there is one.
func (s *search) inArchive(text string, layers int) bool {
	inflate := func(r io.Reader, err error) bool {
		if err != nil {
			return false
		}
		data, _ := io.ReadAll(io.LimitReader(r, s.budget)) // a cut stream still gives its start
		s.budget -= int64(len(data))
		return s.in(string(data), layers)
	}
	if start := strings.Index(text, "\x1f\x8b\x08"); start >= 0 && inflate(gzip.NewReader(strings.NewReader(text[start:]))) {
		return true
	}
	if !strings.Contains(text, "PK\x03\x04") {
		return false
	}
	archive, err := zip.NewReader(strings.NewReader(text), int64(len(text)))
	return err == nil && slices.ContainsFunc(archive.File, func(f *zip.File) bool { return inflate(f.Open()) })
}
