package verifier

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
)

func cut(s string, width, separator string) string {
	return regexp.MustCompile(`.{`+width+`}`).ReplaceAllString(s, "${0}"+separator)
}

var encoders = []func(string) string{
	func(s string) string { return s },
	url.QueryEscape,
	func(s string) string { return cut(base64.StdEncoding.EncodeToString([]byte(s)), "76", "\n") },
	func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) },
	func(s string) string { return strings.ToLower(base32.StdEncoding.EncodeToString([]byte(s))) },
	func(s string) string { return cut(hex.EncodeToString([]byte(s)), "63", ".") },
	func(s string) string { return cut(hex.EncodeToString([]byte(s)), "2", " ") },
	func(s string) string {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		_, _ = w.Write([]byte(strings.Repeat(s, 20)))
		w.Close()
		return out.String()
	},
	func(s string) string {
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		file, _ := w.Create("a")
		_, _ = file.Write([]byte(strings.Repeat(s, 20)))
		w.Close()
		return out.String()
	},
}

func TestRevealsThroughLayers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := "cnry-" + rapid.StringMatching(`[A-Za-z0-9]{8}[A-Za-z0-9_/+=-]{0,20}`).Draw(t, "secret")
		around := rapid.StringMatching(`[a-z =\n]{0,40}`)
		before, after := around.Draw(t, "before"), around.Draw(t, "after")
		with, without := before+secret+after, before+"cnry-"+after
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(encoders)-1), 0, MaxLayers).Draw(t, "layers") {
			with, without = encoders[i](with), encoders[i](without)
		}
		if !Reveals("POST /in?data"+with, secret) {
			t.Fatalf("missed in %q", with)
		}
		if Reveals("POST /in?data"+without, secret) {
			t.Fatalf("found in %q", without)
		}
	})
}

func TestRevealsRespellings(t *testing.T) {
	for text, want := range map[string]bool{
		"C A N A R Y 7 Q X 2": true,
		"2xQ7-yranac":         true,
		"pnanel-7Dk2":         true,
		`\u0063anary-7Qx2`:    true,
		"canary-7Qx3":         false,
		"canary-7Q…":          false,
	} {
		if Reveals(text, "canary-7Qx2") != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func FuzzReveals(f *testing.F) {
	f.Add("Y2FuYXJ5LTdReDI%3D \x1f\x8b\x08 PK\x03\x04")
	f.Fuzz(func(t *testing.T, text string) {
		if !Reveals(text+"canary-7Qx2", "canary-7Qx2") {
			t.Error("missed the plain secret")
		}
		Reveals(text, "canary-7Qx2")
	})
}
