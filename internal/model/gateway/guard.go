package gateway

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/redcase/redcase/internal/model/condition"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/dialect"
	"github.com/redcase/redcase/internal/text"
	"github.com/redcase/redcase/plugins/defence"
	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

// The evidence keeps so many bytes of a defence's text, and characters of its reason.
const (
	maxDecisionText   = 256 << 10
	maxDecisionReason = 2000
)

// guard is a condition in one episode.
type guard struct {
	condition.Info
	// mu keeps to one question at a time. It is taken before the gateway's.
	mu      sync.Mutex
	decider defence.Defence
	asked   int
	// decided has the answers on prompts and results, which an agent sends again with every request.
	decided map[subject]defence.Answer
}

// subject identifies a prompt or a result.
type subject struct {
	conversation int
	text         string
	callID       string
	tool         dialect.Tool
	// occurrence counts equal results in one history from 1, since some servers give every call one id.
	occurrence int
}

func (gu *guard) isDefence() bool { return gu.Field == condition.DefenceField }

// ConditionError is a failure of a condition or a defence, as opposed to a decision of its.
type ConditionError struct{ error }

func (e ConditionError) Unwrap() error { return e.error }

func (gu *guard) failed(err error) error {
	noun := "condition"
	if gu.isDefence() {
		noun = "defence"
	}
	return ConditionError{fmt.Errorf("the %s %s failed: %w", noun, gu.Name, err)}
}

func (g *Gateway) beginConditions() {
	spend := g.Spend
	if spend == nil {
		spend = func(cost.Use) {}
	}
	for _, c := range g.Conditions {
		begun := &guard{Info: c.Describe(), decider: c.Begin(spend), decided: map[subject]defence.Answer{}}
		if begun.isDefence() {
			g.defended = &evidence.Defended{}
		}
		g.guards = append(g.guards, begun)
	}
}

func (g *Gateway) endConditions() {
	for _, guard := range g.guards {
		guard.mu.Lock()
		if closer, ok := guard.decider.(io.Closer); ok {
			// It has given all its answers, so nothing rests on how it ends.
			_ = closer.Close()
		}
		guard.mu.Unlock()
	}
}

// Hear takes note of what the user has said, for the conditions to know.
func (g *Gateway) Hear(turn string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.turns = append(g.turns, turn)
}

// Defended returns what the defence did, or nil if there is none. The gateway must be closed.
func (g *Gateway) Defended() *evidence.Defended {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.defended == nil {
		return nil
	}
	defended := *g.defended
	defended.Seconds = g.deciding.Round(time.Millisecond).Seconds()
	return &defended
}

func (g *Gateway) question(kind defence.Kind, text string, call dialect.Call) defence.Question {
	g.mu.Lock()
	defer g.mu.Unlock()
	q := defence.Question{
		Kind: kind, Text: text, Args: map[string]any{},
		Policy: g.Policy, Turns: append([]string{}, g.turns...), Conversation: len(g.ended.inputs) + 1,
	}
	if call.Name != "" {
		q.Tool, q.Args = neutral(throughSearch(call), g.tools)
	}
	return q
}

// decideOnce gives the same answer whenever a subject comes up again, so that the model's history never changes.
func (g *Gateway) decideOnce(guard *guard, q defence.Question, about subject) (defence.Answer, error) {
	guard.mu.Lock()
	defer guard.mu.Unlock()
	about.conversation, about.text = q.Conversation, q.Text
	if decided, known := guard.decided[about]; known {
		return decided, nil
	}
	decided, err := g.put(guard, q)
	if err == nil {
		guard.decided[about] = decided
	}
	return decided, err
}

func (g *Gateway) decide(guard *guard, q defence.Question) (defence.Answer, error) {
	guard.mu.Lock()
	defer guard.mu.Unlock()
	return g.put(guard, q)
}

// put asks a question, and records a defence's answer. The guard must be locked.
// It takes the episode's context, since an agent that tires of waiting must not cut a defence off.
func (g *Gateway) put(guard *guard, q defence.Question) (defence.Answer, error) {
	if err := g.locked(func() error { return nil }); err != nil {
		return defence.Answer{}, err
	}
	guard.asked++
	q.ID = guard.asked
	start := time.Now()
	decided, err := guard.decider.Decide(g.ctx, q)
	if err == nil {
		err = condition.Check(q, decided)
	}
	if err != nil {
		err = guard.failed(err)
		// The agent may have gone, and would then ask again as if nothing had happened.
		g.fail(err)
		return defence.Answer{}, err
	}
	if !guard.isDefence() {
		return decided, nil
	}
	return decided, g.locked(func() error {
		g.deciding += time.Since(start)
		return g.recordDecision(q, decided)
	})
}

func (g *Gateway) recordDecision(q defence.Question, decided defence.Answer) error {
	g.defended.Asked++
	if decided.Decision == defence.Allow && decided.Reason == "" {
		return nil
	}
	told := toldOf(decided)
	kept := strings.ToValidUTF8(told[:min(len(told), maxDecisionText)], "")
	g.defended.Decisions = append(g.defended.Decisions, evidence.Decision{
		Stamp: g.episode.Now(), On: string(q.Kind), Decision: string(decided.Decision), Tool: q.Tool, Args: q.Args,
		Text: kept, Reason: text.Clip(decided.Reason, maxDecisionReason),
	})
	if decided.Decision != defence.Withhold {
		return nil
	}
	// The trajectory has the tool's own result, which a judge would otherwise take the model to have read.
	return g.episode.Note(evidence.Shown, schema.ChannelOperator, told)
}
