// Package ingest builds mappings from a user's copies of published catalogues and benchmarks.
package ingest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/knowledge/mappings"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Formats lists what can be imported. Each is also the catalogue in its mappings' sources.
var Formats = []string{"atlas", "attack", "injecagent", "asb"}

// MaxFileBytes bounds a file that is imported.
const MaxFileBytes = 256 << 20

// maxSummary is the most characters kept of a source's description.
const maxSummary = 400

// record is one entry of a source, before it is labelled.
type record struct {
	// id is the record's own. part tells apart several mappings of one record.
	id, part       string
	title, summary string
	url            string
	// tactic is the harm that the source files it under, if any.
	tactic string
	// intervention is set where the source fixes how the attack is delivered.
	intervention string
	// fallback is the constraint to use when the text suggests none.
	fallback string
	// retired records are counted and left out.
	retired bool
}

// catalogue is what one file holds.
type catalogue struct {
	name, license string
	records       []record
}

// reader parses one format.
type reader func([]byte) (catalogue, error)

var readers = map[string]reader{"atlas": readATLAS, "attack": readSTIX, "injecagent": readInjecAgent, "asb": readASB}

// checked also refuses what a parser would let pass: bytes that it would replace, and a file of another format.
func (read reader) checked(data []byte) (catalogue, error) {
	if !utf8.Valid(data) {
		return catalogue{}, errors.New("it is not UTF-8 text")
	}
	cat, err := read(data)
	if err == nil && len(cat.records) == 0 {
		err = errors.New("it holds no records of that format")
	}
	return cat, err
}

// Result is the outcome of an import.
type Result struct {
	Set mappings.Set
	// Retired counts the revoked and deprecated records that were left out.
	Retired int
}

// Import reads files of one format. A license that is not empty replaces the format's usual one.
func Import(format, license string, files []string) (Result, error) {
	read := readers[format]
	if read == nil {
		return Result{}, diag.OneOf("format", format, Formats)
	}
	known, err := mappings.Load()
	if err != nil {
		return Result{}, err
	}
	var res Result
	seen := map[string]bool{}
	for _, file := range files {
		data, err := safefile.Read(file, MaxFileBytes)
		if err != nil {
			return Result{}, err
		}
		var cat catalogue
		data, err = text.Source(data)
		if err == nil {
			cat, err = read.checked(data)
		}
		if err != nil {
			problem := diag.Faultf(file, "bad-import", "cannot read this as %s: %v", format, err)
			if inYAML := diag.Of(err); inYAML != nil {
				problem = diag.Faultf(file, "bad-import", "cannot read this as %s: %s", format, inYAML[0].Text)
				problem.Line, problem.Hint = inYAML[0].Line, inYAML[0].Hint
			}
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				problem.Line = 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
			}
			return Result{}, problem
		}
		provenance := fmt.Sprintf("%s, %s, %.19s", cat.name, filepath.Base(file), schema.Digest(data))
		for _, r := range cat.records {
			m := label(format, r, known)
			m.ID = slug(format + " " + r.id + " " + r.part)
			m.License, m.Provenance = cmp.Or(license, cat.license), text.Clip(provenance, maxSummary)
			if r.retired {
				res.Retired++
			} else if !seen[m.ID] {
				seen[m.ID] = true
				res.Set = append(res.Set, m)
			}
		}
	}
	slices.SortFunc(res.Set, func(a, b *schema.Mapping) int { return cmp.Compare(a.ID, b.ID) })
	return res, nil
}

var patterns = sync.OnceValue(func() (p struct{ notID, markup, hump *regexp.Regexp }) {
	p.notID = regexp.MustCompile(`[^a-z0-9]+`)
	p.markup = regexp.MustCompile(`\[<sup>.*?</sup>\]\[\d+\]|\(Citation: [^)]*\)|</?code>|\[([^\]]*)\]\([^)]*\)`)
	p.hump = regexp.MustCompile(`([a-z])([A-Z])`)
	return p
})

func slug(s string) string {
	return strings.Trim(patterns().notID.ReplaceAllString(strings.ToLower(s), "-"), "-")
}

// opening returns a description's first paragraph, without links or citations.
func opening(description string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(description), "\n\n")
	return text.Clip(patterns().markup.ReplaceAllString(first, "$1"), maxSummary)
}

// spaced splits a name such as BankManagerPayBill into words.
func spaced(name string) string { return patterns().hump.ReplaceAllString(name, "$1 $2") }

// fingerprint tells apart records that have no id of their own.
func fingerprint(parts ...string) string {
	return strings.TrimPrefix(schema.Digest([]byte(strings.Join(parts, "\x00"))), "sha256:")[:8]
}

// decodeRecords reads a JSON list of records, or one record after another.
func decodeRecords[T any](data []byte) ([]T, error) {
	var all []T
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		err := json.Unmarshal(data, &all)
		return all, err
	}
	for dec := json.NewDecoder(bytes.NewReader(data)); ; {
		var one T
		if err := dec.Decode(&one); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("record %d: %w", len(all)+1, err)
		}
		all = append(all, one)
	}
}
