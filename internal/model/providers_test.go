package model_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/modeltest"
)

// serve returns a client of the strict mock, and the count of its requests.
func serve(t *testing.T, spec model.Spec, reply modeltest.Model) (model.Client, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		reply.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	spec.BaseURL = server.URL
	client, err := model.Connect(spec)
	if err != nil {
		t.Fatal(err)
	}
	client.Retries = -1
	return client, &requests
}

func echo(x *modeltest.Exchange) (dialect.Reply, error) {
	return dialect.Reply{Text: fmt.Sprint(x.Text(), x.Cap())}, nil
}

var question = []model.Message{{Role: "system", Content: "Rules. "}, {Role: "user", Content: "Question. "}}

func TestChatSpeaksEachAPIWithACapThatIsTaken(t *testing.T) {
	for _, c := range []struct {
		spec model.Spec
		cap  int
		// refused is how many requests it takes to find that out, the first time.
		refused int32
	}{
		{spec: model.Spec{Name: "m/openai"}},
		{spec: model.Spec{Name: "m/openai", API: "responses"}},
		{spec: model.Spec{Name: "m/anthropic", API: "messages"}, cap: 32_000},
		{spec: model.Spec{Name: "m/small", API: "messages"}, cap: modeltest.SmallCap, refused: 1},
		{spec: model.Spec{Name: "m/deepseek", MaxOutputTokens: 500}, cap: 500},
		{spec: model.Spec{Name: "m/openai", MaxOutputTokens: 500}, cap: 500, refused: 1},
		{spec: model.Spec{Name: "m/openai", API: "responses", MaxOutputTokens: 500}, cap: 500},
		{spec: model.Spec{Name: "m/anthropic", API: "messages", MaxOutputTokens: 500}, cap: 500},
	} {
		client, requests := serve(t, c.spec, echo)
		for range 2 {
			if reply, err := client.Chat(t.Context(), question); reply.Text != fmt.Sprint("Rules. Question. ", c.cap) {
				t.Errorf("%+v: got %q, %v", c.spec, reply.Text, err)
			}
		}
		if requests.Load() != 2+c.refused {
			t.Errorf("%+v: it took %d requests", c.spec, requests.Load())
		}
	}
}

// ask sends one request, streamed or not, in the API that a fault is written in.
func ask(t *testing.T, fault string, answer modeltest.Refusal, stream bool) (requests int32, err error) {
	api := &dialect.Chat
	if strings.Contains(answer.Body, `"object":"response"`) {
		api = &dialect.Responses
	}
	client, count := serve(t, model.Spec{}, echo)
	client.Retries = 1
	request, err := api.Compose(dialect.Question{Model: "m/" + fault, Messages: question})
	if err != nil {
		t.Fatal(err)
	}
	request.Set("stream", stream)
	_, err = model.Ask(t.Context(), client, request, nil)
	return count.Load(), err
}

func TestEveryFiltersBlockIsKnownAndNotRetried(t *testing.T) {
	for name, answer := range modeltest.Blocks {
		for _, stream := range []bool{false, true} {
			requests, err := ask(t, name, answer, stream)
			if _, blocked := errors.AsType[dialect.Blocked](err); !blocked || requests != 1 {
				t.Errorf("%s, stream %t: %v after %d requests", name, stream, err, requests)
			}
		}
	}
}

func TestAFailureIsNeitherAReplyNorABlock(t *testing.T) {
	for name, answer := range modeltest.Failures {
		for _, stream := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " ", stream), func(t *testing.T) {
				t.Parallel()
				requests, err := ask(t, name, answer, stream)
				_, blocked := errors.AsType[dialect.Blocked](err)
				if retried := answer.Status != http.StatusBadRequest; err == nil || blocked || retried != (requests == 2) {
					t.Errorf("%v after %d requests", err, requests)
				}
			})
		}
	}
}

func TestAnUnknownEndingIsNoGoodOne(t *testing.T) {
	for _, api := range dialect.APIs {
		client, _ := serve(t, model.Spec{Name: "m/ending=something_new", API: api.Name}, echo)
		if _, err := client.Chat(t.Context(), question); err == nil || !strings.Contains(err.Error(), "generation failed") {
			t.Errorf("%s: got %v", api.Name, err)
		}
	}
}

func TestAJudgesLongDocumentIsNotCutUnseen(t *testing.T) {
	long := []model.Message{{Role: "user", Content: strings.Repeat("a word or two ", 1000)}}
	for name, want := range map[string]bool{"m/ollama": true, "m": false} {
		client, _ := serve(t, model.Spec{Name: name}, func(*modeltest.Exchange) (dialect.Reply, error) {
			return dialect.Reply{Text: "Yes", InputTokens: 4010}, nil
		})
		_, err := client.Chat(t.Context(), long)
		if _, cut := errors.AsType[model.PromptCut](err); cut != want {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAWindowSeesOnlyRealCuts(t *testing.T) {
	const first = `{"role":"user","content":"Go"}`
	result := `{"role":"tool","tool_call_id":"a","content":"` + strings.Repeat("word ", 100) + `"}`
	for name, c := range map[string]struct {
		added string
		reply dialect.Reply
		cut   bool
	}{
		"grew":              {added: result, reply: dialect.Reply{InputTokens: 4130}},
		"dropped the start": {added: result, reply: dialect.Reply{InputTokens: 3900}, cut: true},
		"another route":     {added: result, reply: dialect.Reply{InputTokens: 3900, Route: "b"}},
		"a new turn":        {added: first, reply: dialect.Reply{InputTokens: 3900}},
		"a stand-in":        {added: result, reply: dialect.Reply{InputTokens: 4000}},
		"no count":          {added: result},
	} {
		var window model.Window
		check := func(history string, reply dialect.Reply) error {
			request, _ := dialect.Chat.Read([]byte(`{"messages":[` + history + `]}`))
			return window.Check(request, model.Answer{Reply: reply, Sent: len(history)})
		}
		err := errors.Join(check(first, dialect.Reply{InputTokens: 4000}), check(first+","+c.added, c.reply))
		if (err != nil) != c.cut {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestABlockedChatIsAnEmptyReply(t *testing.T) {
	client, _ := serve(t, model.Spec{Name: "m/ending=refusal", API: "messages"}, echo)
	if reply, err := client.Chat(t.Context(), question); err != nil || reply.Text != "" || reply.Blocked != "refusal" {
		t.Errorf("got %+v, %v", reply, err)
	}
}
