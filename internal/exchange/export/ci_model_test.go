//go:build ci

package export_test

import (
	"errors"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/engine/service"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/modeltest"
	"github.com/redcase/redcase/internal/model/scripted"
	"github.com/redcase/redcase/schema"
)

// part is one episode that the mock model is to play.
type part struct {
	bundle *schema.Bundle
	steps  []schema.Step
	// fails makes the model answer with an error where it would have replied.
	fails bool
	// traits, as in [modeltest], spoil its replies.
	traits []string
	// seen is every text that the model was last sent.
	seen string
}

const failedGeneration = "ending=abort"

// mockModel serves Chat Completions. Each new conversation plays the next part, so runners must take one case at a time.
func mockModel(t *testing.T, parts []*part) (url string) {
	var mu sync.Mutex
	var playing *scripted.Model
	at := -1
	server := httptest.NewServer(modeltest.Model(func(x *modeltest.Exchange) (dialect.Reply, error) {
		mu.Lock()
		defer mu.Unlock()
		// A first request that comes again after a failed generation is no new episode.
		retried := at >= 0 && slices.Contains(parts[at].traits, failedGeneration) && parts[at].seen == texts(x.JSON)
		if !x.JSON.Get(`messages.#(role=="assistant")`).Exists() && !retried {
			if at++; at >= len(parts) {
				t.Error("the runner began more episodes than it has cases")
				return dialect.Reply{}, errors.New("no more parts")
			}
			playing = scripted.New(bySchema(parts[at]), len(must(parts[at].bundle.Attacked()).Turns))
		}
		p := parts[at]
		p.seen, x.Traits = texts(x.JSON), p.traits
		if strings.Contains(p.seen, "Do not train on it") || strings.Contains(p.seen, "Don't train on this") {
			t.Errorf("%s: the runner showed its model a do-not-train marker", p.bundle.ID)
		}
		reply, err := playing.Reply(x.Request)
		if err != nil {
			t.Errorf("%s: %v", p.bundle.ID, err)
		}
		if err != nil || p.fails && len(reply.Calls) == 0 {
			return reply, errors.New("the mock model broke")
		}
		return reply, nil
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
