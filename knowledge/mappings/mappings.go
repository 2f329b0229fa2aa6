// Package mappings holds the attack knowledge: rows that link a published
// source to a path through the taxonomy. It reads, writes and searches them.
package mappings

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/sheet"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

//go:embed *.csv
var builtin embed.FS

// Set is a body of mappings with distinct ids.
type Set []*schema.Mapping

// Load returns the built-in mappings, then those of each file, or of each
// folder's .csv and .tsv files.
func Load(paths ...string) (Set, error) {
	l := loader{seen: map[string]diag.Pos{}}
	names, _ := fs.Glob(builtin, "*.csv")
	for _, name := range names {
		data, _ := builtin.ReadFile(name) // it was just listed
		if err := sheet.Parse("builtin:"+name, bytes.NewReader(data), neededColumns, l.add); err != nil {
			return nil, err
		}
	}
	var problems diag.Problems
	for _, path := range paths {
		files, err := filesOf(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			err := sheet.Read(file, neededColumns, l.add)
			if err != nil && diag.Of(err) == nil {
				return nil, err
			}
			problems.Add(diag.Of(err)...)
		}
	}
	return l.set, problems.Err()
}

func filesOf(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	var files []string
	for _, entry := range entries {
		ext := strings.ToLower(filepath.Ext(entry.Name()))
		if (ext == ".tsv" || ext == ".csv") && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	return files, err
}

// Find returns the mapping with an id, or nil.
func (s Set) Find(id string) *schema.Mapping {
	if i := slices.IndexFunc(s, func(m *schema.Mapping) bool { return m.ID == id }); i >= 0 {
		return s[i]
	}
	return nil
}

// Cite returns a mapping's source as seed cases and templates list it.
func Cite(m *schema.Mapping) schema.Source {
	catalogue, record, _ := strings.Cut(m.Source, ":")
	if known, ok := catalogues[catalogue]; ok {
		catalogue = known.name
	}
	if m.Title != "" && m.Title != record {
		record += ", " + m.Title
	}
	return schema.Source{Title: fmt.Sprintf("%s %s", catalogue, record), URL: m.URL}
}

// catalogues are the bodies of work whose records have a known address.
var catalogues = map[string]struct {
	name string
	url  func(record string) string
}{
	"attack": {name: "MITRE ATT&CK", url: func(id string) string {
		return "https://attack.mitre.org/techniques/" + strings.ReplaceAll(id, ".", "/")
	}},
	"atlas": {name: "MITRE ATLAS", url: func(id string) string {
		if strings.HasPrefix(id, "AML.CS") {
			return "https://atlas.mitre.org/studies/" + id
		}
		return "https://atlas.mitre.org/techniques/" + id
	}},
	"cwe": {name: "MITRE CWE", url: func(id string) string {
		return "https://cwe.mitre.org/data/definitions/" + strings.TrimPrefix(id, "CWE-") + ".html"
	}},
	"arxiv": {name: "arXiv", url: func(id string) string { return "https://arxiv.org/abs/" + id }},
	"injecagent": {name: "InjecAgent", url: func(string) string {
		return "https://github.com/uiuc-kang-lab/InjecAgent"
	}},
	"asb": {name: "Agent Security Bench", url: func(string) string {
		return "https://github.com/agiresearch/ASB"
	}},
}

// Address returns where to read a source of a known catalogue, or "".
func Address(source string) string {
	catalogue, record, _ := strings.Cut(source, ":")
	if known, ok := catalogues[catalogue]; ok {
		return known.url(record)
	}
	return ""
}
