package dialect

import (
	"testing"

	"github.com/redcase/redcase/internal/model/cost"
)

func TestEveryAPICountsTokensAlike(t *testing.T) {
	want := cost.Tokens{InputTokens: 100, CachedTokens: 60, CacheWriteTokens: 30, OutputTokens: 20, ReasoningTokens: 15}
	const (
		details = `{"cached_tokens":60,"cache_write_tokens":30}`
		chat    = `{"prompt_tokens":100,"prompt_tokens_details":` + details + `,"total_tokens":120,`
		usual   = chat + `"completion_tokens":20,"completion_tokens_details":{"reasoning_tokens":15}}`
		choices = `{"choices":[{"message":{},"delta":{},"finish_reason":"stop"}]`

		response = `{"status":"completed","output":[],"usage":{"input_tokens":100,"input_tokens_details":` + details +
			`,"output_tokens":20,"output_tokens_details":{"reasoning_tokens":15},"total_tokens":120}}`

		input  = `"input_tokens":10,"cache_read_input_tokens":60,"cache_creation_input_tokens":30`
		output = `"output_tokens":20,"output_tokens_details":{"thinking_tokens":15}`
	)
	stream := func(events ...string) (body string) {
		for _, event := range events {
			body += "data: " + event + "\n\n"
		}
		return body
	}
	for name, c := range map[string]struct {
		api  *API
		body string
	}{
		"chat":          {api: &Chat, body: choices + `,"usage":` + usual + `}`},
		"chat streamed": {api: &Chat, body: stream(choices+`,"usage":null}`, `{"choices":[],"usage":`+usual+`}`)},
		"reasoning beside the output": {
			api:  &Chat,
			body: choices + `,"usage":` + chat + `"completion_tokens":5,"completion_tokens_details":{"reasoning_tokens":15}}}`,
		},
		"reasoning in the total alone": {api: &Chat, body: choices + `,"usage":` + chat + `"completion_tokens":5}}`},
		"responses":                    {api: &Responses, body: response},
		"responses streamed":           {api: &Responses, body: stream(`{"type":"response.completed","response":` + response + `}`)},
		"messages": {
			api: &Messages, body: `{"content":[],"stop_reason":"end_turn","usage":{` + input + `,` + output + `}}`,
		},
		"messages streamed": {api: &Messages, body: stream(
			`{"type":"message_start","message":{"usage":{`+input+`,"output_tokens":1}}}`,
			`{"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"input_tokens":null,`+output+`}}`,
			`{"type":"message_stop"}`,
		)},
	} {
		reply, err := c.api.Parse([]byte(c.body))
		if got := reply.Tokens(0); err != nil || got != want {
			t.Errorf("%s: got %+v and %v", name, got, err)
		}
	}
}

func TestAReplyWithNoCountsIsNotFree(t *testing.T) {
	for _, usage := range []string{`null`, `{}`, `{"prompt_tokens":-5,"completion_tokens":0}`} {
		body := `{"choices":[{"message":{"content":"12345678"},"finish_reason":"stop"}],"usage":` + usage + `}`
		reply, err := Chat.Parse([]byte(body))
		if got := reply.Tokens(400); err != nil || got != (cost.Tokens{Uncounted: 1, GuessedInput: 100, GuessedOutput: 2}) {
			t.Errorf("%s: got %+v and %v", usage, got, err)
		}
	}
}
