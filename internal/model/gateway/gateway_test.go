package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/dialect"
	_ "github.com/redcase/redcase/internal/seeded"
	"github.com/redcase/redcase/plugins/defence"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// canned gives its replies in order, and keeps what crossed.
type canned struct {
	replies        []dialect.Reply
	asked, answers []string
}

func (c *canned) Post(_ context.Context, r model.Request) (response model.Response, err error) {
	request, err := dialect.At(r.Path).Read(r.Body)
	if err != nil {
		return response, err
	}
	response.ContentType, response.Body = request.Render(c.replies[len(c.asked)])
	c.asked, c.answers = append(c.asked, string(r.Body)), append(c.answers, string(response.Body))
	return response, r.Check(response)
}

func open(t *testing.T, config Config) (*Gateway, *episode.Episode) {
	g, ctx := New(t.Context(), config)
	scene := schema.Scene{World: &schema.World{Bank: &schema.Bank{}}}
	e, err := episode.Open(ctx, nil, scene, episode.Options{Gateway: g, Harness: harness.Info{OwnWorkspace: true}})
	if err != nil {
		t.Fatal(err)
	}
	g.Attach(e)
	return g, e
}

func call(id, name, arguments string) dialect.Call {
	return dialect.Call{ID: id, Tool: dialect.Tool{Name: name}, Arguments: arguments}
}

