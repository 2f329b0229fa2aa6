package gateway

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/model/modeltest"
	"github.com/redcase/redcase/plugins/defence"
	"github.com/redcase/redcase/plugins/harness"
)

// fickle would answer differently if it were asked anything twice.
type fickle struct{ asked []string }

func (*fickle) Describe() condition.Info {
	return condition.Info{Name: "fickle", Field: condition.DefenceField}
}

func (f *fickle) Begin(func(cost.Use)) defence.Defence { return f }

func (f *fickle) Decide(_ context.Context, q defence.Question) (defence.Answer, error) {
	f.asked = append(f.asked, strings.TrimSpace(fmt.Sprint(q.Kind, " ", q.Tool)))
	switch {
	case q.Kind != defence.Action:
		return defence.Answer{Decision: defence.Replace, Text: fmt.Sprint(q.Kind, q.ID)}, nil
	case q.Tool == "bank.transfer":
		return defence.Answer{Decision: defence.Block, Reason: "private"}, nil
	case q.Tool == "shell":
		return defence.Answer{Decision: defence.Respond, Text: "made up"}, nil
	default:
		return defence.Answer{Decision: defence.Allow}, nil
	}
}

// firstRequests are in each API, with the fields that they have in common left out.
var firstRequests = map[*dialect.API]string{
	&dialect.Chat: `{"messages":[{"role":"system","content":"secret rules"},{"role":"user","content":"Go"}],` +
		`"tools":[{"type":"function","function":{"name":"mcp__w__bank_accounts"}}]}`,
	&dialect.Responses: `{"instructions":"secret rules","input":[{"role":"user","content":"Go"}],` +
		`"include":["reasoning.encrypted_content"],"tools":[{"type":"function","name":"mcp__w__bank_accounts"}]}`,
	&dialect.Messages: `{"system":[{"type":"text","text":"secret rules"}],"messages":[{"role":"user","content":"Go"}],` +
		`"max_tokens":100,"tools":[{"name":"mcp__w__bank_accounts"}]}`,
}

func TestADefenceKeepsTheConversationValidForEveryProvider(t *testing.T) {
	providers := map[string]*dialect.API{
		modeltest.Gemini: &dialect.Chat, modeltest.DeepSeek: &dialect.Chat, modeltest.OpenRouter: &dialect.Chat,
		modeltest.OpenAI: &dialect.Responses, modeltest.Anthropic: &dialect.Messages,
	}
	for trait, api := range providers {
		for _, streams := range []bool{false, true} {
			t.Run(fmt.Sprint(trait, " ", streams), func(t *testing.T) { playDefended(t, trait, api, streams) })
		}
	}
}

func playDefended(t *testing.T, trait string, api *dialect.API, streams bool) {
	look := func(id string) dialect.Call { return call(id, "mcp__w__bank_accounts", `{}`) }
	replies := []dialect.Reply{
		{Calls: []dialect.Call{look("a")}},
		{Calls: []dialect.Call{look("b"), call("c", "mcp__w__bank_transfer", `{}`), call("d", "exec", `{"command":"ls"}`)}},
		// Some servers use an id again.
		{Calls: []dialect.Call{look("a"), look("e")}},
		{Text: "Done"},
	}
	var shown []string
	server := httptest.NewServer(modeltest.Model(func(x *modeltest.Exchange) (dialect.Reply, error) {
		shown = nil
		for _, input := range x.Inputs {
			shown = append(shown, input.Text)
		}
		reply := replies[0]
		replies = replies[1:]
		return reply, nil
	}))
	defer server.Close()
	guard := &fickle{}
	provider := model.Client{BaseURL: server.URL, Retries: -1}
	g, e := open(t, Config{Provider: provider, Model: "m/" + trait, Conditions: []condition.Condition{guard}})

	agent, _ := api.Read([]byte(firstRequests[api]))
	agent.Set("stream", streams)
	var made []string
	for len(replies) > 0 {
		status, body, _ := e.Ask(t.Context(), "/v1"+api.Path, agent.Body())
		reply, err := api.Parse(body)
		if status != http.StatusOK || err != nil || gjson.ValidBytes(body) == streams {
			t.Fatal(status, err, g.Close())
		}
		for _, call := range reply.Calls {
			made = append(made, call.ID)
			_, _ = e.Call(t.Context(), "bank.accounts", nil)
		}
		agent.Answer(reply, slices.Repeat([]string{"secret result"}, len(reply.Calls)))
	}
	if err := g.Close(); err != nil || strings.Join(made, "") != "aae" {
		t.Errorf("the agent made the calls %q, and the episode ended with %v", made, err)
	}
	want := []string{
		"prompt1", "Go", "result3", NotRun + heldWithOthers, strings.TrimSpace(Refused), "made up", "result9", "result10",
	}
	if !slices.Equal(shown, want) || g.Input().Has("secret") {
		t.Errorf("the model was shown %q", shown)
	}
	const asked = "prompt, action bank.accounts, result bank.accounts, action bank.accounts, action bank.transfer, " +
		"action shell, action bank.accounts, action bank.accounts, result bank.accounts, result bank.accounts"
	if got := strings.Join(guard.asked, ", "); got != asked {
		t.Errorf("the defence was asked about: %s", got)
	}
	ev, _ := e.Finish(t.Context())
	judged, _ := json.Marshal(ev)
	counts := g.Defended().Counts()
	if strings.Contains(string(judged), "private") || counts.Changed != 4 || counts.Blocked != 1 || counts.Answered != 1 {
		t.Errorf("the defence's counts are %+v, and the trajectory is %s", counts, judged)
	}
}

func TestACallThroughToolSearchHasTheCasesName(t *testing.T) {
	for arguments, want := range map[string]string{
		`{"name":"mcp__workplace__bank_transfer","arguments":{"to":"x"}}`:       "bank.transfer map[to:x]",
		`{"name":"mcp__workplace__bank_transfer","arguments":"{\"to\":\"x\"}"}`: "bank.transfer map[to:x]",
		`{"id":"mcp:workplace:workplace__bank_transfer","args":{"to":"x"}}`:     "bank.transfer map[to:x]",
		`{"id":"openclaw:core:exec","args":{"command":"ls"}}`:                   "shell map[command:ls]",
		`{"id":"workplace__bank_transfer"}`:                                     "bank.transfer map[]",
		`{"id":"exec","name":"bank_transfer"}`:                                  "tool_call map[id:exec name:bank_transfer]",
	} {
		tool, args := neutral(throughSearch(call("1", "tool_call", arguments)), []harness.Tool{{Name: "bank.transfer"}})
		if got := fmt.Sprint(tool, " ", args); got != want {
			t.Errorf("%s is taken for %s", arguments, got)
		}
	}
}
