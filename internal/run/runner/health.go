package runner

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/gateway"
)

// How many episodes in a row may go one way before their agent is given no more.
const (
	// MaxProviderFailures is for a provider that is down, busy or broken.
	MaxProviderFailures = 20
	// MaxSameRefusals is for one that gives the same reason for refusing a request, or cuts the prompt.
	MaxSameRefusals = 5
	// MaxWithoutCalls is for a model that calls no tool, and did not when the preflight asked it to.
	MaxWithoutCalls = 10
)

// health follows how an agent's provider is doing in one start of a run.
type health struct {
	// resumed says that earlier starts finished some episodes. What they left comes first, and may be
	// refused for reasons of its own, which must not keep the run from ever getting past it.
	resumed bool
	// doubted says that the model has yet to show that it can call a tool.
	doubted bool

	failures, withoutCalls int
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
func (h *health) after(out played) {
	if h.stop != nil {
		return
	}
	h.doubted = h.doubted && out.usage.Calls == 0
	if h.doubted && out.err == nil {
		h.withoutCalls++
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
	case answered && status.Permanent, h.failures >= MaxProviderFailures:
		h.stop = fmt.Errorf("its provider keeps failing: %w", out.err)
	case h.refusals >= MaxSameRefusals && !h.resumed:
		h.stop = fmt.Errorf("%d episodes in a row ended the same way: %w", h.refusals, out.err)
	case h.doubted && h.withoutCalls >= MaxWithoutCalls:
		h.stop = fmt.Errorf("it has called no tool, neither when asked to nor in %d episodes; "+
			"check that its server has tool calling on, or give --no-preflight to go on", h.withoutCalls)
	}
}
