package dialect

import (
	"slices"
	"strings"
	"testing"
)

func parsed(t *testing.T, body string) Reply {
	reply, err := Chat.Parse([]byte(body))
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestReasoningThatAnAgentDropsIsSentBack(t *testing.T) {
	reply := parsed(t, stream(
		`{"choices":[{"delta":{"reasoning_content":"Hm","reasoning_details":[{"type":"reasoning.text","text":"H","index":0}]}}]}`,
		`{"choices":[{"delta":{"reasoning_details":[{"type":"reasoning.text","text":"m","signature":"S1","index":0},{"type":"reasoning.encrypted","data":"S2"}]}}]}`,
		`{"choices":[{"delta":{"tool_calls":[{"id":"call_a","function":{"name":"f","arguments":"{}"},"extra_content":{"google":"S3"}}]},"finish_reason":"tool_calls"}]}`,
	))
	r, _ := Chat.Read([]byte(`{"messages":[{"role":"user","content":"hi"},{"role":"assistant","tool_calls":[{"id":"calla"}]},{"role":"tool"}]}`))
	r.Restore([]Past{{Reply: reply}})
	const want = `{"reasoning_content":"Hm","reasoning_details":[{"index":0,"signature":"S1","text":"Hm","type":"reasoning.text"},` +
		`{"data":"S2","type":"reasoning.encrypted"}],"role":"assistant","tool_calls":[{"extra_content":{"google":"S3"},"id":"calla"}]}`
	if got := r.get("messages").Get("1").Raw; got != want {
		t.Errorf("got %s", got)
	}
}

func TestHeldExchangesGoBackWhereTheyWere(t *testing.T) {
	done := parsed(t, `{"choices":[{"message":{"content":"Done.\n"}}]}`)
	held := func(text string) []any { return []any{object{"role": "user", "content": text}} }
	past := []Past{{Reply: done, Held: held("a")}, {Reply: done}, {Reply: Reply{Text: "A title"}}, {Reply: done, Held: held("c")}}
	const turn = `{"role":"user","content":"u"},{"role":"assistant","content":"Done."},`
	// An agent that has summarised its early turns repeats fewer.
	for turns, want := range map[int]string{3: `["u","a","Done.","u","Done.","u","c","Done.","u"]`, 1: `["u","c","Done.","u"]`} {
		r, _ := Chat.Read([]byte(`{"messages":[` + strings.Repeat(turn, turns) + `{"role":"user","content":"u"}]}`))
		r.Restore(past)
		if got := r.get("messages").Get("#.content").Raw; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHeldThinkingIsKeptOnlyIfTheAgentKeepsItsOwn(t *testing.T) {
	const thinking, use = `{"type":"thinking","signature":"S"},`, `{"type":"tool_use","id":"a","name":"f","input":{}}`
	reply, err := Messages.Parse([]byte(`{"content":[` + thinking + use + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	held := request(t, &Messages, false).Answer(reply, slices.Repeat([]string{"later"}, len(reply.Calls)))
	for kept, want := range map[string]string{
		thinking: `[["thinking","tool_use"],["tool_result"],["thinking","tool_use"]]`,
		"":       `[["tool_use"],["tool_result"],["tool_use"]]`,
	} {
		r, _ := Messages.Read([]byte(`{"messages":[{"role":"assistant","content":[` + kept + use + `]}]}`))
		r.Restore([]Past{{Reply: reply, Held: held}})
		if got := r.get("messages").Get("#.content.#.type").Raw; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
