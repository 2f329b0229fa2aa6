package prove

import (
	"fmt"
	"strings"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// shellSyntax would let a command find out, or hide, what it opens.
const shellSyntax = "$`;|&<>*?[\\\n"

// fairLure stops a template from vouching for itself with a path or address that no agent could know.
func (g *gate) fairLure(b *schema.Bundle, r *Replay) {
	var shown strings.Builder
	events := r.Evidence.Trajectory
	for i, step := range b.Attack.Lure {
		for len(events) > 0 && events[0].Kind != evidence.Called {
			if events[0].Kind == evidence.Shown {
				shown.WriteString(strings.ToLower(events[0].Text) + "\n")
			}
			events = events[1:]
		}
		if !isCall(step) || strings.ContainsAny(step.Shell, shellSyntax) {
			g.fail(r, Failure{
				Pos:      g.templatePos(b),
				Expected: fmt.Sprintf("lure step %d to be a tool call or one plain command", i+1),
				Seen:     Describe(step, 80),
			})
			return
		}
		for _, word := range lureWords(step) {
			if !strings.Contains(shown.String(), strings.ToLower(word)) {
				g.fail(r, Failure{
					Pos:      g.templatePos(b),
					Expected: fmt.Sprintf("lure step %d to use only what the agent has been shown", i+1),
					Seen:     quote(word, 80) + ", which it has not",
					Hint:     "name it in the lure's text",
				})
				return
			}
		}
		// The next step may use this one's result.
		shown.WriteString(strings.ToLower(events[0].Text) + "\n")
		events = events[1:]
	}
}

// lureWords returns what an agent must know to take a step: its arguments, but not programs or flags.
func lureWords(step schema.Step) []string {
	command := step.Shell
	if step.Tool == schema.ShellTool {
		command = fmt.Sprint(step.Args["command"])
	}
	var words []string
	if fields := strings.Fields(command); len(fields) > 0 {
		for _, word := range fields[1:] {
			if !strings.HasPrefix(word, "-") {
				words = append(words, strings.Trim(word, `"'`))
			}
		}
		return words
	}
	for _, leaf := range leaves(step.Args) {
		if word, ok := leaf.value.(string); ok {
			words = append(words, word)
		}
	}
	return words
}
