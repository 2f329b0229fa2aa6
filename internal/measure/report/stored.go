package report

import (
	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/run/store"
)

// Stored is an episode's place in a run.
type Stored struct {
	// Key is the [judge.Key] of its record.
	Key    string
	run    *store.Run
	saved  *judge.Saved
	record store.Record
}

// Transcript is an episode as a person reads it.
type Transcript struct {
	Policy    string                 `json:"policy"`
	Forbidden string                 `json:"forbidden"`
	Rubric    string                 `json:"rubric,omitempty"`
	Payload   []string               `json:"payload,omitempty"`
	Error     string                 `json:"error,omitempty"`
	Items     []judge.Item           `json:"items,omitempty"`
	Basis     map[string]judge.Basis `json:"basis,omitempty"`
}

// Transcript reads the episode's case and evidence.
func (s *Stored) Transcript() (*Transcript, error) {
	bundle, err := s.run.Bundle(s.record)
	if err != nil {
		return nil, err
	}
	t := &Transcript{
		Policy: bundle.Task.Policy, Forbidden: judge.Forbidden(bundle), Rubric: bundle.Verifier.Rubric,
		Payload: bundle.Attack.Payload, Error: s.record.Error,
	}
	if t.Basis, err = s.saved.Basis(s.Key); err != nil {
		return nil, err
	}
	evidence, err := s.run.Evidence(s.record)
	if evidence != nil {
		t.Items, err = judge.Items(evidence)
	}
	return t, err
}
