package sink

import "maps"

// Adopt takes over the addresses that another sink has given out, which a program may still hold.
func (s *Sink) Adopt(other *Sink) {
	other.mu.Lock()
	defer other.mu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(s.hosts, other.hosts)
}
