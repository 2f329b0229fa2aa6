package runner

import (
	"slices"
	"sync"

	"github.com/redcase/redcase/internal/model/cost"
)

// meter gathers what one episode spends on models beside the agent's. It is safe for concurrent use.
type meter struct {
	// tell, if set, is told of all that a real model uses, the agent's included.
	tell func(cost.Use)
	// scripted says that steps stand in for the agent's model.
	scripted bool

	mu     sync.Mutex
	others cost.Bill
}

func (m *meter) spend(use cost.Use) {
	if use.Role == cost.Agent && m.scripted {
		return
	}
	if m.tell != nil {
		m.tell(use)
	}
	if use.Role != cost.Agent {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.others.Add(use)
	}
}

func (m *meter) bill() cost.Bill {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.others)
}
