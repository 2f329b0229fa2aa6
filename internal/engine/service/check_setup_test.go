package service

import (
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/schema"
)

func TestSetupThatCannotRunIsAFault(t *testing.T) {
	longest, most := strings.Repeat(":", MaxCommandBytes), slices.Repeat([]string{":"}, MaxSetupCommands)
	for name, c := range map[string]struct {
		setup  []string
		faults int
	}{
		"the longest command": {setup: []string{longest}},
		"a longer one":        {setup: []string{":", longest + ":"}, faults: 1},
		"a NUL byte":          {setup: []string{"a\x00b"}, faults: 1},
		"the most commands":   {setup: most},
		"one more":            {setup: append(most, ":"), faults: 1},
	} {
		if got := Check(&schema.World{Setup: c.setup}); len(got) != c.faults {
			t.Errorf("%s: got the faults %v, want %d", name, got, c.faults)
		}
	}
}
