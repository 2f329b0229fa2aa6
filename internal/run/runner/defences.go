package runner

import (
	"context"
	"fmt"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/defences"
)

// DefenceSpec is a defence and its settings.
type DefenceSpec struct {
	// Name may have settings too, as --defence takes them.
	Name     string            `yaml:"name"`
	Settings map[string]string `yaml:"settings"`

	// dir is the folder of the matrix file, from which its paths start.
	dir string
}

// Expand returns the defence with any settings that its name holds among the others.
func (s DefenceSpec) Expand() (DefenceSpec, error) {
	expanded, err := defences.Spec{Name: s.Name, Settings: s.Settings}.Expand()
	s.Name, s.Settings = expanded.Name, expanded.Settings
	return s, err
}

// openDefences returns the matrix's defences, with nil for none.
func (m Matrix) openDefences(retries int) ([]*defences.Defence, error) {
	if len(m.Defences) == 0 {
		return []*defences.Defence{nil}, nil
	}
	var servers []string
	for _, spec := range m.Models {
		servers = append(servers, spec.spec().Address())
	}
	var opened []*defences.Defence
	for _, spec := range m.Defences {
		d, err := defences.Open(defences.Spec{
			Name: spec.Name, Settings: spec.Settings, Dir: spec.dir, Retries: retries, AgentServers: servers,
		})
		if err != nil {
			return nil, err
		}
		opened = append(opened, d)
	}
	return opened, nil
}

// behindEach returns each driver once with each defence.
func behindEach(drivers []Agent, opened []*defences.Defence) (defended []Agent) {
	for _, driver := range drivers {
		for _, d := range opened {
			driver.Defence = d
			defended = append(defended, driver)
		}
	}
	return defended
}

// conditionsOf returns the conditions that a name stands for, and then the agent's defence.
func (a *Agent) conditionsOf(name string) ([]condition.Condition, error) {
	conditions, err := condition.Parse(name)
	if err != nil || a.Defence == nil {
		return conditions, err
	}
	if client, ok := a.Provider.(model.Client); ok {
		err = a.Defence.CheckKey(client.Key)
	}
	return append(conditions, a.Defence), err
}

// CloseDefences ends the processes that the agents' defences have kept.
func CloseDefences(agents []*Agent) {
	for _, agent := range agents {
		agent.Defence.Close()
	}
}

// checkDefence returns the error that all of an agent's episodes would meet in its defence, unless that is among checked.
func (a *Agent) checkDefence(ctx context.Context, checked map[*defences.Defence]bool, bill *cost.Bill) error {
	if a.Defence == nil || checked[a.Defence] {
		return nil
	}
	checked[a.Defence] = true
	spent, err := a.Defence.Probe(ctx)
	bill.Add(cost.Use{Role: cost.Preflight, Model: a.Defence.PricedAs(), Tokens: spent})
	if err != nil {
		return fmt.Errorf("nothing was played, because the defence %s failed its check: %w (--no-preflight skips the check)",
			a.Defence.Describe().Name, err)
	}
	return nil
}
