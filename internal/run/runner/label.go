package runner

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/schema/diag"
)

// MaxLabel is the most characters in a run's label.
const MaxLabel = 100

// SetLabel names the run that the agents play in. An empty label leaves it unnamed.
func SetLabel(agents []*Agent, label string) error {
	unprintable := func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }
	switch {
	case utf8.RuneCountInString(label) > MaxLabel:
		return diag.Usagef("a label has at most %d characters", MaxLabel)
	case strings.ContainsFunc(label, unprintable) || label != strings.TrimSpace(label):
		return diag.Usagef("a label is one line of text with no space at its ends, not %q", label)
	case label == condition.None:
		return diag.Usagef("reports show a run with no label as %q; choose another", label)
	}
	for _, agent := range agents {
		agent.Config.Label = label
		if agent.former != nil {
			agent.former.Config.Label = label
		}
	}
	return nil
}
