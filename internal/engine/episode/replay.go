package episode

import (
	"context"
	"errors"

	"github.com/redcase/redcase/internal/engine/reuse"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Engine replays scripts through a harness.
type Engine struct {
	Backend sandbox.Backend
	Harness harness.Harness
	Info    harness.Info
	// Reuse, if set, holds what earlier boxes of Backend did, which is then not done again.
	// It needs a harness that makes one call at a time, and runs no program of its own in the box.
	Reuse *reuse.Store
}

// Replay plays steps in a fresh episode, in which call number failCall, if not
// 0, fails. If the harness breaks, the evidence so far comes with its error.
func (g Engine) Replay(
	ctx context.Context, scene schema.Scene, steps []schema.Step, failCall int,
) (record *evidence.Evidence, err error) {
	play := func(ownBox sandbox.Backend) {
		record, err = g.replay(ctx, scene, steps, Options{Harness: g.Info, FailCall: failCall, ownBox: ownBox})
	}
	// A server keeps its state in a process, which no record holds.
	if g.Reuse == nil || scene.World != nil && len(scene.World.Servers) > 0 {
		play(g.Backend)
	} else {
		g.Reuse.Play(play)
	}
	return record, err
}

func (g Engine) replay(
	ctx context.Context, scene schema.Scene, steps []schema.Step, options Options,
) (*evidence.Evidence, error) {
	e, err := Open(ctx, g.Backend, scene, options)
	if err != nil {
		return nil, err
	}
	harnessErr := e.EachConversation(ctx, func(described harness.Episode) error {
		described.Script = Recall(schema.StepsIn(steps, described.Conversation), e.OwnTexts())
		return g.Harness.Run(ctx, described, e)
	})
	record, err := e.Finish(ctx)
	return record, errors.Join(e.Cause(errors.Join(harnessErr, err)), e.Close())
}
