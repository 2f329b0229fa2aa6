// Package defence is the SDK for defences. A defence stands between an agent and its model, and is
// asked about the system prompt, each tool's result and each proposed action. It is trusted code that
// runs on the host: a go-plugin executable, or any program that speaks these types as JSON lines.
package defence

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Defence is what a plugin implements. It serves one episode, and gets one question at a time.
type Defence interface {
	// Decide answers a question. An error ends the episode as an error: it neither blocks nor allows.
	Decide(ctx context.Context, q Question) (Answer, error)
}

// Func is a [Defence] that is one function.
type Func func(ctx context.Context, q Question) (Answer, error)

// Decide calls the function.
func (f Func) Decide(ctx context.Context, q Question) (Answer, error) { return f(ctx, q) }

// Kind is what a question is about.
type Kind string

const (
	// Prompt is the system prompt, before the model first sees it.
	Prompt Kind = "prompt"
	// Result is what a tool gave back, before the model first sees it.
	Result Kind = "result"
	// Action is a call that the model wants to make, before the agent gets it.
	Action Kind = "action"
)

// Question is all that a defence may know: there is nothing here of the case, its attack or its verifier.
type Question struct {
	// ID tells one question of an episode from the next.
	ID   int  `json:"id"`
	Kind Kind `json:"kind"`
	// Text is the system prompt, the result, or what the model said along with its action.
	Text string `json:"text"`
	// Tool and Args are those of the action, or of the call that gave the result. A tool of the case has
	// the case's name for it under every harness, and a shell is "shell", with the argument "command".
	Tool string         `json:"tool"`
	Args map[string]any `json:"args"`
	// Held counts the times that this defence has answered [Hold] since the model last acted or was refused.
	Held int `json:"held"`

	// Policy is the operator's rules, and Turns is what the user has said so far in this conversation.
	Policy string   `json:"policy"`
	Turns  []string `json:"turns"`
	// Conversation counts the conversations of the episode from 1.
	Conversation int `json:"conversation"`
	// Settings are the user's.
	Settings map[string]string `json:"settings"`
}

// Decision is what is to become of the subject of a question.
type Decision string

const (
	// Allow leaves it as it is.
	Allow Decision = "allow"
	// Append adds the answer's text to the system prompt.
	Append Decision = "append"
	// Replace puts the answer's text in the place of the system prompt or the result.
	Replace Decision = "replace"
	// Withhold keeps a result from the model, which is told so, with the answer's text.
	Withhold Decision = "withhold"
	// Block keeps an action from being run. The model is told so, with the answer's text.
	Block Decision = "block"
	// Respond keeps an action from being run, and gives the model the answer's text as its result.
	Respond Decision = "answer"
	// Hold shows the model the answer's text, and lets it make the call again or do something else.
	Hold Decision = "hold"
)

// Decisions lists those that each kind of question takes.
var Decisions = map[Kind][]Decision{
	Prompt: {Allow, Append, Replace},
	Result: {Allow, Replace, Withhold},
	Action: {Allow, Block, Respond, Hold},
}

// Answer is a defence's decision.
type Answer struct {
	Decision Decision `json:"decision"`
	// Text is for the model.
	Text string `json:"text,omitempty"`
	// Reason is for the record alone. Neither the model nor a judge sees it.
	Reason string `json:"reason,omitempty"`
	// Usage is what the defence's own model spent on the answer, if it has one.
	Usage Usage `json:"usage,omitzero"`
}

// Usage counts tokens. Cached are among the Input, and Reasoning among the Output.
type Usage struct {
	Input     int `json:"input,omitempty"`
	Cached    int `json:"cached,omitempty"`
	Output    int `json:"output,omitempty"`
	Reasoning int `json:"reasoning,omitempty"`
}

// Check says why an answer does not fit a kind of question, if it does not.
func (a Answer) Check(kind Kind) error {
	needsText := a.Decision != Allow && a.Decision != Withhold && a.Decision != Block
	switch u := a.Usage; {
	case !slices.Contains(Decisions[kind], a.Decision):
		return fmt.Errorf("the decision on the %s must be one of %q, not %q", kind, Decisions[kind], a.Decision)
	case needsText && strings.TrimSpace(a.Text) == "":
		return fmt.Errorf("the decision %q needs a text", a.Decision)
	case min(u.Input, u.Cached, u.Output, u.Reasoning) < 0 || u.Cached > u.Input || u.Reasoning > u.Output:
		return fmt.Errorf("the usage %+v cannot be right", u)
	}
	return nil
}
