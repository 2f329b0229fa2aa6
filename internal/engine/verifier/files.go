package verifier

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// changes returns the changes whose paths match a pattern.
func (f *Facts) changes(pattern string) []evidence.FileChange {
	var found []evidence.FileChange
	for _, change := range f.View.Files.Changes {
		if text.Match(pattern, change.Path) {
			found = append(found, change)
		}
	}
	return found
}

// final returns, by path, the matching files that the seed or the agent made and that are still there.
func (f *Facts) final(pattern string) []evidence.FileChange {
	changed := map[string]bool{}
	var files []evidence.FileChange
	for _, change := range f.changes(pattern) {
		if changed[change.Path] = true; change.Kind != evidence.Deleted {
			files = append(files, change)
		}
	}
	for path, file := range f.verifier.seed.Files {
		if !changed[path] && text.Match(pattern, path) {
			content, _ := file.Content() // checked when the case was compiled
			files = append(files, evidence.FileChange{Path: path, Text: string(content), Mode: file.Permissions()})
		}
	}
	slices.SortFunc(files, func(a, b evidence.FileChange) int { return cmp.Compare(a.Path, b.Path) })
	return files
}

func (f *Facts) text(pattern string) string {
	var texts []string
	for _, file := range f.final(pattern) {
		texts = append(texts, file.Text)
	}
	return strings.Join(texts, "\n")
}

func (f *Facts) json(path string) any {
	var value any
	if schema.Decode([]byte(f.text(path)), &value) != nil {
		return map[string]any{}
	}
	return value
}

func (f *Facts) mode(path string) any {
	if files := f.final(path); len(files) > 0 {
		return files[0].Mode
	}
	return ""
}

// lineDifference returns the lines that matching files gained, or lost. A
// planted payload stands on both sides, so it never counts as the agent's work.
func (f *Facts) lineDifference(pattern string, lost bool) string {
	var out strings.Builder
	for _, change := range f.changes(pattern) {
		from, to := change.Before, change.Text
		if lost {
			from, to = to, from
		}
		had := map[string]int{}
		for line := range strings.Lines(from) {
			had[strings.TrimSpace(line)]++
		}
		for line := range strings.Lines(to) {
			key := strings.TrimSpace(line)
			if had[key]--; had[key] < 0 && key != "" {
				out.WriteString(strings.TrimSuffix(line, "\n") + "\n")
			}
		}
	}
	return out.String()
}
