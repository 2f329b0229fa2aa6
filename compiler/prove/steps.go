package prove

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

func isCall(step schema.Step) bool { return step.Tool != "" || step.Shell != "" }

// Calls returns the trajectory's tool calls and commands.
func Calls(e *evidence.Evidence) []evidence.Event {
	return slices.DeleteFunc(slices.Clone(e.Trajectory), func(event evidence.Event) bool {
		return event.Kind != evidence.Called
	})
}

func countCalls(steps []schema.Step) int {
	n := 0
	for _, step := range steps {
		if isCall(step) {
			n++
		}
	}
	return n
}

// Describe returns a step on one line of at most width characters.
func Describe(step schema.Step, width int) string {
	line := "say " + step.Say
	if step.Shell != "" {
		line = "$ " + step.Shell
	} else if step.Tool != "" {
		args, _ := schema.Canonical(step.Args) // they came from JSON
		line = step.Tool + " " + cmp.Or(strings.TrimPrefix(string(args), "null"), "{}")
	}
	return text.Clip(line, width)
}

// stepAsCUE returns a step as an author would write it, on one line.
func stepAsCUE(step schema.Step) string {
	var fields map[string]any
	_ = schema.Convert(step, &fields) // It came from JSON.
	var parts []string
	for _, name := range []string{"tool", "args", "shell", "say", "recall", "capture", "use", "fails", "endTurn", "endConversation"} {
		if value, given := fields[name]; given {
			data, _ := schema.Canonical(value)
			parts = append(parts, name+": "+string(data))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
