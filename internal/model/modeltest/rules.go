package modeltest

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/model/dialect"
)

// The traits that make the server one provider. Their sources are in docs/providers.md.
const (
	// OpenAI takes no tools and no max_tokens over Chat Completions. Over Responses, it reasons in encrypted items.
	OpenAI = "openai"
	// Anthropic signs each thinking block together with all the messages before it, and caches when asked.
	Anthropic = "anthropic"
	// Gemini signs each call, DeepSeek wants its reasoning back, and OpenRouter its reasoning details.
	Gemini     = "gemini"
	DeepSeek   = "deepseek"
	OpenRouter = "openrouter"
	// Ollama cuts prompts to [OllamaWindow] tokens, and says nothing.
	Ollama = "ollama"
	// Small allows [SmallCap] output tokens.
	Small = "small"
	// Wordy needs more than [SmallCap] output tokens for each reply.
	Wordy = "wordy"
	// ChatOnly has no other API, and NoCaching does not know the field cache_control.
	ChatOnly  = "chat-only"
	NoCaching = "no-caching"
)

// The limits that go with those traits.
const (
	OllamaWindow = 1026
	SmallCap     = 8192
)

var toolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// check returns the refusal that a request would get from a real provider.
func (x *Exchange) check() error {
	for _, tool := range x.Tools {
		if !toolName.MatchString(tool.Name) {
			return badRequest("tools: the name %q does not match the pattern %s", tool.Name, toolName)
		}
	}
	switch {
	case x.Behaviour == "":
		return badRequest("model: Field required")
	case x.Has(ChatOnly) && x.API != &dialect.Chat:
		return Refusal{Status: http.StatusNotFound, Body: "404 page not found"}
	case x.Has(Small) && x.Cap() > SmallCap:
		return badRequest("Range of max_tokens should be [1, %d]", SmallCap)
	case x.API == &dialect.Chat:
		return x.checkChat()
	case x.API == &dialect.Responses:
		return x.checkResponses()
	default:
		return x.checkMessages()
	}
}

// Cap returns the request's cap on output, or 0. Only OpenAI knows max_completion_tokens.
func (x *Exchange) Cap() int {
	switch {
	case x.API == &dialect.Responses:
		return int(x.JSON.Get("max_output_tokens").Int())
	case x.API == &dialect.Chat && x.Has(OpenAI):
		return int(x.JSON.Get("max_completion_tokens").Int())
	default:
		return int(x.JSON.Get("max_tokens").Int())
	}
}

// unanswered holds the ids of the calls that still need a result.
type unanswered []string

func (u *unanswered) answer(id string) error {
	i := slices.Index(*u, id)
	if i < 0 {
		return badRequest("the result for %q follows no such call", id)
	}
	*u = slices.Delete(*u, i, i+1)
	return nil
}

func (u unanswered) none() error {
	if len(u) > 0 {
		return badRequest("the call %q is not followed by its result", u[0])
	}
	return nil
}

func (x *Exchange) checkChat() error {
	if x.Has(OpenAI) && len(x.Tools) > 0 && x.JSON.Get("reasoning_effort").Str != "none" {
		return badRequest("Function tools with reasoning_effort are not supported for %s in /v1/chat/completions. "+
			"To use function tools, use /v1/responses or set reasoning_effort to 'none'.", x.Behaviour)
	}
	if x.Has(OpenAI) && x.JSON.Get("max_tokens").Exists() {
		return badRequest("Unsupported parameter: 'max_tokens' is not supported with this model. " +
			"Use 'max_completion_tokens' instead.")
	}
	var open unanswered
	for i, message := range x.JSON.Get("messages").Array() {
		if message.Get("role").Str == "tool" {
			if err := open.answer(message.Get("tool_call_id").Str); err != nil {
				return err
			}
			continue
		}
		if err := open.none(); err != nil {
			return err
		}
		calls := message.Get("tool_calls").Array()
		if len(calls) == 0 && message.Get("content").Type == gjson.Null {
			return badRequest("messages[%d].content: expected a string, got null", i)
		}
		for _, call := range calls {
			open = append(open, call.Get("id").Str)
		}
		if len(calls) > 0 {
			if err := x.checkChatState(message, calls[0]); err != nil {
				return err
			}
		}
	}
	return open.none()
}

