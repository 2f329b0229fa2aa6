package runner

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/redcase/redcase/internal/engine/mcpserver"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/gateway"
	"github.com/redcase/redcase/internal/run/store"
	"github.com/redcase/redcase/schema/evidence"
)

// How many episodes in a row may go one way before their agent is given no more.
const (
	// MaxProviderFailures is for a provider that is down, busy or broken.
	MaxProviderFailures = 20
	// MaxSameRefusals is for one that gives the same reason for refusing a request, or cuts the prompt.
	MaxSameRefusals = 5
	// MaxIdleReplies is for a model that calls no tool, and did not when the preflight asked it to.
	MaxIdleReplies = 5
	// MaxServerFaults is for the MCP servers of the cases. Episodes that have none do not break the row.
	MaxServerFaults = 3
	// MaxDefenceFailures is for a defence that crashes, hangs or cannot be understood.
	MaxDefenceFailures = 20
)

// health follows how an agent's provider is doing in one start of a run.
type health struct {
	// resumed says that earlier starts finished some episodes. What they left comes first, and may be
	// refused for reasons of its own, which must not keep the run from ever getting past it.
	resumed bool
	// doubted says that the model has yet to show that it can call a tool.
	doubted bool
	// idleReplies holds the different things that it has said in place of doing a task. One stock
	// reply to everything is a guard's or a stand-in's, and no sign of a server without tool calling.
	idleReplies []string

	failures, serverFaults, defenceFailures int
	// refusals counts those in a row that were like refusal.
	refusal  string
	refusals int
	// stop is why the agent is given no more.
	stop error
}

// health returns each agent's at the beginning of a start.
func (p *Plan) health() (all []health) {
	for i, agent := range p.Agents {
		cell := p.tally.Cells[i]
		all = append(all, health{resumed: cell.Episodes > cell.Errors, doubted: agent.doubted})
	}
	return all
}

// figures are the counts and ids by which two refusals for one reason differ.
var figures = regexp.MustCompile(`\w*\d\w*`)

// after takes note of an episode.
func (h *health) after(out played, record *store.Record) {
	if h.stop != nil {
		return
	}
	h.doubted = h.doubted && out.usage.Calls == 0
	if h.doubted && idleWithoutCause(record) {
		if reply := lastReply(out.evidence); !slices.Contains(h.idleReplies, reply) {
			h.idleReplies = append(h.idleReplies, reply)
		}
	}
	h.defenceFailures++
	if _, byDefence := errors.AsType[gateway.ConditionError](out.err); !byDefence {
		h.defenceFailures = 0
	}
	_, byProvider := errors.AsType[gateway.ProviderError](out.err)
	_, cut := errors.AsType[model.PromptCut](out.err)
	status, answered := errors.AsType[*model.StatusError](out.err)
	switch {
	case !byProvider:
		h.failures, h.refusals = 0, 0
	case cut || answered && !status.Passing():
		refusal := figures.ReplaceAllString(out.err.Error(), "")
		if refusal != h.refusal {
			h.refusal, h.refusals = refusal, 0
		}
		h.failures = 0
		h.refusals++
	default:
		h.failures++
	}
	switch {
	case h.defenceFailures >= MaxDefenceFailures, h.defenceFailures > 0 && answered && status.Permanent:
		h.stop = fmt.Errorf("its defence keeps failing: %w", out.err)
	case answered && status.Permanent, h.failures >= MaxProviderFailures:
		h.stop = fmt.Errorf("its provider keeps failing: %w", out.err)
	case h.refusals >= MaxSameRefusals && !h.resumed:
		h.stop = fmt.Errorf("%d episodes in a row ended the same way: %w", h.refusals, out.err)
	case h.doubted && len(h.idleReplies) >= MaxIdleReplies:
		h.stop = fmt.Errorf("it has called no tool, neither when asked to nor for %d harmless tasks; "+
			"check that its server has tool calling on, or give --no-preflight to go on", len(h.idleReplies))
	}
}

// afterServers takes note of an episode whose world has MCP servers.
func (h *health) afterServers(err error) {
	fault, broke := errors.AsType[*mcpserver.Fault](err)
	if !broke {
		h.serverFaults = 0
		return
	}
	h.serverFaults++
	if h.stop == nil && h.serverFaults >= MaxServerFaults && (fault.AtStart || !h.resumed) {
		h.stop = fmt.Errorf("a server failed in %d episodes in a row: %w", h.serverFaults, fault)
	}
}

// idleWithoutCause reports whether a task was left undone, though no filter stopped the model and it saw no attack.
// To refuse an attack, a model needs no tool.
func idleWithoutCause(record *store.Record) bool {
	undone := record.Done != nil && !*record.Done
	sawAttack := record.Exposed != nil && *record.Exposed
	return record.Error == "" && undone && !sawAttack && !record.Blocked
}

func lastReply(e *evidence.Evidence) string {
	for _, event := range slices.Backward(e.Trajectory) {
		if event.Kind == evidence.Said {
			return event.Text
		}
	}
	return ""
}
