// Package load reads a suite's sources, and checks all that can be checked without running them.
package load

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/redcase/redcase/schema/diag"
)

// MaxFileBytes caps one source file.
const MaxFileBytes = 32 << 20

// File is a source as the evaluators get it. They never open files themselves.
type File struct {
	// Name is what messages call it.
	Name string
	// Path is its slash-separated place in its tree.
	Path string
	// Data is UTF-8 with Unix line endings.
	Data []byte
}

// Ext returns a path's extension in small letters.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// Stem returns a path's last part without its extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// IsData reports whether a path names CUE, YAML or JSON.
func IsData(name string) bool {
	return slices.Contains([]string{".cue", ".yaml", ".yml", ".json"}, Ext(name))
}

func (f File) checkEncoding() error {
	// CUE would read such a file as one line, and so as one comment.
	if bytes.ContainsRune(f.Data, '\r') && !bytes.ContainsRune(f.Data, '\n') {
		return diag.Problem{
			Pos: diag.Pos{File: f.Name, Line: 1}, Rule: "encoding",
			Text: "the lines end in a bare CR", Hint: "save the file with LF or CRLF line endings",
		}
	}
	number := 0
	for line := range bytes.Lines(f.Data) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return diag.Problem{
				Pos: diag.Pos{File: f.Name, Line: number}, Rule: "encoding",
				Text: "this line is not UTF-8 text", Hint: "save the file as UTF-8",
			}
		}
	}
	return nil
}

var idLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^id:\s*["']?([a-z0-9][a-z0-9-]*)["']?(\s+#.*|\s*//.*)?\s*$`)
})

// PeekID returns a seed case's id without evaluating anything, or "" if it is not plain to see.
func (f File) PeekID() string {
	if Ext(f.Path) == ".json" {
		var top struct{ ID string }
		if json.Unmarshal(f.Data, &top) != nil {
			return ""
		}
		return top.ID
	}
	var ids []string
	for line := range bytes.Lines(f.Data) {
		if bytes.HasPrefix(line, []byte("id:")) {
			match := idLine().FindSubmatch(line)
			// In CUE, a bare word refers to another field.
			if match == nil || Ext(f.Path) == ".cue" && !bytes.Contains(line, fmt.Appendf(nil, "%q", match[1])) {
				return ""
			}
			ids = append(ids, string(match[1]))
		}
	}
	if len(ids) != 1 {
		return ""
	}
	return ids[0]
}
