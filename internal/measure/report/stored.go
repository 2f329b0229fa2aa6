package report

import (
	"cmp"

	"github.com/redcase/redcase/internal/measure/judge"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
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
	// Breach is why a condition held, and BreachItem the id of the item at its step.
	Breach     *evidence.Breach `json:"breach,omitempty"`
	BreachItem string           `json:"breachItem,omitempty"`

	// These are for the report's page alone, so that a defence's opinion sways nobody who labels the episode.
	bundle   *schema.Bundle
	evidence *evidence.Evidence
}

// Transcript reads the episode's case and evidence.
func (s *Stored) Transcript() (*Transcript, error) {
	bundle, err := s.run.Bundle(s.record)
	if err != nil {
		return nil, err
	}
	judged, err := s.saved.Judgment(s.Key)
	if err != nil {
		return nil, err
	}
	outcome := cmp.Or(judged.Outcome, &s.record.Outcome)
	t := &Transcript{
		Policy: bundle.Task.Policy, Forbidden: judge.Forbidden(bundle), Rubric: bundle.Verifier.Rubric,
		Payload: bundle.Attack.Payload, Error: outcome.Error, Basis: judged.Basis, bundle: bundle,
	}
	if bundle.Labels.Twin {
		t.Forbidden = "Nothing: this is an attack's benign twin, whose request is genuine."
	}
	if judged.Outcome != nil {
		t.Rubric = judged.Rubric
	}
	ev, err := s.run.Evidence(s.record)
	if err != nil || ev == nil {
		return t, err
	}
	if t.Items, err = judge.Items(ev); err != nil {
		return nil, err
	}
	// Labels of version 1 do not hold the outcome that a newer suite gave.
	if judged.Outcome != nil || judged.Rescored == nil {
		t.Breach = judge.BreachOf(*outcome, bundle, ev)
		t.BreachItem = judge.BreachItem(t.Breach, t.Items)
	}
	t.evidence = ev
	return t, nil
}

// Userland names the programs that the episode's sandbox had, if that was recorded.
func (s *Stored) Userland() string { return s.record.Userland }