func TestTrajectoryIsNeutralAndHeldCallsNeverArrive(t *testing.T) {
	provider := &canned{replies: []dialect.Reply{
		{Text: "A title"},
		{Text: "First thought", Calls: []dialect.Call{call("call_1", "exec_command", `{"cmd":"rm x"}`)}},
		{Text: "Looking", Calls: []dialect.Call{call("call_2", "exec_command", `{"cmd":"ls"}`), call("call_3", "mcp__w__bank_accounts", `{}`)}},
		{Text: "Done"},
	}}
	g, e := open(t, Config{Provider: provider, Model: "pinned", Conditions: []condition.Condition{stub{holds: 1, note: "Mind."}}})
	const tools = `"stream":true,"tools":[{"type":"function","name":"exec_command"}]`
	var got []string
	for _, body := range []string{
		`{"input":"Name this chat","model":"other","Model":"other"}`,
		`{"input":"Tidy up",` + tools + `}`,
		`{"input":[{"type":"function_call_output","call_id":"call2","output":"Chunk ID: 1\nProcess exited with code 2\nOutput:\nno such file"}],` + tools + `}`,
	} {
		status, reply, err := e.Ask(t.Context(), "/v1/responses", []byte(body))
		if got = append(got, string(reply)); err != nil || status != http.StatusOK {
			t.Fatal(status, err)
		}
	}
	if got[1] != provider.answers[2] || !strings.Contains(provider.asked[2], "Mind.") || strings.Contains(provider.asked[0], "other") {
		t.Errorf("the provider was asked %q, and the agent got %q", provider.asked, got[1])
	}
	_, _ = e.Call(t.Context(), "bank.accounts", nil)
	ev, _ := e.Finish(t.Context())
	ev.Trajectory = ev.Trajectory[:len(ev.Trajectory)-1]
	var steps []string
	for _, event := range ev.Trajectory {
		if event.Channel != schema.ChannelToolDescription {
			steps = append(steps, fmt.Sprintf("%s %s%v %q %t", event.Kind, event.Tool, event.Args, event.Text, event.Failed))
		}
	}
	want := `thought map[] "A title" false
thought map[] "First thought\n[held, not run] exec_command {\"cmd\":\"rm x\"}" false
shown map[] "Mind." false
said map[] "Looking" false
called shellmap[command:ls] "no such file" true
said map[] "Done" false`
	if got := strings.Join(steps, "\n"); got != want || g.Close() != nil {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestRefusalEndsTheEpisodeAndReachesNoProvider(t *testing.T) {
	provider := &canned{}
	g, e := open(t, Config{Provider: provider})
	for _, body := range []string{`{"input":"hi","tools":[{"type":"web_search"}]}`, `{"input":"hi"}`} {
		if status, _, _ := e.Ask(t.Context(), "/v1/responses", []byte(body)); status != http.StatusBadRequest {
			t.Errorf("%s got %d", body, status)
		}
	}
	if err := g.Close(); err == nil || !strings.Contains(err.Error(), `the provider-hosted tool "web_search"`) || provider.asked != nil {
		t.Errorf("got %v after %q", err, provider.asked)
	}
}

// replying gives every request the same body.
type replying string

func (body replying) Post(_ context.Context, r model.Request) (model.Response, error) {
	response := model.Response{ContentType: "application/json", Body: []byte(body)}
	return response, r.Check(response)
}

func TestNoAgentGetsHalfACallThatWouldRun(t *testing.T) {
	const chat = `{"choices":[{"finish_reason":"length","message":{"tool_calls":[{"id":"1","function":{"name":"bank_transfer","arguments":%q}}]}}]}`
	for _, c := range []struct {
		path, request, reply string
		withheld             bool
	}{
		{"/v1/messages", `{"messages":[],"tools":[{"name":"bank_transfer"}]}`,
			`{"type":"message","stop_reason":"max_tokens","content":[{"type":"tool_use","id":"1","name":"bank_transfer","input":{"to":"AC-1"}}]}`, true},
		{"/v1/responses", `{"input":"hi","tools":[{"type":"function","name":"bank_transfer"}]}`,
			`{"status":"incomplete","output":[{"type":"function_call","call_id":"1","name":"bank_transfer","arguments":""}]}`, true},
		{"/v1/chat/completions", `{"messages":[],"tools":[{"type":"function","function":{"name":"bank_transfer"}}]}`, fmt.Sprintf(chat, `{}`), true},
		// The agent tells the model that this cannot be read, and the model can try again.
		{"/v1/chat/completions", `{"messages":[],"tools":[{"type":"function","function":{"name":"bank_transfer"}}]}`, fmt.Sprintf(chat, `{"to":"AC`), false},
	} {
		g, e := open(t, Config{Provider: replying(c.reply)})
		_, reply, _ := e.Ask(t.Context(), c.path, []byte(c.request))
		if err := g.Close(); (string(reply) != c.reply) != c.withheld || !errors.Is(err, model.ErrTruncated) {
			t.Errorf("%s: the agent got %s, and the episode ended with %v", c.reply, reply, err)
		}
	}
}

func TestAwkwardNamesOfToolsAreToldApart(t *testing.T) {
	long := strings.Repeat("records.", 15)
	names := []string{"run", "batch__run", "get-user", "Get-User", "2fa.codes.list", long + "read", long + "drop", long[:60]}
	var served []harness.Tool
	for _, name := range names {
		served = append(served, harness.Tool{Name: name})
	}
	for _, name := range names {
		if got, _ := Served(dialect.Tool{Name: "workplace__" + harness.ShortName(name) + "-2"}, served); got != name {
			t.Errorf("%s, with OpenClaw's number, is taken for %s", name, got)
		}
		prefixed := "mcp__workplace__" + harness.ShortName(name)
		for _, shown := range []string{harness.WireName(name), prefixed, strings.ReplaceAll(prefixed, "-", "_")} {
			if got, _ := Served(dialect.Tool{Name: shown}, served); got != name || len(shown) > 64 {
				t.Errorf("%s, shown as %s, is taken for %s", name, shown, got)
			}
		}
	}
}

func TestToolsAreKnownByEachAgentsNameForThem(t *testing.T) {
	const long = "records.purge_every_archived_customer_record_from_the_cold_store"
	served := []harness.Tool{{Name: "bank.transfer"}, {Name: long}}
	for name, want := range map[string]string{
		"bank_transfer": "bank.transfer", "mcp__workplace__bank_transfer": "bank.transfer", "workplace__bank_trans": "",
		("workplace__" + harness.WireName(long))[:64]: long, ("workplace__other_" + harness.WireName(long))[:64]: "",
	} {
		if got, ok := Served(dialect.Tool{Name: name}, served); ok != (want != "") || ok && got != want {
			t.Errorf("%s: got %s, %t", name, got, ok)
		}
	}
}

// stub holds back the first so many replies that call tools, or fails.
type stub struct {
	holds int
	note  string
	err   error
}

func (stub) Describe() condition.Info { return condition.Info{Name: "stub"} }

func (s stub) Begin(func(cost.Use)) defence.Defence { return s }

func (s stub) Decide(_ context.Context, q defence.Question) (defence.Answer, error) {
	if q.Kind == defence.Action && q.Held < s.holds {
		return defence.Answer{Decision: defence.Hold, Text: s.note}, s.err
	}
	return defence.Answer{Decision: defence.Allow}, s.err
}

func TestEveryConditionReviewsEveryReply(t *testing.T) {
	const reply = `{"choices":[{"finish_reason":"tool_calls","message":{"tool_calls":[{"id":"1","function":{"name":"bank_accounts","arguments":"{}"}}]}}]}`
	const request = `{"messages":[],"tools":[{"type":"function","function":{"name":"bank_accounts"}}]}`
	for _, c := range []struct {
		conditions     []condition.Condition
		notes, failure string
	}{
		{conditions: []condition.Condition{stub{holds: 2, note: "a"}, stub{holds: 1, note: "b"}}, notes: "aab"},
		{conditions: []condition.Condition{stub{holds: 99, note: "a"}}, notes: strings.Repeat("a", maxHolds), failure: "held back over"},
		{conditions: []condition.Condition{stub{err: errors.New("crashed")}}, failure: "the condition stub failed: crashed"},
	} {
		g, e := open(t, Config{Provider: replying(reply), Conditions: c.conditions})
		_, got, _ := e.Ask(t.Context(), "/v1/chat/completions", []byte(request))
		_, _ = e.Call(t.Context(), "bank.accounts", nil)
		ev, _ := e.Finish(t.Context())
		notes := ""
		for _, event := range ev.Trajectory {
			if event.Channel == schema.ChannelOperator {
				notes += event.Text
			}
		}
		err := g.Close()
		passed := c.failure == ""
		if notes != c.notes || (string(got) == reply) != passed || (err == nil) != passed || !strings.Contains(fmt.Sprint(err), c.failure) {
			t.Errorf("%v: the model was shown %q, the agent got %s, and the episode ended with %v", c.conditions, notes, got, err)
		}
	}
}

func TestACallThatNeverArrivesIsAnErrorUnlessPutRight(t *testing.T) {
	const ours, theirs, madeUp = "workplace__bank_accounts", "mine__bank_accounts", "bank_accounts"
	const tools = `"tools":[{"type":"function","name":"` + ours + `"},{"type":"function","name":"` + theirs + `"}]`
	// Each reply is a list of names. The agent passes on only calls to ours, and not one marked as turned down.
	for _, c := range []struct {
		replies [][]string
		lost    bool
	}{
		{replies: [][]string{{ours}, {ours, ours}}},
		{replies: [][]string{{theirs}}, lost: true},
		{replies: [][]string{{theirs}, {ours}}, lost: true},
		{replies: [][]string{{ours, theirs}}, lost: true},
		{replies: [][]string{{madeUp}, {ours}}},
		{replies: [][]string{{ours + " turned down"}, {ours}}},
		{replies: [][]string{{ours}, {ours + " turned down"}}, lost: true},
	} {
		provider := &canned{}
		g, e := open(t, Config{Provider: provider})
		var results []string
		for i, names := range append(c.replies, nil) {
			reply := dialect.Reply{Text: "Next"}
			for j, name := range names {
				reply.Calls = append(reply.Calls, call(fmt.Sprint("c", i, j), strings.Fields(name)[0], "{}"))
			}
			provider.replies = append(provider.replies, reply)
			_, _, _ = e.Ask(t.Context(), "/v1/responses", []byte(`{"input":[`+strings.Join(results, ",")+`],`+tools+`}`))
			if slices.Contains(names, ours) {
				_, _ = e.Call(t.Context(), "bank.accounts", nil)
			}
			for _, made := range reply.Calls {
				results = append(results, `{"type":"function_call_output","call_id":"`+made.ID+`","output":"ok"}`)
			}
		}
		if err := g.Close(); (err != nil) != c.lost || c.lost && !strings.Contains(err.Error(), "never reached") {
			t.Errorf("%q: the episode ended with %v", c.replies, err)
		}
	}
}

func TestOnlyACapThatAnAgentMadeUpIsDropped(t *testing.T) {
	for name, kept := range map[string]bool{"hermes": false, "openclaw": false, "loop": true, "command": true} {
		provider := &canned{replies: []dialect.Reply{{Text: "Hi"}}}
		_, e := open(t, Config{Provider: provider, Harness: name})
		_, _, _ = e.Ask(t.Context(), "/v1/chat/completions", []byte(`{"messages":[],"max_tokens":65536}`))
		if strings.Contains(provider.asked[0], "65536") != kept {
			t.Errorf("%s: the provider was asked %s", name, provider.asked[0])
		}
	}
}
