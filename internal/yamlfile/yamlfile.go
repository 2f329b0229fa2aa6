// Package yamlfile reads every YAML file one way. Where the parser would change
// or drop what the author wrote, it keeps it, or says why it cannot.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema/diag"
)

// Parse returns the one document of a file, as mappings, lists and scalars alone.
// Aliases and merges are written out, every key is text, and each scalar keeps its
// spelling under one of this package's tags. An error is a [diag.Problem].
func Parse(name string, data []byte) (*yaml.Node, error) {
	data, err := text.Source(data)
	if err != nil {
		return nil, diag.Faultf(name, "encoding", "%v", err)
	}
	r := reader{name: name, data: data, open: map[*yaml.Node]bool{}}
	if err := r.scan(); err != nil {
		return nil, err
	}
	root, err := r.document()
	if err != nil {
		return nil, err
	}
	return r.resolve(root)
}

// Decode fills out from a node that [Parse] returned. An error is a [diag.Problem].
func Decode(name string, node *yaml.Node, out any) error {
	if err := node.Decode(out); err != nil {
		problem := placed(name, err)
		problem.Text, _, _ = strings.Cut(problem.Text, " into struct")
		return problem
	}
	return nil
}

type place struct{ line, column int }

type reader struct {
	name string
	data []byte
	// bareTags holds the place of each "!" that stands alone. The parser keeps no trace of one.
	bareTags map[place]bool
	// open holds the anchors that are being written out.
	open map[*yaml.Node]bool
	// The values and the bytes of text that aliases have added so far.
	aliasValues, aliasBytes int
}

func (r *reader) fault(at place, hint, format string, args ...any) error {
	return diag.Problem{
		Pos:  diag.Pos{File: r.name, Line: at.line, Column: at.column},
		Rule: "syntax", Text: fmt.Sprintf(format, args...), Hint: hint,
	}
}

func placeOf(node *yaml.Node) place { return place{line: node.Line, column: node.Column} }

// scan notes the bare tags, and refuses the characters that the parser would
// take for line breaks, or refuse without a place.
func (r *reader) scan() error {
	r.bareTags = map[place]bool{}
	at := place{line: 1}
	var previous rune
	for rest := r.data; len(rest) > 0; {
		char, size := utf8.DecodeRune(rest)
		rest = rest[size:]
		if previous == '!' && unicode.IsSpace(char) {
			r.bareTags[at] = true
		}
		previous = char
		at.column++
		switch {
		case char == '\n':
			at = place{line: at.line + 1}
		case char == utf8.RuneError && size == 1:
			return r.fault(at, "save the file as UTF-8", "this line is not UTF-8 text")
		case unicode.IsControl(char) && char != '\t', char == '\u2028', char == '\u2029':
			hint := fmt.Sprintf(`write \u%04x in double quotes`, char)
			if char == '\r' {
				hint += ", or save the file with LF or CRLF line endings"
			}
			return r.fault(at, hint, "YAML cannot hold the character %U as it is", char)
		}
	}
	return nil
}

// document returns the only document that is not empty.
func (r *reader) document() (*yaml.Node, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(r.data))
	var root *yaml.Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, r.fault(place{line: 1}, "", "the file is empty")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, r.syntaxFault(err)
		case isOmitted(document.Content[0]):
			continue
		case root != nil:
			return nil, r.fault(place{line: document.Line}, "write one to a file, or remove this ---",
				"the file holds more than one document")
		}
		root = document.Content[0]
	}
}

var (
	lineInError   = regexp.MustCompile(`line (\d+): (.*)`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
)

func (r *reader) syntaxFault(err error) error {
	problem := placed(r.name, err)
	if match := unknownAnchor.FindStringSubmatch(problem.Text); match != nil {
		before, _, _ := bytes.Cut(r.data, []byte("*"+match[1]))
		problem.Line = bytes.Count(before, []byte("\n")) + 1
		problem.Hint = "put text that starts with * in quotes"
		return problem
	}
	lines := bytes.SplitN(r.data, []byte("\n"), problem.Line+2)
	// The parser may name the line before the fault, or the one after it.
	near := lines[min(max(problem.Line-2, 0), len(lines)):min(problem.Line+1, len(lines))]
	for _, slip := range slips {
		if slices.ContainsFunc(near, slip.pattern.Match) {
			problem.Hint = slip.hint
		}
	}
	return problem
}

// slips are causes of a syntax error that are hard to see, and that the parser does not name.
var slips = []struct {
	pattern *regexp.Regexp
	hint    string
}{
	{pattern: regexp.MustCompile(`^ *\t`), hint: "indent with spaces, not tabs"},
	{pattern: regexp.MustCompile("^```"), hint: "remove the Markdown fence"},
	{pattern: regexp.MustCompile(`:\x{a0}`), hint: "replace the no-break space after the colon with a plain one"},
}

// placed finds an error's line, which the parser gives only in its text, and not for the first line.
func placed(name string, err error) diag.Problem {
	line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := lineInError.FindStringSubmatch(cause); match != nil {
		line, _ = strconv.Atoi(match[1])
		cause = match[2]
	}
	return diag.Problem{Pos: diag.Pos{File: name, Line: line}, Rule: "syntax", Text: text.Clip(cause, 240)}
}
