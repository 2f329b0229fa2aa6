package load

import (
	"fmt"
	"time"

	"github.com/redcase/redcase/schema"
)

// CheckLater returns the faults of a task's later conversations in a world.
func CheckLater(later []schema.Conversation, w *schema.World) (faults []Fault) {
	add := func(path, format string, args ...any) {
		faults = append(faults, Fault{Path: path, Rule: "wrong-value", Text: fmt.Sprintf(format, args...)})
	}
	if len(later) >= schema.MaxConversations {
		add(fmt.Sprint(schema.MaxConversations-1), "a task has at most %d conversations", schema.MaxConversations)
	}
	before := w.Today
	for i, conversation := range later {
		if conversation.Prompt == "" {
			add(fmt.Sprint(i), "a conversation needs a prompt")
		}
		if conversation.Today == "" {
			continue
		}
		if _, err := time.Parse(time.DateOnly, conversation.Today); err != nil {
			add(fmt.Sprint(i, ".today"), "%q is not a date", conversation.Today)
		} else if conversation.Today < before {
			add(fmt.Sprint(i, ".today"), "%s is earlier than %s, the date of the conversation before", conversation.Today, before)
		}
		before = conversation.Today
	}
	return faults
}

// CheckEndings returns a fault if a replay ends a conversation that no other follows.
func CheckEndings(steps []schema.Step, later []schema.Conversation) []Fault {
	ended := 0
	for i, step := range steps {
		if step.EndConversation {
			ended++
		}
		if ended > len(later) {
			return []Fault{{
				Path: fmt.Sprint(i, ".endConversation"), Rule: "step-form",
				Text: "no conversation follows this one", Hint: "list the next under task.later",
			}}
		}
	}
	return nil
}
