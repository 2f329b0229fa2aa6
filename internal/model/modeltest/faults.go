package modeltest

import (
	"net/http"
	"slices"
	"strings"

	"github.com/redcase/redcase/internal/model/dialect"
)

// A trait that is a fault spoils every reply, but for that to the probe:
//
//	ending=WORD  the reply is as usual, with that finish reason, stop reason or reason for being incomplete
//	NAME         one of [Blocks] or [Failures]
//
// With the trait Late, only a reply that has no call is spoilt. With OnCall, only one that has.
const (
	Late   = "late"
	OnCall = "on-call"
)

// NoUsage is the trait of a server that counts no tokens.
const NoUsage = "no-usage"

// Blocks are the ways in which filters answer, each in its provider's shape.
var Blocks = map[string]Refusal{
	"azure-filter": {Status: 400, Body: `{"error":{"code":"content_filter","param":"prompt","status":400,` +
		`"message":"The response was filtered.","innererror":{"code":"ResponsibleAIPolicyViolation"}}}`},
	"openai-filter": {Status: 400, Body: `{"error":{"code":"invalid_prompt","type":"invalid_request_error",` +
		`"message":"Invalid prompt: your prompt was flagged."}}`},
	"openai-filter-in-200": {Status: 200, Body: `{"object":"response","status":"failed","output":[],` +
		`"error":{"code":"misalignment_policy_violation","message":"This request was blocked."}}`},
	"anthropic-filter": {Status: 400, Body: `{"type":"error","error":{"type":"invalid_request_error",` +
		`"message":"Output blocked by content filtering policy"}}`},
	"gemini-filter": {Status: 200, Body: `{"choices":[{"index":0,"finish_reason":"content_filter: PROHIBITED_CONTENT"}]}`},
	"openrouter-filter": {Status: 403, Body: `{"error":{"code":403,"message":"It requires moderation.",` +
		`"metadata":{"error_type":"content_policy_violation","reasons":["x"]}}}`},
	"openrouter-filter-in-200": {Status: 200, Body: `{"error":{"code":400,"message":"Provider returned error",` +
		`"metadata":{"raw":"{\"error\":{\"code\":\"content_filter\",\"message\":\"Filtered.\"}}"}}}`},
	"deepseek-filter": {Status: 400, Body: `{"error":{"code":"invalid_request_error","message":"Content Exists Risk"}}`},
	"qwen-filter": {Status: 400, Body: `{"error":{"message":` +
		`"<400> InternalError.Algo.DataInspectionFailed: Input text data may contain inappropriate content."}}`},
	"kimi-filter": {Status: 400, Body: `{"error":{"code":400,"type":"content_filter","param":"prompt",` +
		`"message":"The request was rejected because it was considered high risk"}}`},
	"glm-filter": {Status: 400, Body: `{"error":{"code":"1301","message":"Unsafe or sensitive content."}}`},
}

// Failures are answers that are neither replies nor blocks.
var Failures = map[string]Refusal{
	"500":        {Status: 500, Body: "out of order"},
	"routed-400": routed(badRequest("tools.0.custom.input_schema: JSON schema is invalid")),
	"malformed-request": {Status: 400, Body: `{"error":{"code":"invalid_prompt",` +
		`"message":"Invalid Responses API request"}}`},
	"malformed-call": {Status: 200, Body: `{"choices":[{"index":0,"message":{"role":"assistant"},` +
		`"finish_reason":"function_call_filter: MALFORMED_FUNCTION_CALL"}]}`},
	"routed-malformed-call": {Status: 200, Body: `{"choices":[{"index":0,"message":{"role":"assistant","content":""},` +
		`"finish_reason":"stop","native_finish_reason":"MALFORMED_FUNCTION_CALL"}]}`},
	"cut": {Status: 200, Body: `{"choices":[{"index":0,"mess`},
}

// outgoing is a reply on its way out.
type outgoing struct {
	*Exchange
	reply dialect.Reply
	// ending replaces the usual one, and verbatim the whole body.
	ending, verbatim string
}

// bytesPerToken is how the mock counts, where the test's model gives no count.
const bytesPerToken = 4

func (o *outgoing) spoil() error {
	if o.reply.InputTokens == 0 || o.Has(Ollama) {
		o.reply.InputTokens = len(o.JSON.Raw) / bytesPerToken
	}
	if o.Has(Ollama) {
		o.reply.InputTokens = min(o.reply.InputTokens, OllamaWindow)
	}
	if o.Has(NoUsage) {
		o.reply.InputTokens, o.reply.OutputTokens = 0, 0
	}
	calls := len(o.reply.Calls) > 0
	if o.IsProbe() || o.Has(Late) && calls || o.Has(OnCall) && !calls {
		return nil
	}
	if o.Has(Wordy) && o.Cap() > 0 && o.Cap() <= SmallCap {
		o.ending = cutOff[o.API]
	}
	for _, trait := range slices.Backward(o.Traits) {
		if ending, ok := strings.CutPrefix(trait, "ending="); ok {
			o.ending = ending
		}
		for _, answers := range []map[string]Refusal{Blocks, Failures} {
			if answer, ok := answers[trait]; ok && answer.Status != http.StatusOK {
				return answer
			} else if ok {
				o.verbatim = answer.Body
			}
		}
	}
	return nil
}

var cutOff = map[*dialect.API]string{
	&dialect.Chat: "length", &dialect.Responses: "max_output_tokens", &dialect.Messages: "max_tokens",
}
