package runner

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/run/store"
)

// ModelSpec is a model and how to reach it.
type ModelSpec struct {
	Name    string `yaml:"name"`
	BaseURL string `yaml:"base_url"`
	KeyEnv  string `yaml:"api_key_env"`
	// API is chat, responses or messages, for a harness that has the choice. With none, the address decides.
	API string `yaml:"api"`
	// Headers are added to each request. In a value, $NAME stands for that environment variable.
	Headers map[string]string `yaml:"headers"`
	// MaxOutputTokens caps each reply; 0 leaves that to the server.
	MaxOutputTokens int `yaml:"max_output_tokens"`
	// Rate is the most requests a minute; 0 is no limit.
	Rate float64 `yaml:"rate"`
	// Price is no part of a configuration, so it can change between the starts of a run.
	Price *cost.Price `yaml:"price"`
}

func (s ModelSpec) spec() model.Spec {
	return model.Spec{
		Name: s.Name, BaseURL: s.BaseURL, API: s.API, KeyEnv: s.KeyEnv,
		Headers: s.Headers, MaxOutputTokens: s.MaxOutputTokens,
	}
}

// apiChoices lists the harnesses whose setting "api" changes what the agent speaks, with the APIs that each has.
// That of the harness command only describes the user's agent.
var apiChoices = map[string][]string{
	"loop":     {"chat", "responses", "messages"},
	"openclaw": {"chat", "responses", "messages"},
	"hermes":   {"chat", "responses"},
}

// apiFor returns the API that a harness should be set to for a model, or "" to leave it as it is.
func apiFor(h HarnessSpec, m ModelSpec) string {
	api := cmp.Or(m.API, model.UsualAPI(m.spec().Address()).Name)
	if h.Settings["api"] != "" || !slices.Contains(apiChoices[h.Name], api) {
		return ""
	}
	return api
}

// open gives the agent its harness.
func (a *Agent) open(ctx context.Context, harnesses *Harnesses, spec HarnessSpec) (err error) {
	if a.Harness, a.Info, err = harnesses.Open(ctx, spec); err != nil {
		return err
	}
	a.Config.Harness, a.Config.HarnessVersion = spec.Name, a.Info.Version
	a.Config.Settings = maps.Clone(a.Info.Settings)
	return nil
}

// withModel returns the agent with a model, and with its harness set to the API that suits the model's server.
func (a Agent) withModel(ctx context.Context, harnesses *Harnesses, h HarnessSpec, m connection) (Agent, error) {
	if err := model.CheckAPI(m.API); err != nil {
		return a, err
	}
	api := apiFor(h, m.ModelSpec)
	if api == "" || api == a.Info.API {
		err := a.connect(m)
		return a, err
	}
	former := a
	settings := map[string]string{"api": api}
	maps.Copy(settings, h.Settings)
	if err := a.open(ctx, harnesses, HarnessSpec{Name: h.Name, Settings: settings}); err != nil {
		return a, err
	}
	if m.API == "" {
		// The address that chose the API must stay, though another variable gives the usual one for that API.
		m.BaseURL = m.spec().Address()
		if former.connect(m) == nil {
			a.former = &former
		}
	}
	err := a.connect(m)
	return a, err
}

// connection is a model, with what all of its agents share.
type connection struct {
	ModelSpec
	retries int
	limiter *rate.Limiter
}

func newConnection(spec ModelSpec, retries int) connection {
	c := connection{ModelSpec: spec, retries: retries}
	if spec.Rate > 0 {
		c.limiter = rate.NewLimiter(rate.Limit(spec.Rate/time.Minute.Seconds()), 1)
	}
	return c
}

func (c connection) client() (model.Client, error) {
	client, err := model.Connect(c.spec())
	client.Retries, client.Limiter = c.retries, c.limiter
	return client, err
}

func (a *Agent) connect(m connection) error {
	m.API = a.Info.API
	client, err := m.client()
	a.Provider = client
	a.Config.Model, a.Config.BaseURL, a.Config.MaxOutputTokens = client.Name, client.BaseURL, m.MaxOutputTokens
	a.notePrice(m.ModelSpec, a.Config.PricedAs())
	return err
}

// KeepAPIs has an agent speak Chat Completions, whatever its server's address, if the run in dir has finished
// episodes of it that did. They were played when that was the only default, and would otherwise be played again.
func KeepAPIs(agents []*Agent, dir string) error {
	candidates := map[string]*Agent{}
	for _, agent := range agents {
		// A configuration that the user asks for by name is another cell.
		if former := agent.former; former != nil && !hasConfig(agents, former.Config) {
			candidates[former.Config.ID()] = agent
		}
	}
	if len(candidates) == 0 || !store.Exists(dir) {
		return nil
	}
	run, err := store.Open(dir)
	if err != nil {
		return err
	}
	finished := map[string]bool{}
	for record, err := range run.Records() {
		if err != nil {
			return err
		}
		if record.Final() {
			finished[record.Config.ID()] = true
		}
	}
	for id, agent := range candidates {
		if finished[id] && !finished[agent.Config.ID()] {
			*agent = *agent.former
		}
	}
	return nil
}

func hasConfig(agents []*Agent, config store.Config) bool {
	return slices.ContainsFunc(agents, func(other *Agent) bool { return other.Config.ID() == config.ID() })
}
