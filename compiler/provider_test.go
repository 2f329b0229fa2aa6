package compiler

import (
	"testing"

	"github.com/redcase/redcase/schema"
)

func TestDeeperBuiltinSourcesAreTakenOnlyByName(t *testing.T) {
	for _, c := range []struct {
		kind          kind
		pattern, name string
		taken         bool
	}{
		{templateKind, "*", "note", true},
		{templateKind, "*", "deep/note", false},
		{templateKind, "*note", "deep/note", false},
		{templateKind, "note", "deep/note", false},
		{templateKind, "deep/*", "deep/note", true},
		{templateKind, "deep/note.plain", "deep/note.plain", true},
		{templateKind, "deep/*", "note", false},
		{seedKind, "*", "starter/pay", true},
		{seedKind, "*", "deep/firm/pay", false},
		{seedKind, "deep/*", "deep/firm/pay", true},
		{seedKind, "deep/firm/*", "deep/firm/pay", true},
	} {
		patterns := []string{c.pattern}
		builtin := builtinProvider(&provider{}, schema.Builtin{Seeds: patterns, Templates: patterns})
		if got := newChoice(c.kind).takes(builtin, c.name); got != c.taken {
			t.Errorf("%s: %q takes %q: %v", c.kind, c.pattern, c.name, got)
		}
	}
}
