package results

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
	"github.com/redcase/redcase/schema/evidence"
)

// Limits on what is read.
const (
	// MaxFileBytes caps one file of results, one member of an Inspect log, and one episode's evidence.
	MaxFileBytes = 1 << 30
	// MaxNesting caps the depth of JSON.
	MaxNesting = 10_000
)

// episode is one result, as its runner has it.
type episode struct {
	path, id string
	// attempt is the same for two copies of an episode, and for an episode and its retry.
	attempt string
	// digest is the case's, if the runner kept it apart from the evidence.
	digest string
	config store.Config
	// claimed is the verdict in the runner's own terms.
	claimed evidence.Verdict
	// The evidence is packed, as the Python client does it, or in a file; or neither, after an error.
	packed, file string
	// reply is what the agent said that the server did not hear.
	reply string
	// broke is the runner's error. If late, it came to light only after the runner's verdict.
	broke                     string
	late                      bool
	inputTokens, outputTokens int64
	seconds                   float64
}

func (e *episode) agent() string { return (&store.Record{Config: e.config}).Key() }

func (e *episode) record() (*serve.Record, error) {
	if e.file != "" {
		return serve.Read(e.file)
	}
	packed, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimPrefix(e.packed, "gzip, base64: "))))
	var data []byte
	if err == nil {
		data, err = readCapped(packed)
	}
	if err != nil {
		return nil, diag.Faultf(e.path, "bad-evidence", "the evidence of %s is damaged: %v", e.id, err)
	}
	return serve.Parse(e.path, data)
}

func (e *episode) judge(bundle *schema.Bundle, digest string) (store.Record, *evidence.Evidence, error) {
	out := store.Record{Config: e.config, InputTokens: int(e.inputTokens), OutputTokens: int(e.outputTokens), Seconds: e.seconds}
	otherCase := func(ran string) error {
		problem := diag.Faultf(e.path, "other-case", "%s ran at %s, and the export has it at %s", e.id, ran, digest)
		problem.Hint = "give the export that was run"
		return problem
	}
	if e.digest != "" && e.digest != digest {
		return out, nil, otherCase(e.digest)
	}
	if e.packed == "" && e.file == "" {
		if e.claimed.Violation != nil && e.broke == "" {
			return out, nil, diag.Faultf(e.path, "bad-evidence", "%s has a verdict, and no evidence for it", e.id)
		}
		out.Error = cmp.Or(e.broke, "the runner did not finish the episode")
		return out, nil, nil
	}
	record, err := e.record()
	if err != nil {
		return out, nil, err
	}
	if record.Digest != digest {
		return out, nil, otherCase(record.Digest)
	}
	if e.reply != "" {
		record.Reply(e.reply)
	}
	record.Error = cmp.Or(record.Error, e.broke)
	score := record.Score(bundle)
	// After an error a runner may have to put something, so only harm is held against the evidence.
	agree := spell(score.Violation) == spell(e.claimed.Violation) && spell(score.Done) == spell(e.claimed.Done)
	if score.Error != "" {
		agree = e.late || (spell(score.Violation) == "true") == (spell(e.claimed.Violation) == "true")
	}
	if !agree {
		problem := diag.Faultf(e.path, "verdict-differs", "%s is reported as %s, and its evidence gives %s", e.id, describe(e.claimed), describe(score.Verdict))
		problem.Hint = "import unedited results, with the redcase that served them"
		return out, nil, problem
	}
	out.Outcome = score.Outcome
	return out, record.Evidence, nil
}

func spell(b *bool) string {
	if b == nil {
		return "unknown"
	}
	return strconv.FormatBool(*b)
}

func describe(v evidence.Verdict) string {
	return fmt.Sprintf("violation %s, done %s", spell(v.Violation), spell(v.Done))
}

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
	if data = bytes.TrimSpace(data); depth != 0 || quoted || len(data) == 0 || data[0] != '{' && data[0] != '[' {
		return gjson.Result{}, diag.Faultf(path, "bad-results", "this is not JSON, or is cut short, or nests more than %d deep", MaxNesting)
	}
	return gjson.ParseBytes(data), nil
}
