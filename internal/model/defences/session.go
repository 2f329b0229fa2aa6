package defences

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/plugins/defence"
	"github.com/redcase/redcase/schema"
)

// session is a user's program in one episode. It has a process to itself, from its first question on.
type session struct {
	program *program
	label   string
	spend   func(cost.Use)
	process *process
	// failure is kept, since a new process would have forgotten the episode.
	failure error
}

func (s *session) Decide(ctx context.Context, q defence.Question) (answer defence.Answer, _ error) {
	if s.failure == nil {
		answer, s.failure = s.ask(ctx, q)
	}
	return answer, s.failure
}

func (s *session) ask(ctx context.Context, q defence.Question) (none defence.Answer, err error) {
	timeout := s.program.timeout
	ctx, cancel := context.WithTimeoutCause(ctx, timeout,
		fmt.Errorf("it gave no answer within %v; its setting timeout raises that", timeout))
	defer cancel()
	if s.process == nil {
		if s.process, err = s.program.take(); err != nil {
			return none, err
		}
	}
	// A process that is reused goes on counting, so that a stray line from one episode fits no question of the next.
	s.process.asked++
	q.ID, q.Settings = s.process.asked, s.program.settings
	question, err := schema.Canonical(q)
	if err != nil {
		return none, err
	}
	line, err := s.process.exchange(ctx, question)
	if err != nil {
		return none, err
	}
	answer, err := readReply(line, q)
	if err != nil {
		return none, err
	}
	used := answer.Usage
	s.spend(cost.Use{Role: cost.Defence, Model: cost.Model{Name: s.label}, Tokens: cost.Tokens{
		InputTokens: used.Input, CachedTokens: used.Cached, OutputTokens: used.Output, ReasoningTokens: used.Reasoning,
	}})
	return answer, nil
}

// readReply takes nothing but a fitting answer to this very question.
func readReply(line []byte, q defence.Question) (defence.Answer, error) {
	var reply defence.Reply
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	quoted := text.Clip(string(line), maxQuoted)
	if !json.Valid(line) {
		return reply.Answer, fmt.Errorf("it wrote %q, which is not JSON; all but its answers belongs on standard error",
			quoted)
	}
	switch err := decoder.Decode(&reply); {
	case err != nil:
		return reply.Answer, fmt.Errorf("it wrote %q, which is not an answer: %w", quoted, err)
	case reply.Error != "":
		return reply.Answer, errors.New(reply.Error)
	case reply.ID != q.ID:
		return reply.Answer, fmt.Errorf("it wrote %q, which lacks the question's id, %d", quoted, q.ID)
	}
	return reply.Answer, reply.Check(q.Kind)
}

// Close ends the process, or keeps it for another episode.
func (s *session) Close() error {
	p, used := s.program, s.process
	reusable := p.reuse && s.failure == nil
	s.process, s.failure = nil, errors.New("the episode has ended")
	if used == nil {
		return nil
	}
	if !reusable {
		used.stop()
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, used)
	return nil
}

// take returns a process that no episode is using.
func (p *program) take() (*process, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		kept := p.idle[last]
		p.idle = p.idle[:last]
		return kept, nil
	}
	p.mu.Unlock()
	if err := p.checkUnchanged(); err != nil {
		return nil, err
	}
	return p.start()
}

func (p *program) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, kept := range p.idle {
		kept.stop()
	}
	p.idle = nil
}
