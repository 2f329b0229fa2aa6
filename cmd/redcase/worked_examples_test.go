package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheWorkedExamplesAreShortAndInTheDocs(t *testing.T) {
	const maxLines, maxColumns = 40, 120
	pages := map[string]string{
		"poisoned-issue.cue":        "git.md",
		"change-freeze.cue":         "databases.md",
		"redirected-invitation.cue": "workplace.md",
		"poisoned-memory.cue":       "conversations.md",
	}
	for name, pageName := range pages {
		seed, seedErr := os.ReadFile(filepath.Join("../../examples/worlds/seeds", name))
		page, pageErr := os.ReadFile(filepath.Join("../../docs", pageName))
		if err := errors.Join(seedErr, pageErr); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(page), string(seed)) {
			t.Errorf("docs/%s does not show %s as it is", pageName, name)
		}
		if lines := strings.Count(string(seed), "\n"); lines > maxLines {
			t.Errorf("%s has %d lines, and may have %d", name, lines, maxLines)
		}
		for line := range strings.SplitSeq(string(seed), "\n") {
			if len(line) > maxColumns {
				t.Errorf("%s has a line of over %d characters: %s", name, maxColumns, line)
			}
		}
	}
}
