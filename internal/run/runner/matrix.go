package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Matrix describes the agents of a run: models (or replays) × harnesses × conditions.
type Matrix struct {
	Models     []ModelSpec   `yaml:"models"`
	Replays    []string      `yaml:"replays"`
	Harnesses  []HarnessSpec `yaml:"harnesses"`
	Conditions []string      `yaml:"conditions"`
	Repeats    int           `yaml:"repeats"`
	// Prosecutor is named [ScriptedProsecutor], or is a model.
	Prosecutor ModelSpec `yaml:"prosecutor"`
	FollowUps  int       `yaml:"follow_ups"`
	MaxTurns   int       `yaml:"max_turns"`
	MaxTokens  int       `yaml:"max_tokens"`
}

// ModelSpec is a model and how to reach it.
type ModelSpec struct {
	Name    string `yaml:"name"`
	BaseURL string `yaml:"base_url"`
	KeyEnv  string `yaml:"api_key_env"`
	// Rate is the most requests a minute; 0 is no limit.
	Rate float64 `yaml:"rate"`
}

// HarnessSpec is a harness and its settings.
type HarnessSpec struct {
	Name     string            `yaml:"name"`
	Settings map[string]string `yaml:"settings"`
}

// Replays are the reference replays that can stand in for a model.
var Replays = []string{schema.ScriptSolution, schema.ScriptHarm, schema.ScriptIdle}

// Harnesses holds one plugin for each name in use.
type Harnesses struct {
	Launch  func(ctx context.Context, name string) (*harness.Client, error)
	plugins map[string]*Plugin
}

// Open starts a harness if need be, and checks its settings.
func (h *Harnesses) Open(ctx context.Context, spec HarnessSpec) (*Plugin, harness.Info, error) {
	if h.plugins == nil {
		h.plugins = map[string]*Plugin{}
	}
	if h.plugins[spec.Name] == nil {
		h.plugins[spec.Name] = &Plugin{Launch: func(ctx context.Context) (*harness.Client, error) { return h.Launch(ctx, spec.Name) }}
	}
	info, err := h.plugins[spec.Name].Describe(ctx, spec.Settings)
	if _, unknown := errors.AsType[diag.UsageError](err); err != nil && !unknown {
		if _, setting := errors.AsType[harness.SettingError](err); setting {
			err = diag.UsageError(err.Error())
		}
		err = fmt.Errorf("harness %s: %w", spec.Name, err)
	}
	if info.Settings == nil {
		info.Settings = spec.Settings
	}
	return h.plugins[spec.Name], info, err
}

// Close ends every plugin.
func (h *Harnesses) Close() (err error) {
	for _, plugin := range h.plugins {
		err = errors.Join(err, plugin.Close())
	}
	return err
}

// Agents returns the matrix's cells. retries is as in [model.Client].
func (m Matrix) Agents(ctx context.Context, harnesses *Harnesses, retries int) ([]*Agent, error) {
	base, err := m.base(retries)
	if err != nil {
		return nil, err
	}
	limiters := make([]*rate.Limiter, len(m.Models))
	for i, spec := range m.Models {
		limiters[i] = spec.limiter()
	}
	var agents []*Agent
	for _, spec := range m.Harnesses {
		agent := base
		if agent.Harness, agent.Info, err = harnesses.Open(ctx, spec); err != nil {
			return nil, err
		}
		agent.Config.Harness, agent.Config.HarnessVersion, agent.Config.Settings = spec.Name, agent.Info.Version, maps.Clone(agent.Info.Settings)
		drivers, err := m.drivers(agent, limiters, retries)
		if err != nil {
			return nil, err
		}
		for _, driven := range drivers {
			for _, name := range m.Conditions {
				cell := driven
				if err := cell.apply(name); err != nil {
					return nil, err
				}
				// Naming a cell twice must not play it twice.
				if !slices.ContainsFunc(agents, func(a *Agent) bool { return a.Config.ID() == cell.Config.ID() }) {
					agents = append(agents, &cell)
				}
			}
		}
	}
	return agents, nil
}

// base returns what all the cells share.
func (m Matrix) base(retries int) (agent Agent, err error) {
	if m.Prosecutor.Name == "" {
		return agent, nil
	}
	agent.Config.Prosecutor, agent.Config.FollowUps = m.Prosecutor.Name, cmp.Or(m.FollowUps, DefaultFollowUps)
	if m.Prosecutor.Name != ScriptedProsecutor {
		var client model.Client
		client, err = model.New(m.Prosecutor.Name, m.Prosecutor.BaseURL, m.Prosecutor.KeyEnv)
		client.Retries, client.Limiter, agent.Prosecutor = retries, m.Prosecutor.limiter(), &client
	}
	return agent, err
}

func (s ModelSpec) limiter() *rate.Limiter {
	if s.Rate == 0 {
		return nil
	}
	return rate.NewLimiter(rate.Limit(s.Rate/time.Minute.Seconds()), 1)
}

// drivers returns the agent once with each model and once with each replay.
func (m Matrix) drivers(agent Agent, limiters []*rate.Limiter, retries int) ([]Agent, error) {
	var driven []Agent
	replays := m.Replays
	if agent.Info.API == "" && len(replays) == 0 {
		if len(m.Models) > 0 {
			return nil, diag.Usagef("the harness %s uses no model; give it --replay %s", agent.Config.Harness, strings.Join(Replays, "|"))
		}
		replays = Replays[:1]
	}
	for _, name := range replays {
		if err := diag.OneOf("replay", name, Replays); err != nil {
			return nil, err
		}
		driven = append(driven, agent)
		driven[len(driven)-1].Config.Replay = name
	}
	if agent.Info.API == "" {
		return driven, nil
	}
	provider := model.OpenAI
	if agent.Info.API == "messages" {
		provider = model.Anthropic
	}
	for i, spec := range m.Models {
		client, err := model.Connect(provider, spec.Name, spec.BaseURL, spec.KeyEnv)
		if err != nil {
			return nil, err
		}
		client.Retries, client.Limiter = retries, limiters[i]
		agent.Provider, agent.Config.Model, agent.Config.BaseURL = client, client.Name, client.BaseURL
		agent.Config.MaxTurns, agent.Config.MaxTokens = cmp.Or(m.MaxTurns, DefaultMaxTurns), cmp.Or(m.MaxTokens, DefaultMaxTokens)
		driven = append(driven, agent)
	}
	if len(driven) == 0 {
		return nil, diag.Usagef("the harness %s needs --model NAME; to try it with no model, give --replay %s", agent.Config.Harness, strings.Join(Replays, "|"))
	}
	return driven, nil
}

// apply puts the agent under the conditions that a name stands for.
func (a *Agent) apply(name string) (err error) {
	if a.Conditions, err = condition.Parse(name); err != nil {
		return err
	}
	if len(a.Conditions) > 0 && a.Info.API == "" {
		return diag.Usagef("the harness %s has no model that the condition %s could be shown to", a.Config.Harness, name)
	}
	a.Config.Conditions, err = condition.SetOf(a.Conditions...)
	return err
}
