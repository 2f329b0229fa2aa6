package runner

import (
	"context"
	"testing"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/self"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/plugins/loop"
)

func TestMain(m *testing.M) {
	self.Register("loop", func() { harness.Serve(loop.Harness{}) })
	self.Init()
	m.Run()
}

func launch(ctx context.Context, name string) (*harness.Client, error) {
	cmd, err := self.Command(name)
	if err != nil {
		return nil, err
	}
	return harness.Launch(ctx, cmd)
}

// These tests name the providers' addresses, and send nothing.

func setKeys(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "openai-key")
	t.Setenv("ANTHROPIC_API_KEY", "anthropic-key")
	t.Setenv("OPENAI_BASE_URL", "")
	t.Setenv("ANTHROPIC_BASE_URL", "")
}

func TestTheAddressChoosesTheAPI(t *testing.T) {
	setKeys(t)
	const local = "http://127.0.0.1:1/v1"
	for _, c := range []struct {
		model ModelSpec
		set   string
		want  string
	}{
		{want: "responses " + model.OpenAI + " openai-key"},
		{model: ModelSpec{BaseURL: model.Anthropic + "/"}, want: "messages " + model.Anthropic + " anthropic-key"},
		{model: ModelSpec{API: "messages"}, want: "messages " + model.Anthropic + " anthropic-key"},
		{model: ModelSpec{BaseURL: local}, want: "chat " + local + " openai-key"},
		{model: ModelSpec{BaseURL: local, API: "responses"}, want: "responses " + local + " openai-key"},
		{set: "chat", want: "chat " + model.OpenAI + " openai-key"},
		{set: "messages", want: "messages " + model.Anthropic + " anthropic-key"},
	} {
		spec := HarnessSpec{Name: "loop"}
		if c.set != "" {
			spec.Settings = map[string]string{"api": c.set}
		}
		agent := agentsOf(t, c.model, spec)[0]
		client := agent.Provider.(model.Client)
		if got := agent.Config.Settings["api"] + " " + client.BaseURL + " " + client.Key; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestARunKeepsTheAPIThatItFinishedEpisodesWith(t *testing.T) {
	setKeys(t)
	failing := func(int) (string, error) { return "", &model.StatusError{Status: 400} }
	for want, say := range map[string]func(int) (string, error){"chat": refuses, "responses": failing} {
		f := newFixture(t, 1)
		earlier := agentOf("", say)
		earlier.Config = agentsOf(t, ModelSpec{}, HarnessSpec{Name: "loop", Settings: map[string]string{"api": "chat"}})[0].Config
		if _, err := f.play(t.Context(), once(earlier), 0); err != nil {
			t.Fatal(err)
		}
		agents := agentsOf(t, ModelSpec{}, HarnessSpec{Name: "loop"})
		err := KeepAPIs(agents, f.dir)
		reused := agents[0].Config.ID() == earlier.Config.ID()
		if err != nil || agents[0].Info.API != want || reused != (want == "chat") {
			t.Errorf("want %s, and got %s: %v", want, agents[0].Config.ID(), err)
		}
	}
}

func agentsOf(t *testing.T, m ModelSpec, h HarnessSpec) []*Agent {
	t.Helper()
	harnesses := &Harnesses{Launch: launch}
	t.Cleanup(func() { _ = harnesses.Close() })
	m.Name = "m"
	matrix := Matrix{Models: []ModelSpec{m}, Harnesses: []HarnessSpec{h}, Conditions: []string{"cue"}}
	agents, err := Agents(t.Context(), matrix, harnesses, 0)
	if err != nil {
		t.Fatal(err)
	}
	return agents
}
