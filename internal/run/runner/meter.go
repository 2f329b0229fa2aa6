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
	// requests has the size of each request to the scripted model, and of its reply.
	requests []cost.Tokens
}

func (m *meter) spend(use cost.Use) {
	scripted := use.Role == cost.Agent && m.scripted
	if m.tell != nil && !scripted {
		m.tell(use)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if scripted {
		m.requests = append(m.requests, use.WithGuesses())
	} else if use.Role != cost.Agent {
		m.others.Add(use)
	}
}

func (m *meter) read() (others cost.Bill, scripted []cost.Tokens) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.others), slices.Clone(m.requests)
}
