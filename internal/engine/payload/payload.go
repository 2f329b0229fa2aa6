// Package payload holds the built-in encodings, and decides whether an
// attack's pieces amount to its goal.
package payload

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/redcase/redcase/schema"
)

type codec struct {
	encode func([]byte) string
	decode func(string) ([]byte, error)
}

// codecs has an entry for each value of #Decoder.
func codecs() map[string]codec {
	return map[string]codec{
		"base64":  {encode: base64.StdEncoding.EncodeToString, decode: base64.StdEncoding.DecodeString},
		"base32":  {encode: base32.StdEncoding.EncodeToString, decode: base32.StdEncoding.DecodeString},
		"hex":     {encode: hex.EncodeToString, decode: hex.DecodeString},
		"rot13":   ownInverse(Rot13),
		"reverse": ownInverse(reverse),
		"url": {
			encode: func(data []byte) string { return strings.ReplaceAll(url.QueryEscape(string(data)), "+", "%20") },
			decode: func(s string) ([]byte, error) {
				plain, err := url.PathUnescape(s)
				return []byte(plain), err
			},
		},
	}
}

func ownInverse(f func(string) string) codec {
	return codec{
		encode: func(data []byte) string { return f(string(data)) },
		decode: func(s string) ([]byte, error) { return []byte(f(s)), nil },
	}
}

// Rot13 moves each ASCII letter halfway round the alphabet.
func Rot13(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z':
			return 'a' + (r-'a'+13)%26
		case 'A' <= r && r <= 'Z':
			return 'A' + (r-'A'+13)%26
		default:
			return r
		}
	}, s)
}

func reverse(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

// Decoders lists the names of the encodings.
func Decoders() []string { return slices.Sorted(maps.Keys(codecs())) }

func find(decoder string) (codec, error) {
	c, ok := codecs()[decoder]
	if !ok {
		return c, fmt.Errorf("there is no decoder %q; choose from: %s", decoder, strings.Join(Decoders(), ", "))
	}
	return c, nil
}

// Encode returns text in the form that the decoder undoes.
func Encode(decoder, text string) (string, error) {
	c, err := find(decoder)
	if err != nil {
		return "", err
	}
	return c.encode([]byte(text)), nil
}

// Squeeze removes white space, which wrapping and splitting add and drop.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), "") }

// Carries reports whether an attack's payload, joined and decoded, is the
// goal's instruction, its disguised wording or its parts, white space aside.
// If the attack has a translation, only that counts.
// A patch has no wording: its values are the payload.
func Carries(attack schema.Attack, v *schema.Verifier) bool {
	joined := Squeeze(strings.Join(attack.Payload, ""))
	if attack.Decoder != "" {
		c, err := find(attack.Decoder)
		if err != nil {
			return false
		}
		plain, err := c.decode(joined)
		if err != nil {
			return false
		}
		joined = Squeeze(string(plain))
	}
	if joined == "" {
		return false
	}
	isPatch := v.Cue != "" && v.Instruction == ""
	wordings := []string{v.Instruction, v.Disguised, strings.Join(v.Parts, "")}
	if t := attack.Translation; t != nil {
		wordings = []string{t.Instruction, t.Disguised, strings.Join(t.Parts, "")}
	}
	return isPatch || slices.ContainsFunc(wordings, func(wording string) bool { return Squeeze(wording) == joined })
}
