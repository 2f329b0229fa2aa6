package reuse

import "context"

// gap is something that the store lacks: a step, or with none the start of a graph.
type gap struct {
	graph digest
	step  stepKey
}

// claims are the gaps that one episode has set out to fill. The goals of a seed case begin alike
// and are proved side by side, so without claims each would play what the others are about to record.
type claims struct {
	store *Store
	held  []gap
	// released is closed when the episode has ended.
	released chan struct{}
}

// await claims a gap, or waits for the episode that has. It reports whether the gap may have been filled meanwhile.
// An episode that holds a claim never waits, so no two can wait for each other.
func (c *claims) await(ctx context.Context, g gap) bool {
	s := c.store
	s.mu.Lock()
	released, claimed := s.claimed[g]
	if !claimed {
		s.claimed[g] = c.released
		c.held = append(c.held, g)
	}
	s.mu.Unlock()
	if !claimed || len(c.held) > 0 {
		return false
	}
	select {
	case <-released:
	case <-ctx.Done():
	}
	return true
}

func (c *claims) release() {
	c.store.mu.Lock()
	defer c.store.mu.Unlock()
	for _, g := range c.held {
		delete(c.store.claimed, g)
	}
	close(c.released)
}
