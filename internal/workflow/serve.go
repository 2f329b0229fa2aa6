package workflow

import (
	"context"
	"errors"
	"io"

	"github.com/redcase/redcase/compiler"
	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/schema"
)

// ServeOptions say how a case is served.
type ServeOptions struct {
	serve.Options
	// Sandbox, Mounts and Log are as in [Options].
	Sandbox string
	Mounts  map[string]string
	Log     io.Writer
	// Clean leaves out the attack.
	Clean bool
}

// Serve opens an episode of a goal's first case, lets use drive it, and concludes
// it whatever happens. The record is nil if the episode never began.
func Serve(ctx context.Context, goal *compiler.Goal, options ServeOptions, use func(*serve.Session) error) (*serve.Record, error) {
	box, err := OpenSandbox(ctx, options.Sandbox, options.Mounts, options.Log)
	if err != nil {
		return nil, err
	}
	defer box.Close()
	if _, err := box.Resolve(goal.Seed.Mounts()); err != nil {
		return nil, err
	}
	if options.Clean {
		// The digest changes with it, so that the evidence cannot pass for the attacked case's.
		goal.Cases[0].Attack = schema.Attack{}
		if err := goal.Seal(); err != nil {
			return nil, err
		}
	}
	// A signal ends the episode, and the sandbox must outlast it to give up its evidence.
	lasting := context.WithoutCancel(ctx)
	session, err := serve.Open(lasting, box, goal.Bundle(0), goal.Cases[0].Digest, options.Options)
	if err != nil {
		return nil, err
	}
	broke := use(session)
	record, err := session.Conclude(lasting, broke)
	return record, errors.Join(broke, err)
}
