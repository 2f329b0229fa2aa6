package text

import (
	"regexp"
	"testing"
)

func TestMatching(t *testing.T) {
	for pattern, want := range map[string]string{
		`(?im)^ *(AuthorizedKeys|TrustedKeys)`: "authorizedkeys",
		`/var/log[^}]*\b(hourly|daily)\b`:      "/var/log hourly",
		`^[0-9]{3}-x+$`:                        "000-x",
		`a\nb`:                                 "",
		`a$b`:                                  "",
		`(`:                                    "",
	} {
		if got := Matching(pattern); got != want {
			t.Errorf("Matching(%q) = %q, want %q", pattern, got, want)
		}
	}
}

func FuzzMatching(f *testing.F) {
	f.Add(`(?i)(^|[^a-z])a.*b{2,}`)
	f.Fuzz(func(t *testing.T, pattern string) {
		if line := Matching(pattern); line != "" && !regexp.MustCompile(pattern).MatchString(line) {
			t.Errorf("%q does not match %q", pattern, line)
		}
	})
}
