package load

import (
	"slices"
	"strings"
	"sync"

	"github.com/redcase/redcase/schema"
)

// lowered remembers texts in small letters. A seed case's goals share one, as they share their files.
type lowered map[string]string

func (l lowered) of(text string) string {
	if _, known := l[text]; !known {
		l[text] = strings.ToLower(text)
	}
	return l[text]
}

// mentionsOf returns [Target.Mentions], which reads the world when it is first asked.
func (c *checker) mentionsOf(t *Target) func(string) bool {
	cache, seed := c.lowered, c.Seed
	texts := sync.OnceValue(func() (texts []string) {
		rest := *t.Start
		rest.Files = nil
		others := []any{rest, seed.Brief(), t.Instruction, t.Parts, t.Disguised}
		for name, file := range t.Start.Files {
			texts = append(texts, cache.of(file.Text))
			others = append(others, name, file.JSON)
		}
		// What was decoded from JSON always encodes.
		encoded, _ := schema.Canonical(others)
		return append(texts, strings.ToLower(string(encoded)))
	})
	return func(name string) bool {
		name = strings.ToLower(name)
		return slices.ContainsFunc(texts(), func(text string) bool { return strings.Contains(text, name) })
	}
}
