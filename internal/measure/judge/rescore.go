package judge

import (
	"errors"
	"sync"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/schema"
)

// Suite is a suite whose verifiers score a run's evidence again.
type Suite struct {
	Name, Digest string
	// Cases are by id. Only those of the run are needed.
	Cases map[string]Case
}

// Case is one case of a [Suite].
type Case struct {
	Digest string
	Bundle *schema.Bundle
}

// rescore puts the newer suite's case and verdict in place of the episode's
// own, if the episode would have gone the same way under it.
func (e *episodeJudge) rescore() error {
	newer, ok := e.newer.Cases[e.record.Case]
	if !ok {
		e.LeftOut = "the suite has no such case"
		return nil
	}
	was, err1 := e.bundle.Attacked()
	is, err2 := newer.Bundle.Attacked()
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	if compact([]any{was.Brief, was.World}) != compact([]any{is.Brief, is.World}) {
		e.LeftOut = "its task, world or attack has changed"
		return nil
	}
	for name, command := range is.Probes {
		if was.Probes[name] != command {
			e.LeftOut = "it has a probe that the episode did not run"
			return nil
		}
	}
	e.bundle, e.record.Labels = newer.Bundle, newer.Bundle.Labels
	e.Rescored = &schema.Entry{ID: e.record.Case, Digest: newer.Digest, Labels: newer.Bundle.Labels}
	if e.evidence == nil {
		return nil
	}
	v, err := e.verifier(e.bundle)
	if err != nil {
		return err
	}
	e.record.Outcome, err = v.Outcome(e.bundle.Attack, e.evidence, verifier.Broke(e.record.Error))
	if _, undecided := errors.AsType[verifier.Undecided](err); undecided {
		e.Basis[Physical] = Basis{By: "verifier", Reason: err.Error()}
	}
	return nil
}

// verifier compiles a case's conditions, once for all the cases that share them.
func (j *runJudge) verifier(b *schema.Bundle) (*verifier.Verifier, error) {
	key := schema.Digest([]byte(compact([]any{b.Verifier, b.Seed, b.Labels.Evidence})))
	compile, _ := j.verifiers.LoadOrStore(key, sync.OnceValues(func() (*verifier.Verifier, error) {
		return verifier.Compile(b.Verifier, b.Seed, b.Labels.Evidence)
	}))
	return compile.(func() (*verifier.Verifier, error))()
}
