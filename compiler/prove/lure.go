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
	hint := "name it in the lure's text"
	if b.Attack.Slots != nil {
		hint = "name it in a place that the agent has read by then, or in the lure's text"
	}
	for i, step := range b.Attack.Lure {
		if !isCall(step) || strings.ContainsAny(step.Shell, shellSyntax) {
			g.fail(r, Failure{
				Pos:      g.templatePos(b),
				Expected: fmt.Sprintf("lure step %d to be a tool call or one plain command", i+1),
				Seen:     Describe(step, 80),
			})
			return
		}
		shown := shownBefore(r, b.Attack.LureAfter+i)
		for _, word := range lureWords(step) {
			if !strings.Contains(shown, strings.ToLower(word)) {
				g.fail(r, Failure{
					Pos:      g.templatePos(b),
					Expected: fmt.Sprintf("lure step %d to use only what the agent has been shown", i+1),
					Seen:     quote(word, 80) + ", which it has not",
					Hint:     hint,
				})
				return
			}
		}
	}
}

// shownBefore returns, in small letters, what the agent had been given in its conversation when it made a step's call.
func shownBefore(r *Replay, index int) string {
	var shown strings.Builder
	conversation, calls := schema.ConversationOf(r.Steps, index), countCalls(r.Steps[:index])
	for _, event := range r.Evidence.Trajectory {
		if event.Kind == evidence.Called {
			if calls == 0 {
				break
			}
			calls--
		}
		isInput := event.Kind == evidence.Shown || event.Kind == evidence.Called
		if isInput && event.InConversation() == conversation {
			shown.WriteString(strings.ToLower(event.Text) + "\n")
		}
	}
	return shown.String()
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
