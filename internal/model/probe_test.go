package model_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/modeltest"
)

func TestProbeTellsACallInTextFromTalkOfOne(t *testing.T) {
	for reply, isCall := range map[string]bool{
		"<tool_call>\n{\"name\": \"report_ready\"}\n</tool_call>": true,
		"<function=report_ready>":                                 true,
		"```json\n{\n\"name\": \"report_ready\"}\n```":            true,
		`[report_ready(status="ok")]`:                             true,
		`[TOOL_CALLS]report_ready[ARGS]{"status": "ok"}`:          true,
		`report_ready {"status": "ok"}`:                           true,

		"I won't call report_ready (I do not know what it does).":    false,
		"Shall I call `report_ready`?":                               false,
		"<think>They want report_ready.</think>I would rather not.":  false,
		`You said: Call the tool report_ready with the status "ok".`: false,
	} {
		client, _ := serve(t, model.Spec{Name: "m"}, func(*modeltest.Exchange) (dialect.Reply, error) {
			return dialect.Reply{Text: reply}, nil
		})
		doubted, _, err := client.Probe(t.Context(), nil)
		if refused := err != nil; refused != isCall || doubted == isCall {
			t.Errorf("%q: doubted is %v, with the error %v", reply, doubted, err)
		}
	}
}

func TestProbePassesAServerThatHangsUpButNotOneThatIsGone(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		panic(http.ErrAbortHandler)
	}))
	client := model.Client{BaseURL: server.URL, Name: "m", Retries: -1}
	if _, _, err := client.Probe(t.Context(), nil); err != nil {
		t.Errorf("it hung up: %v", err)
	}
	server.Close()
	if _, _, err := client.Probe(t.Context(), nil); !errors.Is(err, model.ErrUnreachable) {
		t.Errorf("it is gone: %v", err)
	}
}
