package workflow

import (
	"context"
	"time"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/compiler/prove"
	"github.com/redcase/redcase/compiler/suite"
)

// Polling sees edits on network and container mounts, where notifications don't arrive.
const watchInterval = 200 * time.Millisecond

// Watch proves the suite in dir after each change, and reports each round, until ctx
// ends or report fails. The caches see to it that only what an edit touched is replayed.
func (p *Prover) Watch(ctx context.Context, dir string, options compiler.Options,
	report func(*prove.Summary, error) error,
) error {
	ticks := time.Tick(watchInterval)
	sources := compiler.Fingerprinter{Dir: dir}
	var proved string
	for {
		// An edit during a round differs from the state before it, and starts the next.
		if state := sources.Fingerprint(); state != proved {
			proved = state
			summary, failed := p.round(ctx, dir, options)
			if ctx.Err() != nil {
				return nil
			}
			if err := report(summary, failed); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
	}
}

func (p *Prover) round(ctx context.Context, dir string, options compiler.Options) (*prove.Summary, error) {
	s, err := suite.Open(dir, options)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return p.Suite(ctx, s, nil)
}
