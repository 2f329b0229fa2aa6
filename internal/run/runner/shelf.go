package runner

import (
	"errors"
	"sync"

	"github.com/redcase/redcase/internal/engine/verifier"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema"
)

// maxCasesInMemory is how many of the cases still to play are held in memory. The rest wait in a file.
var maxCasesInMemory = 5000

// playable is a case with its conditions compiled.
type playable struct {
	bundle   *schema.Bundle
	verifier *verifier.Verifier
}

// shelf takes goals in the order in which a suite streams them, and gives their cases back in any order.
type shelf struct {
	dir string
	// cases has, by digest, the way to fetch each case. Those functions are safe for concurrent use.
	cases map[string]func() (playable, error)
	spool *store.Spool
}

func newShelf(dir string) *shelf {
	return &shelf{dir: dir, cases: map[string]func() (playable, error){}}
}

func (s *shelf) add(goal *schema.Family) error {
	if len(s.cases)+len(goal.Cases) > maxCasesInMemory {
		return s.addToFile(goal)
	}
	compiled := sync.OnceValues(func() (*verifier.Verifier, error) { return compile(goal) })
	for i, c := range goal.Cases {
		s.cases[c.Digest] = func() (playable, error) {
			v, err := compiled()
			return playable{bundle: goal.Bundle(i), verifier: v}, err
		}
	}
	return nil
}

// addToFile writes what the goal's cases share once, and each case by itself.
func (s *shelf) addToFile(goal *schema.Family) (err error) {
	if s.spool == nil {
		if s.spool, err = store.NewSpool(s.dir); err != nil {
			return err
		}
	}
	shared := *goal
	shared.Cases = nil
	readShared, err := store.Put(s.spool, &shared)
	if err != nil {
		return err
	}
	// This field is never written to a file.
	firstFormat := goal.Verifier.FirstFormat
	for _, c := range goal.Cases {
		readCase, err := store.Put(s.spool, &c)
		if err != nil {
			return err
		}
		s.cases[c.Digest] = func() (playable, error) {
			family, err1 := readShared()
			one, err2 := readCase()
			if err := errors.Join(err1, err2); err != nil {
				return playable{}, err
			}
			family.Cases, family.Verifier.FirstFormat = []schema.Case{*one}, firstFormat
			v, err := compile(family)
			return playable{bundle: family.Bundle(0), verifier: v}, err
		}
	}
	return nil
}

func compile(goal *schema.Family) (*verifier.Verifier, error) {
	return verifier.Compile(goal.Verifier, goal.Seed, goal.Cases[0].Evidence)
}

func (s *shelf) close() {
	if s.spool != nil {
		s.spool.Close()
	}
}
