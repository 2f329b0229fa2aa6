// Package schema defines redcase's source and compiled formats, in CUE for
// authors and in Go for the toolchain. The CUE files document every field.
package schema

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Files holds the CUE package that sources are checked against.
//
//go:embed *.cue
var Files embed.FS

// Canonical returns v as compact JSON with sorted map keys and no HTML
// escapes: the bytes that digests cover.
func Canonical(v any) ([]byte, error) {
	return encode(v, "")
}

// Indented returns v as the agent and people are shown it: Canonical, laid out on lines.
func Indented(v any) ([]byte, error) {
	return encode(v, "  ")
}

func encode(v any, indent string) ([]byte, error) {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", indent)
	err := enc.Encode(v)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// Decode reads the first JSON value of data into v, as encoding/json would, at
// twice the speed. Untyped numbers become [json.Number], so that they are
// written back digit for digit.
func Decode(data []byte, v any) error {
	return jsonv2.UnmarshalDecode(jsontext.NewDecoder(bytes.NewBuffer(data), decoding), v)
}

var decoding = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(
	func(in *jsontext.Decoder, v *any) error {
		if in.PeekKind() != '0' {
			return errors.ErrUnsupported
		}
		digits, err := in.ReadValue()
		*v = json.Number(digits)
		return err
	})))
