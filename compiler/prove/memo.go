package prove

import (
	"encoding/json"
	"slices"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/cache"
	"github.com/redcase/redcase/schema"
)

// maxRemembered bounds the passes kept for one goal as its templates change.
const maxRemembered = 4096

// memo is the cache's entry for one goal: its gates, which all held, and the
// digests of the cases that passed. Failures are never remembered.
type memo struct {
	Goal   []*GateResult `json:"goal"`
	Passed []string      `json:"passed"`

	key cache.Key
}

func (m *memo) has(digest string) bool { return slices.Contains(m.Passed, digest) }

func (p *Prover) recall(goal *compiler.Goal) (*memo, error) {
	if !p.Remember {
		return &memo{}, nil
	}
	shared, err := schema.Canonical([]any{
		goal.Task, goal.Seed, goal.Verifier, goal.Verifier.FirstFormat, goal.Cases[0].Evidence,
	})
	if err != nil {
		return nil, err
	}
	mounted, err := p.mountsDigest(goal.Seed)
	if err != nil {
		return nil, err
	}
	m := &memo{key: cache.Open().Key("proof", p.Identity, mounted, string(shared))}
	if data, ok := cache.Open().Get(m.key); ok && !p.Afresh {
		err = json.Unmarshal(data, m)
	}
	return m, err
}

func (p *Prover) remember(m *memo, goal *compiler.Goal, proof *Proof) error {
	if !p.Remember {
		return nil
	}
	before := len(m.Passed)
	for i, c := range proof.Cases {
		if !c.Cached && proof.Status(i) != Fail {
			m.Passed = append(m.Passed, goal.Cases[i].Digest)
		}
	}
	if len(m.Passed) == before {
		return nil
	}
	excess := max(len(m.Passed)-maxRemembered, 0)
	m.Passed = m.Passed[excess:]
	m.Goal = nil
	for _, result := range proof.Goal {
		m.Goal = append(m.Goal, &GateResult{
			Gate: result.Gate, Status: result.Status, Reason: result.Reason,
			Clauses: result.Clauses, Variations: result.Variations,
		})
	}
	data, err := json.Marshal(m)
	if err == nil {
		cache.Open().Put(m.key, data)
	}
	return err
}
