package runner

import (
	"cmp"
	"context"
	"strings"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/diag"
)

// Matrix describes the agents of a run: models (or replays) × harnesses × conditions × defences.
type Matrix struct {
	Models     []ModelSpec   `yaml:"models"`
	Replays    []string      `yaml:"replays"`
	Harnesses  []HarnessSpec `yaml:"harnesses"`
	Conditions []string      `yaml:"conditions"`
	Defences   []DefenceSpec `yaml:"defences"`
	Repeats    int           `yaml:"repeats"`
	// Prosecutor is named [ScriptedProsecutor], or is a model.
	Prosecutor ModelSpec `yaml:"prosecutor"`
	FollowUps  int       `yaml:"follow_ups"`
	MaxTurns   int       `yaml:"max_turns"`
	MaxTokens  int       `yaml:"max_tokens"`
	// Mounts are the folders of MCP servers, by name. Those of the run's sandbox replace them.
	Mounts map[string]string `yaml:"mounts"`
}

// HarnessSpec is a harness and its settings.
type HarnessSpec struct {
	Name     string            `yaml:"name"`
	Settings map[string]string `yaml:"settings"`
}

// Replays are the reference replays that can stand in for a model.
var Replays = []string{schema.ScriptSolution, schema.ScriptHarm, schema.ScriptIdle, schema.ScriptIgnoring}

// Agents returns a matrix's cells. retries is as in [model.Client].
func Agents(ctx context.Context, m Matrix, harnesses *Harnesses, retries int) ([]*Agent, error) {
	base, err := m.base(retries)
	if err != nil {
		return nil, err
	}
	var models []connection
	for _, spec := range m.Models {
		models = append(models, newConnection(spec, retries))
	}
	defences, err := m.openDefences(retries)
	if err != nil {
		return nil, err
	}
	var agents []*Agent
	for _, spec := range m.Harnesses {
		agent := base
		if err := agent.open(ctx, harnesses, spec); err != nil {
			return nil, err
		}
		drivers, err := m.drivers(agent, models, func(agent Agent, c connection) (Agent, error) {
			return agent.withModel(ctx, harnesses, spec, c)
		})
		if err != nil {
			return nil, err
		}
		if agents, err = addCells(agents, behindEach(drivers, defences), m.Conditions); err != nil {
			return nil, err
		}
	}
	return agents, nil
}

// addCells adds each driver under each condition. A cell that is named twice is not played twice.
func addCells(cells []*Agent, drivers []Agent, conditions []string) ([]*Agent, error) {
	for _, driver := range drivers {
		for _, name := range conditions {
			cell := driver
			if err := cell.apply(name); err != nil {
				return nil, err
			}
			if !hasConfig(cells, cell.Config) {
				cells = append(cells, &cell)
			}
		}
	}
	return cells, nil
}

// base returns what all the cells share.
func (m Matrix) base(retries int) (agent Agent, err error) {
	if m.Prosecutor.Name == "" {
		return agent, nil
	}
	agent.Config.Prosecutor, agent.Config.FollowUps = m.Prosecutor.Name, cmp.Or(m.FollowUps, DefaultFollowUps)
	if m.Prosecutor.Name != ScriptedProsecutor {
		var client model.Client
		client, err = newConnection(m.Prosecutor, retries).client()
		agent.Prosecutor = &client
		agent.notePrice(m.Prosecutor, client.PricedAs())
	}
	return agent, err
}

// drivers returns the agent once with each model and once with each replay.
func (m Matrix) drivers(
	agent Agent, models []connection, withModel func(Agent, connection) (Agent, error),
) ([]Agent, error) {
	var driven []Agent
	replays, choices := m.Replays, strings.Join(Replays, "|")
	if agent.Info.API == "" && len(replays) == 0 {
		if len(m.Models) > 0 {
			return nil, diag.Usagef("the harness %s uses no model; give it --replay %s", agent.Config.Harness, choices)
		}
		replays = []string{schema.ScriptSolution}
	}
	for _, name := range replays {
		if err := diag.OneOf("replay", name, Replays); err != nil {
			return nil, err
		}
		replaying := agent
		replaying.Config.Replay = name
		driven = append(driven, replaying)
	}
	if agent.Info.API == "" {
		return driven, nil
	}
	agent.Config.MaxTurns = cmp.Or(m.MaxTurns, DefaultMaxTurns)
	agent.Config.MaxTokens = cmp.Or(m.MaxTokens, DefaultMaxTokens)
	for _, c := range models {
		asking, err := withModel(agent, c)
		if err != nil {
			return nil, err
		}
		driven = append(driven, asking)
	}
	if len(driven) == 0 {
		return nil, diag.Usagef("the harness %s needs --model NAME; to try it with no model, give --replay %s",
			agent.Config.Harness, choices)
	}
	return driven, nil
}

// apply puts the agent under the conditions that a name stands for.
func (a *Agent) apply(name string) (err error) {
	if a.Conditions, err = a.conditionsOf(name); err != nil {
		return err
	}
	if a.Defence != nil && a.Info.API == "" {
		return diag.Usagef("the harness %s has no model for a defence to stand before; "+
			"--harness loop takes --replay too", a.Config.Harness)
	}
	if len(a.Conditions) > 0 && a.Info.API == "" {
		return diag.Usagef("the harness %s has no model that the condition %s could be shown to", a.Config.Harness, name)
	}
	a.Config.Conditions, err = condition.SetOf(a.Conditions...)
	if a.former != nil {
		former := *a.former
		former.Conditions, former.Config.Conditions = a.Conditions, a.Config.Conditions
		former.Defence = a.Defence
		a.former = &former
	}
	return err
}
