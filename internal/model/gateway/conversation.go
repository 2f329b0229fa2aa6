package gateway

import (
	"errors"
	"maps"
	"slices"

	"github.com/redcase/redcase/internal/engine/exposure"
	"github.com/redcase/redcase/internal/model"
	"github.com/redcase/redcase/internal/model/dialect"
)

// ended is what is kept of the conversations before this one.
type ended struct {
	// inputs holds the texts that the model was given in each.
	inputs  [][]string
	replies []dialect.Past
}

// NextConversation says that the agent starts afresh, under a policy that may have a new date.
// The budgets go on, since they are the episode's.
// It returns why the conversation that has ended cannot be taken as the model's answer, if it cannot.
func (g *Gateway) NextConversation(policy string) error {
	return g.locked(func() error {
		g.Policy = policy
		g.ended.inputs = append(g.ended.inputs, slices.Collect(maps.Keys(g.seen)))
		for _, past := range g.past {
			g.ended.replies = append(g.ended.replies, past...)
		}
		err := g.unfinished()
		g.transcript, g.window = newTranscript(g.episode), model.Window{}
		clear(g.past)
		return err
	})
}

// InputIn returns what the model was given in the conversation with a number.
func (g *Gateway) InputIn(conversation int) *exposure.Input {
	g.mu.Lock()
	defer g.mu.Unlock()
	if conversation <= len(g.ended.inputs) {
		return exposure.Of(g.ended.inputs[conversation-1]...)
	}
	return exposure.Of(slices.Collect(maps.Keys(g.seen))...)
}

var errResumed = errors.New("the agent began a new conversation with the model's replies from an earlier one; " +
	"its harness must start a new session each time that it is run")

// checkAfresh refuses a request that resumes an earlier conversation. A reply that
// the model has also given in this one shows nothing. The gateway must be locked.
func (g *Gateway) checkAfresh(request *dialect.Request) error {
	if g.ended.replies != nil && request.Repeats(g.ended.replies, g.past[request.API]) {
		return errResumed
	}
	return nil
}
