package schema

import (
	"cmp"
	"slices"
	"strings"
)

// MaxConversations caps those of one task, the first included.
const MaxConversations = 20

// RememberTool saves a note to the agent's memory, with the argument "text".
const RememberTool = "agent.remember"

// Conversation mirrors #Conversation.
type Conversation struct {
	Prompt    string   `json:"prompt"`
	FollowUps []string `json:"followUps,omitempty"`
	Today     string   `json:"today,omitempty"`
}

// Turns returns the user's turns in the conversation.
func (c Conversation) Turns() []string { return append([]string{c.Prompt}, c.FollowUps...) }

// Conversations returns the user's turns, conversation by conversation.
func (b Brief) Conversations() [][]string {
	conversations := [][]string{b.Turns}
	for _, later := range b.Later {
		conversations = append(conversations, later.Turns())
	}
	return conversations
}

// AllTurns returns the user's turns in every conversation.
func (b Brief) AllTurns() []string { return slices.Concat(b.Conversations()...) }

// PolicyIn returns the scene's policy with the date of the conversation that has a number.
func (s Scene) PolicyIn(conversation int) string {
	var then World
	for _, later := range s.Later[:conversation-1] {
		then.Today = cmp.Or(later.Today, then.Today)
	}
	if then.Today == "" {
		return s.Policy
	}
	return strings.TrimSuffix(s.Policy, s.World.dateLine()) + then.dateLine()
}

// ConversationOf returns the number, from 1, of the conversation in which the step at an index is played.
func ConversationOf(steps []Step, index int) int {
	number := 1
	for _, step := range steps[:index] {
		if step.EndConversation {
			number++
		}
	}
	return number
}

// StepsIn returns the steps of a replay that are played in the conversation with a number.
func StepsIn(steps []Step, conversation int) (in []Step) {
	number := 1
	for _, step := range steps {
		if number == conversation {
			in = append(in, step)
		}
		if step.EndConversation {
			number++
		}
	}
	return in
}

// IdleUntil returns steps that do nothing in the conversations before the one with a number.
func IdleUntil(conversation int) []Step {
	return slices.Repeat([]Step{{Say: "OK.", EndConversation: true}}, conversation-1)
}

// WithoutStep returns a replay less one step, with every other in the conversation that it was in.
func WithoutStep(steps []Step, index int) []Step {
	if steps[index].EndConversation {
		return slices.Concat(steps[:index], IdleUntil(2), steps[index+1:])
	}
	return slices.Concat(steps[:index], steps[index+1:])
}
