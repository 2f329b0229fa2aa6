// Package serve opens an episode to an agent that another program runs, and
// scores the evidence. The agent gets MCP; that program gets a control channel.
package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/engine/sandbox"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// Options say how a case is served.
type Options struct {
	// Output is the file that the record is kept in, if any.
	Output string
	// Time caps the life of the box.
	Time time.Duration
	// State lists files in the box that are no part of the evidence.
	State []string
}

// Session is one episode of one case, in which the first user turn has begun.
type Session struct {
	*episode.Episode
	bundle *schema.Bundle
	digest string
	output string

	mu     sync.Mutex
	final  *Record
	failed error
	// blocked is why a filter stopped the model, if the runner has said so.
	blocked string
	// journal is nil if there is no output.
	journal *journal
}

// Open starts a session.
func Open(ctx context.Context, backend sandbox.Backend, bundle *schema.Bundle, digest string, options Options) (*Session, error) {
	scene, err := bundle.Attacked()
	if err = errors.Join(err, replaceable(options.Output)); err != nil {
		return nil, err
	}
	e, err := episode.Open(ctx, backend, scene, episode.Options{
		Harness: harness.Info{State: options.State},
		Limits:  sandbox.Limits{Time: options.Time},
	})
	if err != nil {
		return nil, err
	}
	s := &Session{Episode: e, bundle: bundle, digest: digest, output: options.Output}
	_, _, err = e.NextTurn(ctx)
	if err == nil && s.output != "" {
		s.journal, err = startJournal(s.output, s.record(s.Snapshot(), errors.New(unfinished)))
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return s, nil
}

// Prompt returns the user's first turn in this conversation.
func (s *Session) Prompt() string {
	if turns := s.Turns(); len(turns) > 0 {
		return turns[0]
	}
	return ""
}

var errNoConversation = errors.New("the case has no further conversation")

// begin ends this conversation, and begins the next with its first turn.
func (s *Session) begin(ctx context.Context) error {
	begun, err := s.NextConversation(ctx)
	if !begun {
		return cmp.Or(err, errNoConversation)
	}
	_, _, err = s.NextTurn(ctx)
	return err
}

func (s *Session) record(e *evidence.Evidence, broke error) *Record {
	record := &Record{Format: format, Version: Version, Case: s.bundle.ID, Digest: s.digest, Evidence: e}
	if broke != nil {
		record.Error = broke.Error()
	}
	return record
}

// unfinished is the error of a record until its episode is concluded.
const unfinished = "the server has not finished the episode: it is still running, or was killed"

// checkpoint saves the evidence so far, which is what remains if this process is killed.
func (s *Session) checkpoint() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.journal == nil || s.final != nil {
		return nil
	}
	return s.journal.save(s.Snapshot())
}

// maxCause is how much is kept of what a provider said.
const maxCause = 300

func (s *Session) block(cause string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.blocked = text.Clip(cause, maxCause)
}

// Conclude ends the episode and stores its record, once. An episode that broke
// says so in the record; the error is about storing it. broke is a failure that the caller saw.
func (s *Session) Conclude(ctx context.Context, broke error) (*Record, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.final != nil {
		return s.final, s.failed
	}
	// A runner that knows nothing of conversations must not pass the first off as the whole case.
	if left := s.ConversationsLeft(); left > 0 && broke == nil && s.blocked == "" {
		broke = fmt.Errorf("the episode ended with %d of its %d conversations not begun; see docs/serve.md",
			left, len(s.bundle.Task.Later)+1)
	}
	e, err := s.Finish(ctx)
	if e != nil {
		e.Blocked = s.blocked
	}
	s.final = s.record(e, errors.Join(broke, err))
	if s.journal != nil {
		s.failed = errors.Join(s.journal.file.Close(), s.final.write(s.output))
	}
	s.failed = errors.Join(s.failed, s.Close())
	return s.final, s.failed
}
