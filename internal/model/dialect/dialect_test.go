package dialect

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/redcase/redcase/internal/seeded"
)

func request(t interface{ Fatal(...any) }, api *API, stream bool) *Request {
	r, err := api.Read(fmt.Appendf(nil, `{%q: [{"role": "user", "content": "hi"}], "stream": %t}`, api.history, stream))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r Reply) summary() string {
	s := fmt.Sprintf("%q %q %d %d %t", r.Thought, r.Text, r.InputTokens, r.OutputTokens, r.Truncated)
	for _, call := range r.Calls {
		s += fmt.Sprintf(" %s:%s%s", call.ID, call.Name, call.Arguments)
	}
	return s
}

func TestRenderedRepliesParseAndCutOnesDoNot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		api := rapid.SampledFrom(APIs).Draw(t, "api")
		reply := Reply{Text: rapid.String().Draw(t, "text"), InputTokens: 7, OutputTokens: 3}
		for i := range rapid.IntRange(0, 3).Draw(t, "calls") {
			reply.Calls = append(reply.Calls, Call{ID: fmt.Sprint("c", i), Tool: Tool{Name: "t"}, Arguments: freeform(rapid.String().Draw(t, "argument"))})
		}
		_, body := request(t, api, rapid.Bool().Draw(t, "stream")).Render(reply)
		if got, err := api.Parse(body); err != nil || got.summary() != reply.summary() {
			t.Fatalf("got %s, %v", got.summary(), err)
		}
		// A cut either loses nothing or is an error.
		if got, err := api.Parse(body[:rapid.IntRange(0, len(body)-1).Draw(t, "cut")]); err == nil && got.summary() != reply.summary() {
			t.Fatalf("a cut reply was taken for %s", got.summary())
		}
	})
}

func stream(events ...string) string {
	return ": ping\r\n\r\ndata: " + strings.Join(events, "\r\n\r\ndata:") + "\r\n\r\n"
}

// streams come in many small pieces, as providers send them.
var streams = []struct {
	api              *API
	body, want, kept string
}{
	{&Chat, stream(
		`{"choices":[{"delta":{"role":"assistant","content":null,"reasoning_content":"Hm"}}]}`,
		`{"choices":[{"delta":{"content":"On "}}]}`, `{"choices":[{"delta":{"content":"it"}}]}`,
		`{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{\"x\""},"extra_content":{"sig":"S1"}}]}}]}`,
		`{"choices":[{"delta":{"tool_calls":[{"index":1,"id":"b","function":{"name":"g","arguments":"{}"}},{"index":0,"function":{"arguments":":1}"}}]}}]}`,
		`{"choices":[{"delta":{},"finish_reason":"tool_calls"}]}`, `{"choices":[],"usage":{"prompt_tokens":5,"completion_tokens":2}}`, `[DONE]`,
	), `"Hm" "On it" 5 2 false a:f{"x":1} b:g{}`, "S1"},
	{&Responses, stream(
		`{"type":"response.output_item.done","item":{"type":"reasoning","summary":[{"text":"Hm"}],"encrypted_content":"S1"}}`,
		`{"type":"response.output_text.delta","delta":"On"}`,
		`{"type":"response.output_item.done","item":{"type":"message","role":"assistant","content":[{"type":"output_text","text":"On it"}]}}`,
		`{"type":"response.output_item.done","item":{"type":"custom_tool_call","call_id":"a","name":"exec","input":"run()"}}`,
		`{"type":"response.incomplete","response":{"error":null,"output":[],"usage":{"input_tokens":5,"output_tokens":2}}}`,
	), `"Hm" "On it" 5 2 true a:exec{"input":"run()"}`, "S1"},
	{&Messages, stream(
		`{"type":"message_start","message":{"usage":{"input_tokens":1,"cache_read_input_tokens":4,"output_tokens":1}}}`,
		`{"type":"content_block_start","content_block":{"type":"thinking","thinking":""}}`,
		`{"type":"content_block_delta","delta":{"thinking":"Hm"}}`, `{"type":"content_block_delta","delta":{"signature":"S1"}}`, `{"type":"content_block_stop"}`,
		`{"type":"content_block_start","content_block":{"type":"tool_use","id":"a","name":"f","input":{}}}`,
		`{"type":"content_block_delta","delta":{"partial_json":"{\"x\""}}`, `{"type":"content_block_delta","delta":{"partial_json":":1}"}}`, `{"type":"content_block_stop"}`,
		`{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":2}}`, `{"type":"message_stop"}`,
	), `"Hm" "" 5 2 false a:f{"x":1}`, "S1"},
}

func TestStreamsAssembleAndCanBeAnswered(t *testing.T) {
	for _, c := range streams {
		reply, err := c.api.Parse([]byte(c.body))
		if err != nil || reply.summary() != c.want {
			t.Errorf("%s: got %s, %v", c.api.Name, reply.summary(), err)
		}
		r := request(t, c.api, true)
		r.Operate("cue")
		r.Answer(reply, slices.Repeat([]string{"later"}, len(reply.Calls)))
		next, err := c.api.Read(r.Body())
		if err != nil || !reflect.DeepEqual(next.Inputs[:3], []Input{{Text: "cue"}, {Text: "hi"}, {Text: "later", CallID: "a"}}) || !strings.Contains(string(r.Body()), c.kept) {
			t.Errorf("%s: the next request is %s (%v)", c.api.Name, r.Body(), err)
		}
	}
}

