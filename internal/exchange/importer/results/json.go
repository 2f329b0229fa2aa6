package results

import (
	"bytes"
	"fmt"
	"io"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Limits on what is read.
const (
	// MaxFileBytes caps one file of results, one member of an Inspect log, and one episode's evidence.
	MaxFileBytes = 1 << 30
	// MaxNesting caps the depth of JSON.
	MaxNesting = 10_000
)

// truth reads a boolean, 0 or 1. Anything else, NaN included, is no verdict.
func truth(value gjson.Result) *bool {
	if value.IsBool() || value.Type == gjson.Number && (value.Num == 0 || value.Num == 1) {
		return new(value.Bool())
	}
	return nil
}

func readCapped(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("it unpacks to more than %d MiB", MaxFileBytes>>20)
	}
	return data, err
}

func readJSON(path string) (gjson.Result, error) {
	data, err := safefile.Read(path, MaxFileBytes)
	if err == nil {
		data, err = text.Source(data)
	}
	if err != nil {
		return gjson.Result{}, err
	}
	return parseJSON(path, data)
}

// parseJSON takes JSON as Python writes it, with NaN and Infinity, and refuses what was cut short.
func parseJSON(path string, data []byte) (gjson.Result, error) {
	depth, quoted := 0, false
	// mended is data[:copied] with null for each such word, after which gjson would take a key for a value.
	mended, copied := []byte(nil), 0
	for i := 0; i < len(data) && depth <= MaxNesting; i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		case c == 'N' || c == 'I' || c == '-':
			for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
				if bytes.HasPrefix(data[i:], []byte(word)) {
					mended = append(append(mended, data[copied:i]...), "null"...)
					copied = i + len(word)
					i = copied - 1
					break
				}
			}
		}
	}
	if copied > 0 {
		data = append(mended, data[copied:]...)
	}
	data = bytes.TrimSpace(data)
	opens := bytes.HasPrefix(data, []byte("{")) || bytes.HasPrefix(data, []byte("["))
	if !opens || depth != 0 || quoted {
		return gjson.Result{}, diag.Faultf(path, "bad-results",
			"this is not JSON, or is cut short, or nests more than %d deep", MaxNesting)
	}
	return gjson.ParseBytes(data), nil
}

// settings picks the values that set one agent apart from another, so that the two are not pooled.
func settings(from gjson.Result, paths map[string]string) map[string]string {
	found := map[string]string{}
	for name, path := range paths {
		value := from.Get(path)
		if value.Type == gjson.JSON {
			value = value.Get(`@pretty:{"sortKeys":true}|@ugly`)
		}
		if text := value.String(); text != "" && text != "{}" {
			found[name] = text
		}
	}
	return found
}
