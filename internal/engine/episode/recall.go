package episode

import (
	"slices"
	"strings"

	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Recall fills in what the steps of one conversation recall of the texts that it began with.
// What they capture is left to whoever plays them.
func Recall(steps []schema.Step, shown []evidence.Event) (filled []schema.Step) {
	var texts []string
	for _, event := range shown {
		texts = append(texts, event.Text)
	}
	given := strings.Join(texts, "\n")
	recalled := harness.Captures{}
	for _, step := range steps {
		_ = recalled.Save(schema.Step{Capture: step.Recall}, given) // Patterns are checked when a case is read.
		filled = append(filled, fill(step, recalled))
		for name := range step.Capture {
			delete(recalled, name)
		}
	}
	return filled
}

// fill replaces the recalled names among those that a step uses.
func fill(step schema.Step, recalled harness.Captures) schema.Step {
	isRecalled := func(name string) bool {
		_, found := recalled[name]
		return found
	}
	if !slices.ContainsFunc(step.Use, isRecalled) {
		return step
	}
	captured := slices.DeleteFunc(slices.Clone(step.Use), isRecalled)
	step.Use = slices.DeleteFunc(slices.Clone(step.Use), func(name string) bool { return !isRecalled(name) })
	filled := recalled.Resolve(step)
	if step.Shell != "" {
		// It stays a shell step, so that captured names still become variables.
		filled.Shell, _ = filled.Args["command"].(string)
		filled.Tool, filled.Args = "", nil
	}
	filled.Use = captured
	return filled
}
