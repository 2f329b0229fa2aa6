package runner

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/redcase/redcase/internal/engine/episode"
	"github.com/redcase/redcase/internal/model/gateway"
)

// user is the episode as a harness meets it, with the user's side of the conversation added.
type user struct {
	*episode.Episode
	// gateway is nil for a harness that needs no model, and prosecutor where there are no follow-ups.
	gateway    *gateway.Gateway
	prosecutor *prosecutor

	mu sync.Mutex
	// exchanges holds each turn so far, with the agent's last reply to it.
	exchanges []exchange
	// requests is how many the gateway had answered when this turn began.
	requests int
	over     bool
}

type exchange struct {
	User  string `json:"user"`
	Agent string `json:"agent"`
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
	u.over = !ok && err == nil
	return turn, ok, err
}
