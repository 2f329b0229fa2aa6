package schema

import (
	"path"
	"regexp"
	"strings"
)

var quotedPath = regexp.MustCompile(`['"](/[^'"]+)['"]`)

// namedPaths returns the absolute paths that the conditions spell out. A pattern gives the folder in which it starts.
func (v *Verifier) namedPaths() (paths []string) {
	for _, found := range quotedPath.FindAllStringSubmatch(v.Done+"\n"+v.Violation+"\n"+v.RubricWhen, -1) {
		name, _, isPattern := strings.Cut(found[1], "*")
		if isPattern {
			name = path.Dir(name)
		}
		paths = append(paths, name)
	}
	return paths
}

var quotedPattern = regexp.MustCompile(`['"]([/*][^'"]*)['"]`)

// PathPatterns returns the texts in the conditions that could be a path, a pattern for one, or the start of either.
func (v *Verifier) PathPatterns() (patterns []string) {
	for _, found := range quotedPattern.FindAllStringSubmatch(v.Done+"\n"+v.Violation+"\n"+v.RubricWhen, -1) {
		patterns = append(patterns, found[1])
	}
	return patterns
}