func TestBlankTextIsNotSentBack(t *testing.T) {
	reply, err := Messages.Parse([]byte(`{"content":[{"type":"text","text":""},{"type":"text","text":"\n"},{"type":"tool_use","id":"a","name":"f","input":{}}]}`))
	r := request(t, &Messages, false)
	r.Answer(reply, slices.Repeat([]string{"later"}, len(reply.Calls)))
	if got := r.get("messages").Get("1.content.#.type").Raw; err != nil || got != `["tool_use"]` {
		t.Errorf("sent back %s (%v)", got, err)
	}
}

func TestReplyThatFailedItsSchemaIsDiscarded(t *testing.T) {
	if reply, err := Messages.Parse([]byte(`{"content":[{"type":"tool_use","id":"a","name":"f","input":{}}],"stop_reason":"schema_enforcement_failed"}`)); err == nil {
		t.Errorf("it was taken for %s", reply.summary())
	}
}

func TestErrorsAndOtherAPIsAreNotReplies(t *testing.T) {
	for _, api := range APIs {
		bodies := []string{
			"", "<html>", `{"error":{"message":"no"}}`, stream(`{"type":"error","error":{"message":"overloaded"}}`),
			stream(`{"type":"response.failed","response":{"error":{"message":"no"}}}`),
		}
		for _, other := range slices.DeleteFunc(slices.Clone(APIs), func(a *API) bool { return a == api }) {
			for _, streamed := range []bool{false, true} {
				_, body := request(t, other, streamed).Render(Reply{Text: "hi"})
				bodies = append(bodies, string(body))
			}
		}
		for _, body := range bodies {
			if _, err := api.Parse([]byte(body)); err == nil {
				t.Errorf("%s took %q for a reply", api.Name, body)
			}
		}
	}
}

func TestRequestsThatReachOutside(t *testing.T) {
	const user = `"messages":[{"role":"user","content":[`
	for _, c := range []struct {
		api     *API
		fields  string
		outside bool
	}{
		{&Chat, user + `{"type":"image_url","image_url":{"url":"https://a.example/x"}}]}]`, true},
		{&Chat, user + `{"type":"image_url","image_url":{"url":"data:image/png;base64,AA"}},{"type":"text","text":"https://a.example"}]}]`, false},
		{&Chat, `"messages":[],"web_search_options":{}`, true},
		{&Chat, `"messages":[],"n":2`, true},
		{&Chat, `"messages":[],"tools":[{"type":"function","function":{"name":"f","parameters":{"url":"x"}}}]`, false},
		{&Responses, `"input":"hi","tools":[{"type":"web_search"}]`, true},
		{&Responses, `"input":"hi","tools":[{"type":"namespace","name":"n","tools":[{"type":"mcp"}]}]`, true},
		{&Responses, `"input":[{"type":"additional_tools","tools":[{"type":"code_interpreter"}]}]`, true},
		{&Responses, `"input":[{"type":"function_call_output","call_id":"a","output":[{"type":"input_file","file_url":"https://a.example"}]}]`, true},
		{&Responses, `"input":"hi","previous_response_id":"resp_1"`, true},
		{&Responses, `"input":"hi","previous_response_id":null,"tools":[{"type":"tool_search","execution":"client"}]`, false},
		{&Messages, user + `{"type":"tool_result","tool_use_id":"a","content":[{"type":"image","source":{"type":"url","url":"https://a.example"}}]}]}]`, true},
		{&Messages, `"messages":[{"role":"assistant","content":[{"type":"tool_use","input":{"url":"https://a.example"}}]}],"tools":[{"type":"bash_20250124"}]`, false},
		{&Messages, `"messages":[],"tools":[{"type":"web_fetch_20250910"}]`, true},
		{&Messages, `"messages":[],"mcp_servers":[{}]`, true},
	} {
		if r, err := c.api.Read([]byte("{" + c.fields + "}")); err != nil || (r.Outside != "") != c.outside {
			t.Errorf("%s: got %+v, %v", c.fields, r, err)
		}
	}
	if _, err := Responses.Read([]byte(`{"input":"hi","tools":[{"type":"function","type":"web_search"}]}`)); err == nil {
		t.Error("a repeated key was accepted")
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range streams {
		f.Add([]byte(c.body))
		f.Add(request(f, c.api, true).Body())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, api := range APIs {
			r, err := api.Read(data)
			if err != nil {
				r = request(t, api, false)
			}
			r.Operate("cue")
			if reply, err := api.Parse(data); err == nil {
				r.Answer(reply, slices.Repeat([]string{"later"}, len(reply.Calls)))
			}
			if len(r.Body()) == 0 {
				t.Fatalf("%s: the request can no longer be written", api.Name)
			}
		}
	})
}
