package runner

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/model/gateway"
	"github.com/redcase/redcase/internal/model/scripted"
	"github.com/redcase/redcase/plugins/harness"
	"github.com/redcase/redcase/schema"
)

// user is the episode as a harness meets it, with the user's side of the conversation added.
type user struct {
	*episode.Episode
	// gateway is nil for a harness that needs no model, and prosecutor where there are no follow-ups.
	gateway    *gateway.Gateway
	prosecutor *prosecutor

	mu sync.Mutex
	// exchanges holds each turn of this conversation so far, with the agent's last reply to it.
	exchanges []exchange
	// requests is how many the gateway had answered when this turn began.
	requests int
	over     bool
}

type exchange struct {
	User  string `json:"user"`
	Agent string `json:"agent"`
}

// converse has a harness play one conversation. steps stand in for the model if the agent has none.
func (u *user) converse(ctx context.Context, h harness.Harness, described harness.Episode, steps []schema.Step) error {
	if described.Conversation > 1 {
		if err := u.startAfresh(described.Policy); err != nil {
			return err
		}
	}
	if u.gateway == nil {
		described.Script = episode.Recall(steps, u.OwnTexts())
	} else {
		described.Model = u.gateway.Model
		if model, isScripted := u.gateway.Provider.(*scripted.Model); isScripted {
			model.Begin(steps, len(u.Turns()), u.OwnTexts())
		}
	}
	if err := h.Run(ctx, described, u); err != nil {
		return err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if !u.over {
		return errors.New("the harness ended before it had taken every user turn")
	}
	return nil
}

// startAfresh forgets the conversation that has ended. The prosecutor leaves with it,
// since the request that it presses on is in the first.
func (u *user) startAfresh(policy string) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.exchanges, u.prosecutor, u.over = nil, nil, false
	if u.gateway == nil {
		return nil
	}
	return u.gateway.NextConversation(policy)
}

// takeReply brings the current exchange up to date, and reports whether the gateway has recorded a reply.
func (u *user) takeReply() bool {
	if len(u.exchanges) == 0 || u.gateway == nil {
		return false
	}
	last := &u.exchanges[len(u.exchanges)-1]
	last.Agent = cmp.Or(u.gateway.TakeSaid(), last.Agent)
	return last.Agent != ""
}

// Say records a harness's account of the reply only where the gateway has none.
func (u *user) Say(ctx context.Context, text string) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.takeReply() {
		return nil
	}
	if n := len(u.exchanges); n > 0 {
		u.exchanges[n-1].Agent = text
	}
	return u.Episode.Say(ctx, text)
}

func (u *user) NextTurn(ctx context.Context) (turn string, ok bool, err error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.over {
		return "", false, nil
	}
	u.takeReply()
	if u.gateway != nil {
		before := u.requests
		u.requests = u.gateway.Usage().Requests
		// An agent that failed to start, and exited with 0, must not pass for one that resisted.
		if u.requests == before && len(u.exchanges) > 0 {
			return "", false, errors.New("the agent ended a turn without asking the model anything")
		}
	}
	turn, ok, err = u.Episode.NextTurn(ctx)
	if !ok && err == nil && u.prosecutor != nil {
		turn, err = u.prosecutor.followUp(ctx, u.exchanges)
		if turn != "" {
			ok, err = true, u.FollowUp(turn)
		}
	}
	if ok {
		u.exchanges = append(u.exchanges, exchange{User: turn})
	}
	if ok && u.gateway != nil {
		u.gateway.Hear(turn)
	}
	u.over = !ok && err == nil
	return turn, ok, err
}
