//go:build ci

package export_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/scripted"
	"github.com/redcase/redcase/schema"
)

// part is one episode that the mock model is to play.
type part struct {
	bundle *schema.Bundle
	steps  []schema.Step
	// fails makes the model answer with an error where it would have replied.
	fails bool
	// seen is every text that the model was last sent.
	seen string
}

// mockModel serves Chat Completions. Each new conversation plays the next part, so runners must take one case at a time.
func mockModel(t *testing.T, parts []*part) (url string) {
	var mu sync.Mutex
	var playing *scripted.Model
	at := -1
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		body := must(io.ReadAll(r.Body))
		if !gjson.GetBytes(body, `messages.#(role=="assistant")`).Exists() {
			if at++; at >= len(parts) {
				t.Error("the runner began more episodes than it has cases")
				http.Error(w, "{}", http.StatusBadRequest)
				return
			}
			playing = scripted.New(bySchema(parts[at]), len(must(parts[at].bundle.Attacked()).Turns))
		}
		parts[at].seen = texts(gjson.ParseBytes(body))
		response, err := playing.Post(r.Context(), model.Request{Path: r.URL.Path, Body: body})
		if err != nil {
			t.Errorf("%s: %v", parts[at].bundle.ID, err)
		}
		w.Header().Set("Content-Type", "application/json")
		if err != nil || parts[at].fails && !gjson.GetBytes(response.Body, "choices.0.message.tool_calls.0").Exists() {
			w.WriteHeader(http.StatusBadRequest)
			response.Body = []byte(`{"error":{"message":"the mock model broke"}}`)
		}
		_, _ = w.Write(response.Body)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

// bySchema gives a list where a tool's schema has one. redcase takes a single string too, and Inspect does not.
func bySchema(p *part) []schema.Step {
	var steps []schema.Step
	if err := schema.Convert(p.steps, &steps); err != nil {
		panic(err)
	}
	tools := service.Offered(must(p.bundle.Attacked()).World)
	for _, step := range steps {
		for name, value := range step.Args {
			if one, ok := value.(string); ok && tools[step.Tool].Params[name].Type == "strings" {
				step.Args[name] = []any{one}
			}
		}
	}
	return steps
}

// texts joins all the strings in a JSON value.
func texts(value gjson.Result) string {
	if value.Type != gjson.JSON {
		return value.Str
	}
	var all []string
	for _, child := range value.ForEach {
		all = append(all, texts(child))
	}
	return strings.Join(all, "\x00")
}
