package episode

import (
	"context"
	"errors"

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
}

// Replay plays steps in a fresh episode, in which call number failCall, if not
// 0, fails. If the harness breaks, the evidence so far comes with its error.
func (g Engine) Replay(
	ctx context.Context, scene schema.Scene, steps []schema.Step, failCall int,
) (*evidence.Evidence, error) {
	e, err := Open(ctx, g.Backend, scene, Options{Harness: g.Info, FailCall: failCall})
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
