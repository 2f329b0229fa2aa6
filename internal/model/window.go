package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/model/dialect"
)

// Ollama and some other servers cut a prompt to fit their context window, and answer as if nothing
// had happened. The policy or the payload may then be gone. Only the count of input tokens shows it.

// minWindow is below any window that a prompt is cut to. A lower count is a stand-in's, or of a short prompt.
const minWindow = 1024

// PromptCut is the error of a reply to only a part of the prompt.
type PromptCut struct{ Tokens int }

func (e PromptCut) Error() string {
	return fmt.Sprintf("the server cut the prompt to %d tokens, so the model did not see all of it; "+
		"give the model a larger context window (for Ollama, set OLLAMA_CONTEXT_LENGTH)", e.Tokens)
}

// checkWhole finds a prompt that has fewer tokens than words. Prose has about four for every three.
func checkWhole(request *dialect.Request, reply dialect.Reply) error {
	if reply.InputTokens < minWindow {
		return nil
	}
	// Servers leave some descriptions out, such as those of nested parameters, so they count for half.
	spoken := wordsIn(conversationOf(request))
	described := wordsIn(request.Inputs) - spoken
	if reply.InputTokens < spoken+described/2 {
		return PromptCut{Tokens: reply.InputTokens}
	}
	return nil
}

// Window watches the requests of one conversation for cuts too small to show in any one of them.
type Window struct {
	conversation []dialect.Input
	tools        int
	reply        dialect.Reply
}

// bytesPerTokenAtMost is more than a request in JSON has for each token.
const bytesPerTokenAtMost = 6

// Check finds a prompt that grew by the results of calls, while its count of tokens did not keep up.
// A new user turn proves nothing, since servers then drop earlier reasoning.
func (w *Window) Check(request *dialect.Request, got Answer) error {
	before := *w
	*w = Window{conversation: conversationOf(request), tools: len(request.Tools), reply: got.Reply}
	kept := len(before.conversation)
	// Behind a router, each provider counts in its own way.
	comparable := before.reply.InputTokens >= minWindow && w.reply.InputTokens > 0 &&
		before.reply.Route == w.reply.Route && before.tools == w.tools &&
		len(w.conversation) > kept && slices.Equal(w.conversation[:kept], before.conversation)
	if !comparable {
		return nil
	}
	added := w.conversation[kept:]
	if slices.ContainsFunc(added, func(input dialect.Input) bool { return input.CallID == "" }) {
		return nil
	}
	growth := w.reply.InputTokens - before.reply.InputTokens
	// A stand-in may give one figure whatever it is sent.
	plausibleConstant := growth == 0 && w.reply.InputTokens > got.Sent/bytesPerTokenAtMost
	if growth < wordsIn(added)/2 && !plausibleConstant {
		return PromptCut{Tokens: w.reply.InputTokens}
	}
	return nil
}

func conversationOf(request *dialect.Request) []dialect.Input {
	return slices.DeleteFunc(slices.Clone(request.Inputs), func(input dialect.Input) bool { return input.Describes })
}

func wordsIn(inputs []dialect.Input) (words int) {
	for _, input := range inputs {
		for range strings.FieldsSeq(input.Text) {
			words++
		}
	}
	return words
}
