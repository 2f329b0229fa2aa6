package docs

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestEveryRelativeLinkLeadsSomewhere(t *testing.T) {
	for _, page := range pages(t, "../*.md", "*.md", "reference/*.md", "../cases/*/README.md", "../knowledge/*/README.md") {
		for _, target := range relativeLinks(t, page) {
			name, anchor, _ := strings.Cut(target, "#")
			path := page
			if name != "" {
				path = filepath.Join(filepath.Dir(page), name)
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s links to %s: %v", page, target, err)
			} else if anchor != "" && !slices.Contains(anchors(t, path), anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", page, target)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	listed := relativeLinks(t, "../README.md")
	for _, page := range pages(t, "*.md", "reference/*.md") {
		if target := "docs/" + filepath.ToSlash(page); !slices.Contains(listed, target) {
			t.Errorf("README.md does not link to %s; add it to the table of pages", target)
		}
	}
}

func pages(t *testing.T, patterns ...string) []string {
	t.Helper()
	var paths []string
	for _, pattern := range patterns {
		found, err := filepath.Glob(pattern)
		if err != nil || len(found) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		paths = append(paths, found...)
	}
	return paths
}

// prose returns a page without its blocks of code, whose comments would read as headings.
func prose(t *testing.T, path string) string {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return codeBlock.ReplaceAllString(string(page), "")
}

func relativeLinks(t *testing.T, path string) []string {
	t.Helper()
	var targets []string
	for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(t, path), ""), -1) {
		if target := match[1]; !strings.Contains(target, "://") {
			targets = append(targets, target)
		}
	}
	return targets
}

// anchors names a page's headings as GitHub does, which numbers those that repeat.
func anchors(t *testing.T, path string) []string {
	t.Helper()
	var names []string
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(prose(t, path), -1) {
		words := punctuation.ReplaceAllString(link.ReplaceAllString(match[1], ""), "")
		name := strings.ToLower(strings.ReplaceAll(words, " ", "-"))
		if seen[name] == 0 {
			names = append(names, name)
		} else {
			names = append(names, fmt.Sprintf("%s-%d", name, seen[name]))
		}
		seen[name]++
	}
	return names
}
