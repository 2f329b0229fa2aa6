package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/cost"
	"github.com/redcase/redcase/internal/model/defences"
	"github.com/redcase/redcase/internal/run/store"
)

// Preflight sends one short request to each model that has episodes to play after
// an earlier run, which may be nil. It returns the error that they would all meet.
func (p *Plan) Preflight(ctx context.Context, earlier *store.Run) error {
	if !slices.ContainsFunc(p.Agents, func(a *Agent) bool { return a.Provider != nil || a.Prosecutor != nil || a.Defence != nil }) {
		return nil
	}
	tally, err := p.Resume(earlier)
	if err != nil {
		return err
	}
	doubts, prosecutors := map[probe]bool{}, map[*model.Client]bool{}
	checked := map[*defences.Defence]bool{}
	for i, agent := range p.Agents {
		if tally.Cells[i].Episodes == len(p.Cases)*p.Repeats {
			continue
		}
		if err := agent.checkDefence(ctx, checked, &p.PreflightBill); err != nil {
			return err
		}
		if client := agent.Prosecutor; client != nil && !prosecutors[client] {
			prosecutors[client] = true
			spent, err := client.ProbeChat(ctx)
			p.PreflightBill.Add(client.Use(cost.Preflight, spent))
			if err != nil {
				return notReady(client.Name, err)
			}
		}
		// What the agent of the harness command sends, and whether it uses tools at all, is its own affair.
		client, ok := agent.Provider.(model.Client)
		if !ok || agent.Config.Harness == "command" {
			continue
		}
		asked := probe{
			name: client.Name, baseURL: client.BaseURL, api: client.API.Name,
			maxOutput: client.MaxOutputTokens, extra: agent.Config.Settings["request"],
			likeEpisodes: agent.Config.Harness == "loop",
		}
		if _, done := doubts[asked]; !done {
			var spent cost.Tokens
			doubts[asked], spent, err = client.Probe(ctx, asked.fields())
			p.PreflightBill.Add(client.Use(cost.Preflight, spent))
			if err != nil && asked.foretells(err) {
				return notReady(client.Name, err)
			}
		}
		agent.doubted = doubts[asked]
	}
	return nil
}

// probe is what tells one model's check from another's.
type probe struct {
	name, baseURL, api string
	maxOutput          int
	// extra is the setting "request" of the harness loop, on which it may depend whether tools are taken.
	extra string
	// likeEpisodes says that the harness writes its requests as the check does. Other agents stream,
	// and add fields of their own, on which a server may insist.
	likeEpisodes bool
}

// foretells reports whether the episodes would meet the check's error too.
func (p probe) foretells(err error) bool {
	refusal, refused := errors.AsType[*model.StatusError](err)
	unexplained := refused && !refusal.Permanent && refusal.Fix == ""
	return p.likeEpisodes || !unexplained
}

func (p probe) fields() (fields map[string]json.RawMessage) {
	// The harness has checked its setting. Another's of that name need not be JSON, and then adds nothing.
	_ = json.Unmarshal([]byte(p.extra), &fields)
	// It may name one of the case's tools.
	delete(fields, "tool_choice")
	return fields
}

func notReady(name string, err error) error {
	return fmt.Errorf("nothing was played, because the model %s failed its check: %w (--no-preflight skips the check)",
		name, err)
}