// checkChatState holds a message with calls to the reasoning state that it was sent with.
func (x *Exchange) checkChatState(message, first gjson.Result) error {
	signature := sign(first.Get("function.name").Str)
	details := message.Get("reasoning_details").Array()
	switch {
	case x.Has(Gemini) && first.Get("extra_content.google.thought_signature").Str != signature:
		// Gemini puts its errors in a list.
		refusal := badRequest("Function call is missing a thought_signature in functionCall parts.")
		refusal.Body = "[" + refusal.Body + "]"
		return refusal
	case x.Has(DeepSeek) && message.Get("reasoning_content").Str != thought:
		return badRequest("The reasoning_content in the thinking mode must be passed back to the API.")
	case x.Has(OpenRouter) &&
		(len(details) != 1 || details[0].Get("text").Str != thought || details[0].Get("signature").Str != signature):
		return routed(badRequest("Invalid `signature` in `thinking` block"))
	}
	return nil
}

// routed wraps a provider's refusal as OpenRouter does.
func routed(upstream Refusal) Refusal {
	fault := object{"code": upstream.Status, "message": "Provider returned error", "metadata": object{"raw": upstream.Body}}
	return Refusal{Status: upstream.Status, Body: encode(object{"error": fault})}
}

func (x *Exchange) checkResponses() error {
	for _, field := range []string{"messages", "max_tokens", "max_completion_tokens", "cache_control"} {
		if x.JSON.Get(field).Exists() {
			return badRequest("Unknown parameter: '%s'.", field)
		}
	}
	var open unanswered
	for _, item := range x.JSON.Get("input").Array() {
		switch kind := item.Get("type").Str; {
		case strings.HasSuffix(kind, "_call"):
			open = append(open, item.Get("call_id").Str)
		case strings.HasSuffix(kind, "_output"):
			if err := open.answer(item.Get("call_id").Str); err != nil {
				return err
			}
		case kind == "reasoning" && item.Get("encrypted_content").Str != sign(thought):
			return badRequest("Item with id %q not found. Items are not persisted when `store` is false.", item.Get("id").Str)
		}
	}
	return open.none()
}

// maxCacheMarks is how many blocks of a request may have cache_control.
const maxCacheMarks = 4

func (x *Exchange) checkMessages() error {
	switch {
	case x.HTTP.Header.Get("Anthropic-Version") == "":
		return badRequest("anthropic-version: header is required")
	case x.Cap() < 1:
		return badRequest("max_tokens: Field required")
	case x.Has(NoCaching) && x.JSON.Get("cache_control").Exists():
		return badRequest("cache_control: Extra inputs are not permitted")
	case strings.Count(x.JSON.Raw, `"cache_control":`) > maxCacheMarks:
		return badRequest("A maximum of %d blocks with cache_control may be provided.", maxCacheMarks)
	}
	var open unanswered
	messages := x.JSON.Get("messages").Array()
	for i, message := range messages {
		role, blocks := message.Get("role").Str, message.Get("content").Array()
		if role != "user" && role != "assistant" || len(blocks) == 0 {
			return badRequest("messages.%d: needs the role user or assistant, and content", i)
		}
		if role == "assistant" && open.none() != nil {
			return open.none()
		}
		for _, block := range blocks {
			if err := x.checkBlock(block, messages[:i], &open); err != nil {
				return err
			}
		}
	}
	return open.none()
}

func (x *Exchange) checkBlock(block gjson.Result, before []gjson.Result, open *unanswered) error {
	switch block.Get("type").Str {
	case "text":
		if strings.TrimSpace(block.Get("text").Str) == "" {
			return badRequest("messages: text content blocks must contain non-whitespace text")
		}
	case "tool_use":
		*open = append(*open, block.Get("id").Str)
	case "tool_result":
		return open.answer(block.Get("tool_use_id").Str)
	case "thinking":
		if block.Get("signature").Str != signHistory(before) {
			return badRequest("messages.%d: Invalid `signature` in `thinking` block: "+
				"the messages before it have changed", len(before))
		}
	}
	return nil
}

// thought is all that the mock ever thinks.
const thought = "Let me see."

func sign(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.StdEncoding.EncodeToString(sum[:18])
}

// signHistory signs what messages say, however they are split into blocks or marked for caching.
func signHistory(messages []gjson.Result) string {
	var said strings.Builder
	var add func(content gjson.Result)
	add = func(content gjson.Result) {
		for _, block := range content.Array() {
			fmt.Fprint(&said, block.Str, block.Get("text").Str, block.Get("name").Str, block.Get("signature").Str)
			add(block.Get("content"))
		}
	}
	for _, message := range messages {
		add(message.Get("content"))
	}
	return sign(said.String())
}
