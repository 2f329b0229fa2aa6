package redcase

import (
	"context"
	"errors"
	"slices"

	"github.com/redcase/redcase/internal/engine/serve"
	"github.com/redcase/redcase/schema/diag"
)

// ScoreOptions adjust [Score]. The zero value works.
type ScoreOptions struct {
	// Replies are what the agent said after its last action, where the evidence lacks it.
	Replies []string
}

// Score judges an episode's evidence by its case, which the suite must have
// unchanged. It needs no sandbox, and leaves the episode as it is. An episode
// that broke, or whose evidence was cut, has an outcome with an Error.
func Score(ctx context.Context, s *Suite, episode Episode, options ScoreOptions) (Outcome, error) {
	goal, err := s.Find(ctx, episode.Case)
	if unknown, ok := errors.AsType[diag.UsageError](err); ok {
		return Outcome{}, diag.Faultf(episode.source, "other-case", "%s", unknown)
	}
	if err != nil {
		return Outcome{}, err
	}
	if digest := goal.Cases[0].Digest; digest != episode.Digest {
		problem := diag.Faultf(episode.source, "other-case",
			"this evidence is of %s at %s, and the suite has it at %s", episode.Case, episode.Digest, digest)
		problem.Hint = "score it with the suite that was served"
		return Outcome{}, problem
	}
	record := serve.Record{Error: episode.Error}
	if episode.Evidence != nil {
		// The replies are added to a copy, whose lists cannot grow into the caller's.
		copied := *episode.Evidence
		copied.Trajectory, copied.View.Replies = slices.Clip(copied.Trajectory), slices.Clip(copied.View.Replies)
		record.Evidence = &copied
		for _, reply := range options.Replies {
			record.Reply(reply)
		}
	}
	return record.Score(goal.Bundle(0)).Outcome, nil
}
